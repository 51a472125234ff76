#pragma once
#include <span>
#include <vector>

#include "libplanner/field/lattice.h"

namespace seam {
struct Pin {
  Column at;
  float value;
};

/// A smooth field that takes its pins' values and has no creases between them: Laplace's equation, relaxed
/// from a coarse lattice to a fine one. With no pins it is 0.
class Membrane {
 public:
  /// Pins lie in the layout. `step` is the finest lattice's, at most 32.
  Membrane(const SharedLayout& layout, std::span<const Pin> pins, int step);

  /// Close to the pins' local mean.
  void sample(TilePos at, TileFloats& out) const { lattice_.sample(values_, at, out); }
  /// As `sample`, but beside a pin it comes to that pin's own value.
  void sampleTaut(TilePos at, TileFloats& out) const;

 private:
  SharedLayout layout_;
  Lattice lattice_;
  std::vector<float> values_;
  std::vector<std::vector<Pin>> misses_;  // by tile: how far the field is from each pin
};
}  // namespace seam
