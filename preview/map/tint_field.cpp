#include "preview/map/tint_field.h"

#include <bit>

namespace seam {
void TintField::blur(const Cells& cells) {
  using Channels = std::array<std::uint8_t, sizeof(Tints)>;
  const auto first = std::ranges::find_if(cells, [](const Tints* cell) { return cell != nullptr; });
  blurred_[0] = first == cells.end() ? biomeTints("") : **first;
  uniform_ = std::ranges::all_of(cells, [&](const Tints* cell) { return !cell || cell == *first; });
  if (uniform_) return;

  const Tints fallback = blurred_[0];
  for (int i = 0; i < kBlurred * kBlurred; ++i) {
    std::array<int, sizeof(Tints)> sums{};
    int count = 0;
    for (int near = 0; near < 9; ++near) {
      const Tints* cell = cells[(i / kBlurred + near / 3) * kCells + i % kBlurred + near % 3];
      if (!cell) continue;
      const auto channels = std::bit_cast<Channels>(*cell);
      for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += channels[k];
      ++count;
    }
    const int share = 65536 / std::max(count, 1) + 1;
    Channels mean;
    for (std::size_t k = 0; k < sums.size(); ++k) mean[k] = static_cast<std::uint8_t>(sums[k] * share >> 16);
    blurred_[i] = count > 0 ? std::bit_cast<Tints>(mean) : fallback;
  }
}
}  // namespace seam
