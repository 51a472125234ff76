// Which block plays each part in a fold.
#pragma once
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "libplanner/structure/field.h"

namespace seam {
// clang-format off
enum class Role : std::uint8_t {
  Rock, DeepRock, MossyRock, Sandstone, Dirt, Grass, Snow, SnowLayer, Sand, Gravel, Clay, Moss,
  Vine, SignalMoss, GlowLichen, LilyPad, FloweringPad, Duckweed, Cattail, CattailBed,
  ShortGrass, Fern, LargeFern, TallGrass, MossCarpet, Azalea, FloweringAzalea,
  BonsaiLog, FigLog, FigLeaves, LanternPost, LanternCap,
  // From here on, the accents.
  BonsaiLeaves, Lantern, FloorLantern, Glow, ReefLamp,
  Hibiscus, DayLily, Protea, IncanLily, Orchid, Torchflower, Tulip, Dandelion, CoolOrchid,
  TealAnemone, GoldAnemone, RoseAnemone, VioletAnemone, LimeAnemone, AzureAnemone,
  TealJelly, GoldJelly, RoseJelly, VioletJelly, LimeJelly, AzureJelly,
  TealSparkle, GoldSparkle, RoseSparkle, VioletSparkle, LimeSparkle, AzureSparkle,
};
inline constexpr auto kRoleNames = std::to_array<std::string_view>({
  "rock", "deep_rock", "mossy_rock", "sandstone", "dirt", "grass", "snow", "snow_layer", "sand", "gravel", "clay", "moss",
  "vine", "signal_moss", "glow_lichen", "lily_pad", "flowering_pad", "duckweed", "cattail", "cattail_bed",
  "short_grass", "fern", "large_fern", "tall_grass", "moss_carpet", "azalea", "flowering_azalea",
  "bonsai_log", "fig_log", "fig_leaves", "lantern_post", "lantern_cap",
  "bonsai_leaves", "lantern", "floor_lantern", "glow", "reef_lamp",
  "hibiscus", "day_lily", "protea", "incan_lily", "orchid", "torchflower", "tulip", "dandelion", "cool_orchid",
  "teal_anemone", "gold_anemone", "rose_anemone", "violet_anemone", "lime_anemone", "azure_anemone",
  "teal_jelly", "gold_jelly", "rose_jelly", "violet_jelly", "lime_jelly", "azure_jelly",
  "teal_sparkle", "gold_sparkle", "rose_sparkle", "violet_sparkle", "lime_sparkle", "azure_sparkle",
});
// clang-format on
static_assert(kRoleNames.size() == static_cast<std::size_t>(Role::AzureSparkle) + 1);

inline constexpr int kLightColours = 6;

/// The role that lies `places` after another, as a light's colours and the flowers do.
[[nodiscard]] constexpr Role after(Role first, int places) {
  return static_cast<Role>(static_cast<int>(first) + places);
}
/// Lights and flowers may have any colour.
[[nodiscard]] constexpr bool isAccent(Role role) { return role >= Role::BonsaiLeaves; }
/// The land is made of these, so each needs a solid block in every version.
[[nodiscard]] constexpr bool isGroundRole(Role role) { return role <= Role::Moss && role != Role::SnowLayer; }

/// For each role, and for blocks that trees and ruins name, the blocks to use, best first.
class RolePalette {
 public:
  using Choices = std::vector<std::string>;  // states; "" stands for nothing
  using Exists = std::function<bool(std::string_view state)>;

  /// Puts a palette file's choices before those that are here. Throws InputError.
  void overlay(const Field& file);

  /// The first choice that exists; empty for nothing.
  [[nodiscard]] std::string_view pick(Role role, const Exists& exists) const;
  /// What to write for a block of a tree or ruin: itself, if no choice is listed or exists. A choice without
  /// properties takes the block's own.
  [[nodiscard]] std::string swap(std::string_view state, const Exists& exists) const;

  [[nodiscard]] const Choices& choices(Role role) const { return roles_[static_cast<std::size_t>(role)]; }
  [[nodiscard]] const std::map<std::string, Choices, std::less<>>& swaps() const { return swaps_; }

 private:
  std::array<Choices, kRoleNames.size()> roles_;
  std::map<std::string, Choices, std::less<>> swaps_;
};
}  // namespace seam
