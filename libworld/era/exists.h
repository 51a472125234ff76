// What a version of the game has. Names are today's, such as "minecraft:short_grass".
#pragma once
#include <string_view>

namespace seam {
/// Whether a chunk of that version can hold the block itself, and needs no stand-in. Properties are ignored.
/// A mod's block counts as existing from 1.13, when chunks began to store names.
[[nodiscard]] bool blockExists(std::string_view state, int dataVersion);

/// The same for a biome. One from a datapack or a mod counts as existing from 1.18.
[[nodiscard]] bool biomeExists(std::string_view name, int dataVersion);
}  // namespace seam
