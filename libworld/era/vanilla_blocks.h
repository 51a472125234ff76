#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seam {
/// The first DataVersion that has a block such as "minecraft:moss_block" without an experimental datapack.
/// Nothing for a name that no known release has.
[[nodiscard]] std::optional<int> firstVersionOfBlock(std::string_view name);

/// Every name for which that gives a version, in order.
[[nodiscard]] std::vector<std::string> vanillaBlockNames();
}  // namespace seam
