#pragma once
#include <span>
#include <vector>

#include "libplanner/field/tiles.h"
#include "libplanner/noise/dice.h"
#include "libplanner/noise/simplex.h"

namespace seam {
/// Smooth noise from -1 to 1 over the world's columns.
class Noise {
 public:
  /// `wavelength` is about the distance in blocks from one crest to the next. Each further octave halves it.
  Noise(Dice dice, float wavelength, int octaves, const Workers& workers);

  /// Every column of a tile, interpolated from a lattice a few columns apart.
  [[nodiscard]] TileFloats tile(TilePos at) const;
  [[nodiscard]] std::vector<float> at(std::span<const Column> columns) const;

 private:
  std::vector<Octave> octaves_;
  int step_;
  VectorTarget target_;
};
}  // namespace seam
