#pragma once
#include <array>
#include <cstdint>
#include <string_view>

namespace seam {
/// Why a placement was rejected.
// clang-format off
enum class Reason : std::uint8_t {
  TerrainUnreadable, TerrainSlope, TerrainStep, TerrainSupport, TerrainMutationBudget,
  FoundationInvalidFootprint, FoundationTooDeep,
  FoundationProtectedBlock, FoundationTileCollision, FoundationFluidCollision,
  TerraceInvalidFootprint, TerraceCutLimit, TerraceFillLimit, TerraceGradeLimit,
  TerraceProtectedBlock, TerraceTileCollision, TerraceFluidCollision,
  ExcavationInvalidVolume, ExcavationTooLarge, ExcavationUnreadable,
  ExcavationProtectedBlock, ExcavationTileCollision, ExcavationFluidCollision,
  ConformEmptySelection, ConformUnknownMask, ConformSelectorInvalid,
  ConformDisplacementLimit, ConformStepLimit,
  SiteWrongSurfaceRelation, SiteWrongMedium, SiteFluidCoverage, SiteFluidDepth, SiteDepth,
  SiteInsufficientCover, SiteInsufficientCavity, SiteSkyMismatch,
  OutOfBounds, UnloadedChunk, Protected, Blocked, InvalidGround, BudgetExceeded, NoChanges,
  LootTargetMissing, WrongBiome,
};

inline constexpr auto kReasonNames = std::to_array<std::string_view>({
  "terrain_unreadable", "terrain_slope", "terrain_step", "terrain_support", "terrain_mutation_budget",
  "foundation_invalid_footprint", "foundation_too_deep",
  "foundation_protected_block", "foundation_tile_collision", "foundation_fluid_collision",
  "terrace_invalid_footprint", "terrace_cut_limit", "terrace_fill_limit", "terrace_grade_limit",
  "terrace_protected_block", "terrace_tile_collision", "terrace_fluid_collision",
  "excavation_invalid_volume", "excavation_too_large", "excavation_unreadable",
  "excavation_protected_block", "excavation_tile_collision", "excavation_fluid_collision",
  "conform_empty_selection", "conform_unknown_mask", "conform_selector_invalid",
  "conform_displacement_limit", "conform_step_limit",
  "site_wrong_surface_relation", "site_wrong_medium", "site_fluid_coverage", "site_fluid_depth", "site_depth",
  "site_insufficient_cover", "site_insufficient_cavity", "site_sky_mismatch",
  "out_of_bounds", "unloaded_chunk", "protected", "blocked", "invalid_ground", "budget_exceeded", "no_changes",
  "loot_target_missing", "wrong_biome",
});
// clang-format on
static_assert(kReasonNames.size() == static_cast<std::size_t>(Reason::WrongBiome) + 1);

[[nodiscard]] constexpr std::string_view nameOf(Reason reason) {
  return kReasonNames[static_cast<std::size_t>(reason)];
}
}  // namespace seam
