#pragma once
#include <cstdint>
#include <string_view>

#include "libsurvey/coords.h"

namespace seam {
/// Randomness as a hash of seed, purpose and world position. There is no sequence, so a result cannot depend
/// on the order of work, and turning one knob leaves unrelated things where they were.
class Dice {
 public:
  constexpr Dice(std::int64_t seed, std::string_view purpose)
      : state_(mix(static_cast<std::uint64_t>(seed))) {
    *this = with(purpose);
  }

  [[nodiscard]] constexpr Dice with(std::int64_t value) const {
    return Dice(mix(state_ + static_cast<std::uint64_t>(value)));
  }
  [[nodiscard]] constexpr Dice with(std::string_view purpose) const {
    std::uint64_t state = state_;
    for (const char letter : purpose) state = (state ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3U;
    return Dice(mix(state));
  }
  [[nodiscard]] constexpr Dice at(Column c) const {
    return with(std::int64_t{c.x} * (std::int64_t{1} << 32) + c.z);
  }
  [[nodiscard]] constexpr Dice at(BlockPos p) const { return at(p.column()).with(p.y); }

  [[nodiscard]] constexpr std::uint64_t bits() const { return state_; }
  /// In [0, 1).
  [[nodiscard]] constexpr double unit() const { return static_cast<double>(state_ >> 11) * 0x1p-53; }
  [[nodiscard]] constexpr bool chance(double probability) const { return unit() < probability; }
  /// From low to high, both included.
  [[nodiscard]] constexpr int between(int low, int high) const {
    return low + static_cast<int>((state_ >> 32) * static_cast<std::uint64_t>(high - low + 1) >> 32);
  }

 private:
  constexpr explicit Dice(std::uint64_t state) : state_(state) {}

  /// SplitMix64's step (Steele, Lea and Flood, 2014).
  static constexpr std::uint64_t mix(std::uint64_t value) {
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
  }

  std::uint64_t state_;
};
}  // namespace seam
