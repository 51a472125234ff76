#include "libplanner/dress/citadel.h"

#include "libplanner/field/curves.h"
#include "libplanner/field/distance_field.h"
#include "libplanner/noise/noise.h"
#include "libplanner/seam/forest.h"
#include "libplanner/seam/planner.h"
#include "libplanner/seam/scatter.h"
#include "libplanner/structure/regional.h"

namespace seam {
namespace {
constexpr float kNarrowestRim = 4;
constexpr int kWidestRim = 11;
constexpr int kCitadelClearance = kWidestRim + 3;

/// A little above the land round the point; and where much of that is water, high enough for a lip.
Height levelOfRise(const Land& land, Column point) {
  std::vector<int> surfaces;
  std::size_t wet = 0;
  forEachColumn(around(point, kCitadelShift), [&](Column c) {
    if (land.ground[c] != kNoHeight) surfaces.push_back(std::max(land.ground[c], land.water[c]));
    wet += land.water[c] != kNoHeight ? 1 : 0;
  });
  if (surfaces.empty()) return kNoHeight;
  std::ranges::sort(surfaces);
  return toHeight(surfaces[surfaces.size() / 2] + (wet * 8 > surfaces.size() ? 5 : 2));
}

/// The land's `keep`, with all that a site spares as Protected, and the survey's token base as what it was.
Grid<Keep> sparedBySite(const Land& land, Height level, const Config& config) {
  constexpr std::int64_t kTicksAMinute = 20 * 60;
  constexpr int kCover = 8;
  Grid<Keep> keep = land.keep;
  for (Slot slot = 0; land.layout().has(slot); ++slot) {
    const bool built = land.marks[slot].has(Mark::Built) || land.marks[slot].has(Mark::Structure);
    if (keep[slot] == Keep::Base) keep[slot] = built ? Keep::Protected : Keep::Free;
  }
  const auto spare = [&](Column c) {
    if (keep[c] == Keep::Free) keep[c] = Keep::Protected;
  };
  for (const ChunkFacts& chunk : land.chunks) {
    if (config.protectLivedIn && chunk.inhabitedTicks > config.livedInMinutes * kTicksAMinute)
      forEachColumn(chunk.at.box(), spare);
  }
  for (const Feature& feature : land.features) {
    if (feature.fate != Feature::Fate::Buried || feature.box.max.y + kCover < level) continue;
    forEachColumn(feature.box.footprint().clippedTo(land.bounds), [&](Column c) {
      if (land.ground[c] > level) spare(c);
    });
  }
  return keep;
}

/// Level grass wherever the rise could be. Elsewhere nothing is loaded, so no piece goes there.
class LevelGround final : public BlockView {
 public:
  LevelGround(BlockTable& blocks, const Grid<Keep>& keep, Height level, const Workers& workers)
      : BlockView(blocks, {kLowestY, kHighestY}),
        spared_(findNearest(makeGrid<std::uint8_t>(keep.sharedLayout(), 0, workers,
                                                   [&](Slot slot) { return keep[slot] != Keep::Free; }),
                            kCitadelClearance + 1, workers)),
        level_(level) {}

  [[nodiscard]] BlockId at(BlockPos pos) const override {
    return pos.y > level_ ? BlockId::Air : pos.y == level_ ? grass_ : dirt_;
  }
  [[nodiscard]] int top(Column c) const override {
    const bool open =
        spared_.layout().has(TilePos::of(c)) && spared_[c].squared() > kCitadelClearance * kCitadelClearance;
    return open ? level_ : kNoHeight;
  }

 private:
  Grid<Nearest> spared_;
  Height level_;
  BlockId grass_ = blocks().intern("grass_block");
  BlockId dirt_ = blocks().intern("dirt");
};

/// The citadel nearest to the point that is more than its keep; failing that, the nearest keep.
RegionalPlan nearestCitadel(Regional design, const BlockView& ground, Column point, std::int64_t seed) {
  constexpr int kStep = 4;
  design.searchAttempts = 1;
  std::vector<Column> shifts;
  forEachColumn(around({0, 0}, kCitadelShift / kStep), [&](Column c) {
    const Column shift{c.x * kStep, c.z * kStep};
    if (squaredLength(shift) <= kCitadelShift * kCitadelShift) shifts.push_back(shift);
  });
  std::ranges::sort(shifts, {}, [](Column shift) { return std::pair(squaredLength(shift), shift); });
  RegionalPlan best;
  for (const Column shift : shifts) {
    RegionalPlan plan = planRegionalAt(design, ground, seed, point + shift);
    if (plan.pieces.size() > 1) return plan;
    if (best.pieces.empty()) best = std::move(plan);
  }
  return best;
}

/// Levels the ground out to a line that wanders round the pieces.
void raiseRise(Citadel& citadel, const Land& land, const Config& config, const Workers& workers) {
  Plan& plan = citadel.plan;
  Mask built(land.keep.sharedLayout(), 0);
  for (const Ruin& piece : citadel.pieces.placed) forEachColumn(piece.box, [&](Column c) { built[c] = 1; });
  const Grid<Nearest> nearest = findNearest(built, kWidestRim + 1, workers);
  const Noise wander(Dice(config.seed, "citadel rim"), 30, 2, workers);
  forEachTile(land.layout(), workers, [&](Tile tile) {
    const TileFloats shares = wander.tile(tile.at);
    tile.forEachColumn([&](Slot slot, Column) {
      const float rim = mix(kNarrowestRim, kWidestRim, (shares[slot % kTileArea] + 1) / 2);
      if (real(nearest[slot].squared()) > rim * rim || plan.keep[slot] != Keep::Free) return;
      plan.zone[slot] = Zone::Islet;
      plan.ground[slot] = static_cast<Height>(citadel.keep.y);
      plan.water[slot] = kNoHeight;
      plan.traits[slot].set(Trait::Belt);
      if (land.canopy[slot] > 0) plan.traits[slot].set(Trait::Felled);
    });
  });
  forEachColumn(land.bounds, [&](Column c) {
    if (plan.zone[c] == Zone::None) return;
    std::vector<Box>& rows = citadel.ground;
    if (rows.empty() || rows.back().southEast() != c - Column{1, 0}) rows.emplace_back();
    rows.back() = rows.back().joined(c);
  });
  for (std::size_t i = 0; i < land.features.size(); ++i) {
    const BlockBox& box = land.features[i].box;
    const auto under = [&](const Box& row) {
      bool reached = false;
      forEachColumn(row.clippedTo(box.footprint()), [&](Column c) {
        reached = reached || box.max.y >= std::min(land.ground[c], plan.ground[c]) - kWorkedDepth;
      });
      return reached;
    };
    if (land.features[i].fate == Feature::Fate::Cleared && std::ranges::any_of(citadel.ground, under))
      plan.cleared.push_back(i);
  }
}

/// Trees stand where their crowns clear the pieces and stay over the rise.
void plantRise(Citadel& citadel, const Land& land, const Config& config) {
  Plan& plan = citadel.plan;
  scatter(land.bounds, Dice(config.seed, "citadel trees"), 5, 3, [&](Column c, Dice dice) {
    if (plan.zone[c] == Zone::None || !dice.with("thin").chance(0.7 * config.overgrowth)) return;
    const Tree tree = riverTree({c.x, citadel.keep.y + 1, c.z}, true, dice);
    const Box crown = around(c, tree.radius);
    bool room = std::ranges::none_of(citadel.pieces.placed,
                                     [&](const Ruin& piece) { return piece.box.overlaps(crown); });
    forEachColumn(crown, [&](Column under) { room = room && plan.zone[under] != Zone::None; });
    if (room) plan.trees.push_back(tree);
  });
}
}  // namespace

std::optional<Citadel> planCitadel(const Land& land, Column point, const Regional& design,
                                   const std::shared_ptr<BlockTable>& blocks, const Config& config,
                                   const Workers& workers) {
  const Height level = levelOfRise(land, point);
  if (level == kNoHeight) return std::nullopt;
  const SharedLayout& layout = land.keep.sharedLayout();
  Citadel citadel{.plan = {.keep = sparedBySite(land, level, config),
                           .zone = {layout, Zone::None},
                           .ground = land.ground,
                           .water = land.water,
                           .traits = {layout, {}},
                           .mantle = {layout, Mantle::Own}},
                  .pieces = {blocks}};
  RegionalPlan grown =
      nearestCitadel(design, LevelGround(*blocks, citadel.plan.keep, level, workers), point, config.seed);
  if (grown.pieces.empty()) return std::nullopt;
  citadel.keep = {grown.pieces.front().origin.x, level, grown.pieces.front().origin.z};
  for (RegionalPlan::Piece& piece : grown.pieces) {
    citadel.pieces.placed.push_back({.piece = piece.structure,
                                     .at = piece.origin,
                                     .box = piece.bounds.footprint(),
                                     .writes = std::move(piece.writes)});
  }
  raiseRise(citadel, land, config, workers);
  plantRise(citadel, land, config);
  return citadel;
}
}  // namespace seam
