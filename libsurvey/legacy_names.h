// Today's names for the numbers and old names that earlier releases stored.
#pragma once
#include <string>
#include <string_view>

namespace seam {
/// For a block of Beta or of a release before 1.13: (17, 1) is "minecraft:spruce_log". Data that only turns
/// or ages a block is ignored. An id that the game never used, such as a mod's, is "legacy:ID".
[[nodiscard]] std::string legacyBlockName(int id, int data);

/// For a biome of a release before 1.18; an unknown one is "legacy:ID".
[[nodiscard]] std::string legacyBiomeName(int id);

/// A block's name in a chunk of `dataVersion`, after the renames since: "grass" is now "short_grass".
[[nodiscard]] std::string_view modernBlockName(std::string_view name, int dataVersion);
/// The other way round.
[[nodiscard]] std::string_view storedBlockName(std::string_view name, int dataVersion);
}  // namespace seam
