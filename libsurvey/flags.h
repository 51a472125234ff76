#pragma once
#include <type_traits>

namespace seam {
/// A set of the members of an enum whose values are single bits.
template <class Flag>
struct Flags {
  using Bits = std::underlying_type_t<Flag>;
  Bits bits = 0;

  [[nodiscard]] constexpr bool has(Flag flag) const { return (bits & static_cast<Bits>(flag)) != 0; }
  constexpr void set(Flag flag) { bits |= static_cast<Bits>(flag); }
  constexpr void clear(Flag flag) { bits &= static_cast<Bits>(~static_cast<Bits>(flag)); }
  friend bool operator==(Flags, Flags) = default;
};
}  // namespace seam
