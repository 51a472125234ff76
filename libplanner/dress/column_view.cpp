#include "libplanner/dress/column_view.h"

namespace seam {
namespace {
constexpr int kSubsoilDepth = 2;

/// A survey does not record its world's heights: take today's, or the game's widest if the land passes them.
HeightRange heightsFor(const Land& land) {
  constexpr HeightRange kUsual{-64, 319};
  unsigned outside = 0;
  for (const Height y : land.ground.values()) {
    outside |=
        static_cast<unsigned>(y != kNoHeight) & static_cast<unsigned>((y < kUsual.min) | (y > kUsual.max));
  }
  return outside == 0 ? kUsual : HeightRange{kLowestY, kHighestY};
}
}  // namespace

ColumnView::ColumnView(const Land& land, BlockTable& blocks)
    : BlockView(blocks, heightsFor(land)),
      land_(land),
      stone_(blocks.intern("minecraft:stone")),
      water_(blocks.intern("minecraft:water")),
      leaves_(blocks.intern("minecraft:oak_leaves")) {
  for (const std::string& name : land.blockNames) ownSoils_.push_back(soilNamed(name));
}

ColumnView::ColumnView(const Landscape& after, const Config& config, BlockTable& blocks)
    : ColumnView(after.land, blocks) {
  plan_ = &after.plan;
  rule_.emplace(config);
  for (const std::string_view name : kSurfaceBlocks) plannedSoils_.push_back(soilNamed(name));
}

ColumnView::Soil ColumnView::soilNamed(std::string_view top) const {
  if (top.empty()) top = "minecraft:grass_block";
  const BlockId block = blocks().intern(top);
  for (const std::string_view turf :
       {"grass_block", "podzol", "mycelium", "dirt", "moss_block", "snow_block"}) {
    if (top.ends_with(turf)) return {block, blocks().intern("minecraft:dirt")};
  }
  return {block, top.ends_with("sand") || top.ends_with("terracotta") ? block : stone_};
}

ColumnView::Soil ColumnView::soil(Column column) const {
  const Surface surface = rule_ ? (*rule_)({land_, *plan_}, snow_, column) : Surface::Own;
  return surface == Surface::Own ? ownSoils_[land_.top[column]]
                                 : plannedSoils_[static_cast<std::size_t>(surface)];
}

ColumnView::Levels ColumnView::levels(Column column) const {
  if (plan_ != nullptr) {
    const Slot slot = plan_->layout().slot(column);
    if (plan_->layout().has(slot)) return {plan_->ground[slot], plan_->water[slot], kNoHeight};
  }
  const Slot slot = land_.layout().slot(column);
  const int ground = land_.ground[slot];
  const int canopy = plan_ == nullptr ? land_.canopy[slot] : 0;
  return {ground, land_.water[slot], canopy > 0 ? ground + canopy : kNoHeight};
}

BlockId ColumnView::at(BlockPos pos) const {
  if (!heights().contains(pos.y)) return BlockId::Air;
  const Levels column = levels(pos.column());
  if (pos.y > column.ground) {
    if (pos.y <= column.water) return water_;
    return pos.y == column.leaves ? leaves_ : BlockId::Air;
  }
  if (pos.y < column.ground - kSubsoilDepth) return stone_;
  const Soil found = soil(pos.column());
  return pos.y == column.ground ? found.top : found.below;
}

int ColumnView::top(Column column) const {
  const Levels found = levels(column);
  return found.ground == kNoHeight ? kNoHeight : std::max({found.ground, found.water, found.leaves});
}

std::string_view ColumnView::biome(BlockPos pos) const { return land_.biomeNames[land_.biome[pos.column()]]; }
}  // namespace seam
