#pragma once
#include <memory>

#include "libsurvey/block_view.h"
#include "libsurvey/tile_layout.h"
#include "libsurvey/workers.h"
#include "preview/draw/sheet.h"
#include "preview/look.h"

namespace seam {
struct IsoView {
  Box box;
  SharedLayout tiles;  // where to look for blocks; null for all of the box
  int floor = 0;       // the lowest y that is drawn
  Side side = Side::SouthEast;
  double scale = 1;  // pixels to half a block's width; from 6 up, stairs, slabs and plants have their shapes
};

/// Counts the heights of the ground in a picture.
class GroundCensus {
 public:
  void add(int y) { ++counts_[static_cast<std::size_t>(std::clamp(y, kLowestY, kHighestY) - kLowestY)]; }
  /// A y a little below nearly all of it, so that one deep cave does not set it.
  [[nodiscard]] int floor() const;

 private:
  std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(kHighestY - kLowestY + 1);
};

/// The scale at which a box is at most about `pixels` wide.
[[nodiscard]] double isoScale(const Box& box, int pixels);

/// An isometric picture of any blocks. The panel points to the workers.
[[nodiscard]] Panel isoPanel(std::shared_ptr<const BlockView> blocks, const IsoView& view,
                             const Workers& workers);
}  // namespace seam
