#include "preview/solid/scenery.h"

#include "libplanner/dress/column_view.h"
#include "libplanner/dress/tree_shapes.h"
#include "preview/solid/furnished_view.h"
#include "preview/solid/iso.h"

namespace seam {
namespace {
/// Adds to plain columns what lies and grows on them.
class Covered final : public BlockView {
 public:
  Covered(const ColumnView& columns, const Land& land, const Plan* plan, bool seamBiome)
      : BlockView(columns.blocks(), {kLowestY, kHighestY}),
        columns_(columns),
        land_(land),
        plan_(plan),
        seamBiome_(seamBiome) {
    for (const std::string& biome : land.biomeNames)
      leaves_.push_back(blocks().intern(leavesOf(Tree::Kind::Native, biome)));
  }

  [[nodiscard]] BlockId at(BlockPos pos) const override {
    constexpr int kLayers = 3;
    const Stack stack = stackAt(pos.column());
    if (stack.ground == kNoHeight) return BlockId::Air;
    if (pos.y < stack.ground) return columns_.at(pos);
    Marks marks = land_.marks[stack.slot];
    if (pos.y <= std::max(stack.ground, stack.water) && plan_ &&
        plan_->mantle[pos.column()] == Mantle::Turf) {
      marks.clear(Mark::Snowy);
      marks.clear(Mark::Frozen);
    }
    const bool unmoved = stack.ground == land_.ground[stack.slot];
    if (pos.y == stack.ground) {
      if (stack.water > stack.ground) return unmoved && land_.top[stack.slot] == 0 ? sand_ : columns_.at(pos);
      return unmoved && marks.has(Mark::Lava)    ? lava_
             : marks.has(Mark::Snowy) && unmoved ? snow_
                                                 : columns_.at(pos);
    }
    if (pos.y <= stack.water)
      return marks.has(Mark::Frozen) && pos.y == stack.water && pos.y == land_.water[stack.slot] ? ice_
                                                                                                 : water_;
    if (pos.y > stack.leaves) return BlockId::Air;
    if (pos.y > stack.leaves - kLayers) return leaves_[land_.biome[stack.slot]];
    return marks.has(Mark::Trunk) ? log_ : BlockId::Air;
  }

  [[nodiscard]] int top(Column column) const override {
    const Stack stack = stackAt(column);
    return std::max({stack.ground, stack.water, stack.leaves});
  }

  [[nodiscard]] std::string_view biome(BlockPos pos) const override {
    if (!seamBiome_ || !plan_->traits[pos.column()].has(Trait::Biome)) return columns_.biome(pos);
    return plan_->mix ? plan_->mix->biomeAt(pos.column()) : "tinfoil:ley_seam";
  }

 private:
  struct Stack {
    Slot slot;  // in the land
    int ground;
    int water;
    int leaves;
  };

  [[nodiscard]] Stack stackAt(Column c) const {
    const Slot slot = land_.layout().slot(c);
    const int ground = land_.ground[slot];
    Stack stack{slot, ground, land_.water[slot],
                land_.canopy[slot] > 0 ? ground + land_.canopy[slot] : kNoHeight};
    if (!plan_) return stack;
    const Slot planned = plan_->layout().slot(c);
    if (!plan_->layout().has(planned)) return stack;
    return {slot, plan_->ground[planned], plan_->water[planned],
            plan_->traits[planned].has(Trait::Felled) ? kNoHeight : stack.leaves};
  }

  const ColumnView& columns_;
  const Land& land_;
  const Plan* plan_;
  bool seamBiome_;
  std::vector<BlockId> leaves_;  // by the land's biome number
  BlockId log_ = blocks().intern("oak_log");
  BlockId water_ = blocks().intern("water");
  BlockId ice_ = blocks().intern("ice");
  BlockId snow_ = blocks().intern("snow_block");
  BlockId sand_ = blocks().intern("sand");
  BlockId lava_ = blocks().intern("lava");
};

struct Scenery {
  explicit Scenery(const Land& land)
      : columns(land, blocks),
        covered(columns, land, nullptr, false),
        furnished(covered, land.ground.sharedLayout()) {}
  Scenery(const Landscape& after, const Config& config, bool seamBiome)
      : columns(after, config, blocks),
        covered(columns, after.land, &after.plan, seamBiome),
        furnished(covered, after.land.ground.sharedLayout()) {}

  BlockTable blocks;
  ColumnView columns;
  Covered covered;
  FurnishedView furnished;
};

void addFalls(FurnishedView& furnished, const Plan& plan, const Box& box) {
  const BlockId falling = furnished.blocks().intern("water[level=8]");
  for (Slot slot = 0; plan.layout().has(slot); ++slot) {
    if (!plan.traits[slot].has(Trait::Fall)) continue;
    const Column lip = plan.layout().column(slot);
    if (!box.grown(1).contains(lip)) continue;
    furnished.set({lip.x, plan.ground[slot], lip.z}, falling);
    for (const Slot beside : plan.layout().neighbours(slot)) {
      if (!plan.traits[beside].has(Trait::Plunge) || plan.water[beside] == kNoHeight) continue;
      const Column foot = plan.layout().column(beside);
      for (int y = plan.water[beside]; y <= plan.ground[slot]; ++y)
        furnished.set({foot.x, y, foot.z}, falling);
    }
  }
}

void addRuins(FurnishedView& furnished, const Ruins& ruins, const Box& box) {
  constexpr int kSiteReach = 32;
  std::map<BlockId, BlockId> ours;
  for (const Ruin& ruin : ruins.placed) {
    if (!ruin.box.grown(kSiteReach).overlaps(box)) continue;
    for (const BlockWrite& write : ruin.writes) {
      const auto [known, added] = ours.try_emplace(write.block);
      if (added) known->second = furnished.blocks().intern(ruins.blocks->state(write.block));
      furnished.set(write.at, known->second);
    }
  }
}

void addTrees(FurnishedView& furnished, const PlannedLand& planned, std::int64_t seed, const Box& box) {
  std::map<std::string_view, BlockId> ids;
  for (const Tree& tree : planned.plan.trees) {
    if (!box.grown(tree.radius + 1).contains(tree.foot.column())) continue;
    const std::string& biome = planned.land.biomeNames[planned.land.biome[tree.foot.column()]];
    for (const TreeBlock& block : growTree(tree, biome, seed)) {
      const auto [known, added] = ids.try_emplace(block.state);
      if (added) known->second = furnished.blocks().intern(block.state);
      if (furnished.at(block.at) == BlockId::Air) furnished.set(block.at, known->second);
    }
  }
}
}  // namespace

std::shared_ptr<const BlockView> sceneryBefore(const PlannedLand& planned) {
  const auto scenery = std::make_shared<Scenery>(planned.land);
  return {scenery, &scenery->covered};
}

std::shared_ptr<const BlockView> sceneryAfter(const PlannedLand& planned, const Config& config,
                                              Overlays overlays, const Box& box) {
  const auto scenery = std::make_shared<Scenery>(planned.landscape(), config, overlays.has(Overlay::Biome));
  addFalls(scenery->furnished, planned.plan, box);
  if (overlays.has(Overlay::Ruins)) addRuins(scenery->furnished, planned.ruins, box);
  addTrees(scenery->furnished, planned, config.seed, box);
  return {scenery, &scenery->furnished};
}

int floorOf(const PlannedLand& planned, const Box& box) {
  GroundCensus census;
  for (const TilePos at : planned.land.layout().tiles()) {
    const auto ground = planned.landscape().ground(at);
    forEachColumn(at.box().clippedTo(box), [&](Column c) {
      const Height y = ground[TileLayout::withinTile(c)];
      if (y != kNoHeight) census.add(y);
    });
  }
  return census.floor();
}
}  // namespace seam
