#pragma once
#include <array>
#include <cstdint>
#include <string_view>

namespace seam {
/// The commands that change a world.
enum class JobKind : std::uint8_t { Fold, Site, Port, Place };
inline constexpr std::array<std::string_view, 4> kJobKindNames{"fold", "site", "port", "place"};

[[nodiscard]] constexpr std::string_view nameOf(JobKind kind) {
  return kJobKindNames[static_cast<std::size_t>(kind)];
}
}  // namespace seam
