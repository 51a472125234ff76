#pragma once
#include <ranges>

#include "libplanner/noise/dice.h"

namespace seam {
/// Draws one of some options that each have a `weight`.
template <std::ranges::random_access_range Options>
[[nodiscard]] const auto& drawWeighted(const Options& options, Dice dice) {
  double total = 0;
  for (const auto& option : options) total += option.weight;
  double left = dice.unit() * total;
  std::size_t index = 0;
  for (std::size_t i = 0; i + 1 < options.size(); ++i) {
    left -= options[i].weight;
    index += left >= 0 ? 1 : 0;
  }
  return options[index];
}
}  // namespace seam
