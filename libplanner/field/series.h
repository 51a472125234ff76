// Functions that libm rounds differently on each system, as series. Each is good to about 12 digits.
#pragma once
#include <numbers>

namespace seam {
inline constexpr double kRadiansADegree = std::numbers::pi / 180;

[[nodiscard]] double sineOfDegrees(double degrees);
/// In radians; beyond -1 and 1, as there.
[[nodiscard]] double arcSine(double sine);
/// Needs a base that is not negative.
[[nodiscard]] double power(double base, double exponent);
}  // namespace seam
