#include "libplanner/dress/passes.h"
#include "libplanner/dress/patches.h"

namespace seam::dress {
namespace {
constexpr double kFurtherOut = 0.4;  // of the belt's thickness

class Gardener {
 public:
  Gardener(Worksite& site, TilePos tile) : site_(site), config_(site.config), patches_(site, tile) {}

  void coverGround(Plot& plot, Column c, const PlannedColumn& column) {
    const bool belt =
        column.traits.has(Trait::Belt) || column.zone == Zone::Lip || column.zone == Zone::Pinnacle;
    if (column.wet() || !(belt || column.reshaped() || column.traits.has(Trait::Biome))) return;
    const BlockPos p = at(c, column.ground + 1);
    if (!site_.habits(site_.at(plot, p)).has(Habit::Air) ||
        !site_.habits(site_.at(plot, p + kDown)).has(Habit::Soil))
      return;
    if (column.zone == Zone::Islet && lanterns_.at(c).chance(config_.isletLanterns) && raiseLantern(plot, p))
      return;
    const double thickness = config_.overgrowth * (belt ? 1 : kFurtherOut);
    const ForestKind& forest = site_.job.after.plan.forestAt(c);
    if (patches_.covers(c, kDriftWidth, drifts_, config_.flowers * forest.flowers * thickness, 0.5)) {
      site_.plant(plot, p, flowerOf(c));
    } else if (plants_.at(c).chance(config_.undergrowth * forest.undergrowth * thickness)) {
      site_.plant(plot, p, plantOf(c));
    }
  }

  /// Covers the walls that rise from this column.
  void coverWalls(Plot& plot, Column c, const PlannedColumn& column) {
    for (std::size_t face = 0; face < kSides.size(); ++face) {
      const Column wall = c + kFaces[face].column();
      const PlannedColumn& behind = site_.column(wall);
      const int height = behind.ground - column.surface();
      if (height < 2 || height >= config_.bareFaceHeight || !behind.free()) continue;
      if (!column.reshaped() && !behind.reshaped()) continue;
      if (!patches_.covers(c, kWallPatchWidth, walls_, config_.wallGrowth * config_.overgrowth, 0.7))
        continue;
      constexpr std::array kGrowths{Role::Vine, Role::Vine, Role::Vine, Role::SignalMoss, Role::GlowLichen};
      const Role role = kGrowths[patches_.at(c, kWallPatchWidth, walls_).with(1).bits() % kGrowths.size()];
      const int length = walls_.with(2).at(c).between(std::min(2, height - 1), height);
      for (int y = behind.ground; y > behind.ground - length; --y) coverWall(plot, at(c, y), face, role);
    }
  }

 private:
  static constexpr int kDriftWidth = 7;
  static constexpr int kWallPatchWidth = 5;

  [[nodiscard]] Role flowerOf(Column c) const {
    constexpr double kAccent = 0.06;
    constexpr int kWarmKinds = static_cast<int>(Role::CoolOrchid) - static_cast<int>(Role::Hibiscus);
    const Dice drift = patches_.at(c, kDriftWidth, drifts_).with(1);
    return drift.chance(kAccent) ? Role::CoolOrchid
                                 : after(Role::Hibiscus, drift.with(0).between(0, kWarmKinds - 1));
  }

  [[nodiscard]] Role plantOf(Column c) const {
    constexpr std::array<std::pair<int, Role>, 6> kPercentages{{{26, Role::Fern},
                                                                {5, Role::LargeFern},
                                                                {6, Role::TallGrass},
                                                                {4, Role::MossCarpet},
                                                                {2, Role::Azalea},
                                                                {1, Role::FloweringAzalea}}};
    if (patches_.covers(c, 6, mosses_, 0.1, 0.7)) return Role::MossCarpet;
    int roll = plants_.with(1).at(c).between(0, 99);
    for (const auto& [percentage, role] : kPercentages) {
      if (roll < percentage) return role;
      roll -= percentage;
    }
    return Role::ShortGrass;
  }

  bool raiseLantern(Plot& plot, BlockPos p) {
    const Kit& kit = *plot.kit;
    const bool level = std::ranges::all_of(
        kSides, [&](Column side) { return site_.column(p.column() + side).surface() == p.y - 1; });
    if (!level || !site_.isAir(p + kUp) || !site_.isAir(p + kUp + kUp) || kit[Role::Lantern] == BlockId::None)
      return false;
    for (const Role part : {Role::LanternPost, Role::Lantern, Role::LanternCap}) {
      if (site_.set(p, kit[part])) ++p.y;
    }
    return true;
  }

  /// A growth that is a solid block takes the wall's place; any other clings to it.
  void coverWall(Plot& plot, BlockPos p, std::size_t face, Role role) {
    const BlockPos wall = p + kFaces[face];
    const Habits behind = site_.habits(wall);
    if (!site_.isAir(p) || !behind.has(Habit::Firm) || behind.hasAny(Habit::Timber, Habit::Ice)) return;
    const Kit& kit = *site_.plotOf(wall.column())->kit;
    if (behind.has(Habit::Built) && site_.at(wall) != kit[Role::MossyRock]) return;
    if (kit[role] != BlockId::None && site_.habits(kit[role]).has(Habit::Firm)) {
      if (wall.y < site_.column(wall.column()).ground) site_.set(wall, kit[role]);
    } else {
      site_.set(p, plot.kit->clinging(role, face));
    }
  }

  Worksite& site_;
  const Config& config_;
  Patches patches_;
  Dice plants_ = site_.dice("undergrowth");
  Dice mosses_ = site_.dice("moss carpets");
  Dice drifts_ = site_.dice("flower drifts");
  Dice lanterns_ = site_.dice("stone lanterns");
  Dice walls_ = site_.dice("wall growth");
};
}  // namespace

void overgrow(Worksite& site, TilePos tile) {
  std::optional<Gardener> gardener;
  site.forEachSeamColumn(tile, [&](Plot& plot, Column c, const PlannedColumn& column) {
    if (!gardener) gardener.emplace(site, tile);
    gardener->coverWalls(plot, c, column);
    gardener->coverGround(plot, c, column);
  });
}
}  // namespace seam::dress
