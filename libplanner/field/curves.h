// Shaping functions made of +, -, * and / alone, which round alike on every CPU and compiler.
#pragma once
#include <algorithm>
#include <cmath>

#include "libsurvey/coords.h"

namespace seam {
template <class Number>
[[nodiscard]] constexpr float real(Number value) {
  return static_cast<float>(value);
}

[[nodiscard]] constexpr float clamp01(float value) { return std::min(std::max(value, 0.F), 1.F); }
[[nodiscard]] constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }

/// 0 up to 0 and 1 from 1, level at both ends.
[[nodiscard]] constexpr float ease(float value) {
  const float t = clamp01(value);
  return t * t * (3 - 2 * t);
}
/// 0 at `from` and 1 at `to`.
[[nodiscard]] constexpr float ease(float from, float to, float value) {
  return ease((value - from) * (1 / (to - from)));
}

/// The lesser of two, with the corner rounded where they are within `radius` of each other.
[[nodiscard]] inline float softMin(float a, float b, float radius) {
  const float overlap = std::max(radius - std::abs(a - b), 0.F);
  return std::min(a, b) - overlap * overlap / (4 * radius);
}

[[nodiscard]] constexpr int roundDown(float value) {
  const int truncated = static_cast<int>(value);
  return truncated - (value < real(truncated) ? 1 : 0);
}

/// The nearest height that the game can hold.
[[nodiscard]] constexpr Height toHeight(int y) {
  return static_cast<Height>(std::clamp(y, kLowestY, kHighestY));
}
[[nodiscard]] constexpr Height toHeight(float y) { return toHeight(roundDown(y + 0.5F)); }
}  // namespace seam
