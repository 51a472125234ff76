#include "libplanner/seam/forest.h"

#include "libplanner/field/curves.h"
#include "libplanner/seam/scatter.h"

namespace seam {
namespace {
constexpr int kWidestCrown = 6;

/// Leaves go with the nearest trunk. Those with no trunk near go if their own column changes.
void fellTrees(Draft& draft, Tile tile) {
  const Grid<std::uint8_t>::ConstTile canopy = draft.land.canopy.tileAt(tile.at);
  if (std::ranges::max(canopy) == 0) return;
  const Box box = tile.at.box();
  // Twice the squared distance to the nearest trunk, plus one if that trunk is felled.
  constexpr std::uint8_t kNoTrunk = 255;
  std::array<std::uint8_t, kTileArea> nearest;
  nearest.fill(kNoTrunk);
  const Window<Marks, kWidestCrown> marks(draft.marks, tile.at);
  forEachColumn(marks.box(), [&](Column trunk) {
    if (!marks[trunk].has(Mark::Trunk)) return;
    const int felled = draft.changed(draft.layout->slot(trunk)) ? 1 : 0;
    forEachColumn(around(trunk, kWidestCrown).clippedTo(box), [&](Column c) {
      std::uint8_t& best = nearest[TileLayout::withinTile(c)];
      best = std::min(best, static_cast<std::uint8_t>(2 * squaredLength(c - trunk) + felled));
    });
  });
  tile.forEachColumn([&](Slot slot, Column) {
    const std::size_t i = slot % kTileArea;
    if (canopy[i] == 0) return;
    const bool buried = draft.changed(slot) && draft.surface(slot) >= draft.groundBefore[slot] + canopy[i];
    if (buried || (nearest[i] == kNoTrunk ? draft.changed(slot) : nearest[i] % 2 == 1))
      draft.plan.traits[slot].set(Trait::Felled);
  });
}

/// Dry, free and level enough for a tree.
bool takesRoot(const Draft& draft, Slot slot) {
  const Plan& plan = draft.plan;
  const Zone zone = plan.zone[slot];
  if (draft.wet(slot) || zone == Zone::None || zone == Zone::Lip || zone == Zone::Pinnacle ||
      zone == Zone::Buttress)
    return false;
  if (!draft.changed(slot) && draft.marks[slot].has(Mark::Lava)) return false;
  return std::ranges::all_of(draft.layout->neighbours(slot), [&](Slot beside) {
    return std::abs(draft.surface(beside) - plan.ground[slot]) <= 2;
  });
}

void plantRiverForest(const Draft& draft, Tile tile, const Grid<Nearest>& ring, const Noise& groves,
                      std::vector<Tree>& trees) {
  constexpr int kSpacing = 5;
  constexpr float kThinsOver = 26;
  const Plan& plan = draft.plan;
  const float belt = real(draft.config.seamBelt);
  const TileFloats grove = groves.tile(tile.at);
  scatter(tile.at.box(), draft.dice("trees"), kSpacing, 2, [&](Column c, Dice dice) {
    const Slot slot = tile.firstSlot() + TileLayout::withinTile(c);
    const bool onIslet = plan.zone[slot] == Zone::Islet;
    const float thickness = onIslet ? 0.7F : 0.52F + 0.5F * grove[slot % kTileArea];
    const float nearness = plan.traits[slot].has(Trait::Belt)
                               ? 1
                               : 0.45F * ease(belt + kThinsOver, belt - 4, ring[slot].distance());
    const ForestKind& forest = plan.forestAt(c);
    if (!dice.with("thin").chance(draft.config.overgrowth * forest.treeCover * thickness * nearness) ||
        !takesRoot(draft, slot))
      return;
    const bool shaded = draft.land.canopy[c] > 0 && !plan.traits[slot].has(Trait::Felled);
    const bool leansOnKept = plan.distance[slot] <= 4 || draft.room[slot] <= 4;
    if (!shaded && !leansOnKept)
      trees.push_back(riverTree({c.x, plan.ground[slot] + 1, c.z}, onIslet, dice, forest));
  });
}

void replantNatives(const Draft& draft, Tile tile, std::vector<Tree>& trees) {
  const Plan& plan = draft.plan;
  const Dice thinning = draft.dice("native trees");
  const auto trunk = [&](Column c) { return draft.marks[c].has(Mark::Trunk); };
  tile.forEachColumn([&](Slot slot, Column c) {
    if (!draft.marks[slot].has(Mark::Trunk) || plan.zone[slot] != Zone::Outer ||
        plan.traits[slot].has(Trait::Belt))
      return;
    // A trunk two blocks thick is one tree.
    if (!draft.changed(slot) || trunk(c + Column{-1, 0}) || trunk(c + Column{0, -1}) ||
        !takesRoot(draft, slot))
      return;
    if (!thinning.at(c).chance(draft.config.overgrowth)) return;
    const int height = std::clamp(draft.land.canopy[c] - 1, 3, 12);
    trees.push_back({Tree::Kind::Native, {c.x, plan.ground[slot] + 1, c.z}, height, height > 7 ? 3 : 2});
  });
}
}  // namespace

Tree riverTree(BlockPos foot, bool onIslet, Dice dice, const ForestKind& forest) {
  const double kind = dice.with("kind").unit();
  const Dice size = dice.with("size");
  const double bonsai = forest.bonsai + (onIslet ? 0.3 : 0);
  if (kind < bonsai) return {Tree::Kind::Bonsai, foot, size.between(3, 4), 2};
  if (kind < bonsai + forest.figs) return {Tree::Kind::Fig, foot, size.between(5, 7), 4};
  if (kind < bonsai + forest.figs + forest.bushes) return {Tree::Kind::Bush, foot, 1, size.between(1, 2)};
  return {Tree::Kind::Jungle, foot, size.between(4, 7), size.between(2, 3)};
}

void replantForest(Draft& draft, const Grid<Nearest>& ring) {
  const Noise groves = draft.noise("groves", 40);
  draft.plan.trees = collect<Tree>(*draft.layout, draft.workers, [&](Tile tile, std::vector<Tree>& trees) {
    fellTrees(draft, tile);
    if (draft.config.seamBelt > 0) plantRiverForest(draft, tile, ring, groves, trees);
    replantNatives(draft, tile, trees);
  });
}
}  // namespace seam
