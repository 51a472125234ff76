#pragma once
#include <array>
#include <cstdint>
#include <string_view>

#include "libsurvey/survey.h"
#include "libsurvey/workers.h"

namespace seam {
class Assets;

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

/// The land of one world structure, round a base that is cut from the land of another, so that it ends in a
/// wall. The two may be the same: the old land has a seed of its own. Throws InputError.
[[nodiscard]] Land synthesizeLand(const SynthOptions& options, Assets& newLand, Assets& oldLand,
                                  const Workers& workers);
}  // namespace seam
