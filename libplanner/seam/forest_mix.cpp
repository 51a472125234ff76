#include "libplanner/seam/forest_mix.h"

#include <fmt/format.h>

#include <charconv>

namespace seam {
namespace {
constexpr std::string_view kTintedPrefix = "tinfoil:ley_seam_";
}  // namespace

std::string tintedBiome(const ForestColours& colours) {
  return fmt::format("{}{:06x}", kTintedPrefix, fmt::join(colours, "_"));
}

std::optional<ForestColours> coloursOfTintedBiome(std::string_view id) {
  constexpr std::size_t kDigits = 6;
  ForestColours colours{};
  if (!id.starts_with(kTintedPrefix) || id.size() != tintedBiome(colours).size()) return std::nullopt;
  const char* digits = id.data() + kTintedPrefix.size();
  for (std::size_t i = 0; i < colours.size(); ++i)
    std::from_chars(digits + i * (kDigits + 1), digits + i * (kDigits + 1) + kDigits, colours[i], 16);
  return tintedBiome(colours) == id ? std::optional(colours) : std::nullopt;
}
}  // namespace seam
