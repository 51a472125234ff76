#pragma once
#include "libplanner/noise/dice.h"
#include "libplanner/synth/synthetic_land.h"

namespace seam {
/// Which columns of made-up land are the base's.
class BaseOutline {
 public:
  /// With `twins`, two smaller bases lie to the north-west and the south-east, and their seams meet.
  BaseOutline(const SynthOptions& options, bool twins, Dice dice);

  [[nodiscard]] bool contains(Column c) const;
  /// Those of the layout's tiles that it may touch.
  [[nodiscard]] SharedLayout tilesWithin(const TileLayout& layout) const;
  /// The tiles of the whole land.
  [[nodiscard]] SharedLayout landWithin(const Box& bounds, int band) const;

 private:
  [[nodiscard]] bool hasChunk(Column fromCentre, Dice dice) const;

  BaseShape shape_;
  Dice dice_;
  Box box_;  // of one base, about its centre
  std::vector<Column> centres_;
};
}  // namespace seam
