#pragma once
#include <array>
#include <cstdint>
#include <string_view>

#include "libsurvey/survey.h"
#include "libsurvey/workers.h"

namespace seam {
enum class BaseShape : std::uint8_t { Chunks, Square, Diagonal };
inline constexpr std::array<std::string_view, 3> kBaseShapeNames{"chunks", "square", "diagonal"};

struct SynthOptions {
  std::int64_t seed = 1;
  int size = 512;  // blocks a side
  BaseShape shape = BaseShape::Chunks;
  int baseSize = 0;  // 0: all but the band, or a quarter of `size` if that is more
  int lift = 8;      // how far the base's land is raised
  int band = 160;    // land further from a diagonal base is left out
};

/// Made-up land with hills, woods, rivers and sea, round a base cut from other land, so that it ends in a
/// wall.
[[nodiscard]] Land synthesizeLand(const SynthOptions& options, const Workers& workers);
}  // namespace seam
