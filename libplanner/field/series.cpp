#include "libplanner/field/series.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace seam {
namespace {
double binaryLogarithm(double value) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent) * std::numbers::sqrt2;
  const double t = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int odd = 17; odd > 0; odd -= 2) sum = sum * t * t + 1.0 / odd;
  return exponent - 0.5 + 2 * t * sum * std::numbers::log2e;
}

double twoToThe(double exponent) {
  const double held = std::clamp(exponent, -2000.0, 2000.0);
  const double whole = std::round(held);
  const double rest = (held - whole) * std::numbers::ln2;
  double sum = 1;
  for (int n = 12; n > 0; --n) sum = 1 + sum * rest * (1.0 / n);
  return std::ldexp(sum, static_cast<int>(whole));
}
}  // namespace

double sineOfDegrees(double degrees) {
  double turned = std::remainder(degrees, 360);
  if (std::abs(turned) > 90) turned = std::copysign(180, turned) - turned;
  const double angle = turned * kRadiansADegree;
  double sum = 1;
  for (int n = 20; n > 0; n -= 2) sum = 1 - sum * angle * angle / (n * (n + 1));
  return angle * sum;
}

double arcSine(double sine) {
  const double size = std::min(std::abs(sine), 1.0);
  // The series is quick only up to a half; past it, go by half of the complementary angle.
  const double x = size > 0.5 ? std::sqrt((1 - size) / 2) : size;
  double sum = 1;
  for (int n = 36; n > 0; n -= 2) sum = 1 + sum * x * x * ((n - 1.0) * (n - 1) / (n * (n + 1)));
  return std::copysign(size > 0.5 ? std::numbers::pi / 2 - 2 * x * sum : x * sum, sine);
}

double power(double base, double exponent) {
  constexpr double kMostByProduct = 16;
  if (exponent >= 0 && exponent <= kMostByProduct && exponent == std::floor(exponent)) {
    double product = 1;
    for (int i = 0; i < static_cast<int>(exponent); ++i) product *= base;
    return product;
  }
  if (std::isnan(base) || base == 1) return base;
  if (base == 0 || std::isinf(base))
    return (base == 0) == (exponent > 0) ? 0 : std::numeric_limits<double>::infinity();
  return twoToThe(exponent * binaryLogarithm(base));
}
}  // namespace seam
