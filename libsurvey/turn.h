#pragma once
#include <cstdint>
#include <string>
#include <string_view>

#include "libsurvey/coords.h"

namespace seam {
/// One of the eight ways to lay a thing on the grid: a mirror, then quarter turns, both about the origin.
struct Turn {
  static constexpr std::size_t kCount = 8;

  bool mirrored = false;  // negates x
  int quarters = 0;       // clockwise seen from above, 0 to 3

  [[nodiscard]] constexpr Column operator()(Column c) const {
    const int x = mirrored ? -c.x : c.x;
    const Column odd = (quarters & 1) != 0 ? Column{-c.z, x} : Column{x, c.z};
    return (quarters & 2) != 0 ? Column{-odd.x, -odd.z} : odd;
  }
  [[nodiscard]] constexpr BlockPos operator()(BlockPos p) const {
    const Column c = (*this)(p.column());
    return {c.x, p.y, c.z};
  }
  [[nodiscard]] constexpr BlockBox operator()(const BlockBox& box) const {
    return BlockBox::spanning((*this)(box.min), (*this)(box.max));
  }

  [[nodiscard]] constexpr Turn then(Turn next) const {
    return {mirrored != next.mirrored, (next.quarters + (next.mirrored ? 4 - quarters : quarters)) & 3};
  }
  [[nodiscard]] constexpr Turn inverse() const {
    return {mirrored, mirrored ? quarters : (4 - quarters) & 3};
  }

  /// Below kCount; 0 changes nothing.
  [[nodiscard]] constexpr std::size_t index() const {
    return static_cast<std::size_t>(quarters) + (mirrored ? 4U : 0U);
  }
  [[nodiscard]] static constexpr Turn fromIndex(std::size_t index) {
    return {index >= 4, static_cast<int>(index & 3)};
  }
  friend bool operator==(Turn, Turn) = default;
};

inline constexpr Turn kMirrorFrontBack{true, 0};  // negates x
inline constexpr Turn kMirrorLeftRight{true, 2};  // negates z

/// A block state as it is after the turn: facings, axes, sides, rail shapes and handedness all follow.
[[nodiscard]] std::string turnedState(std::string_view state, Turn turn);
}  // namespace seam
