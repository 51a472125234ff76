#include "libplanner/structure/attempt.h"

#include <climits>

#include "libplanner/structure/processors.h"
#include "libplanner/structure/weighted.h"

namespace seam {
namespace {
constexpr int kUnsampled = INT_MIN;

bool hasTag(BlockTraits traits, BlockTag tag) {
  switch (tag) {
    case BlockTag::OrdinaryTerrain:
      return traits.has(BlockTrait::Ordinary);
    case BlockTag::TerrainAndVegetation:
      return traits.has(BlockTrait::Ordinary) || traits.has(BlockTrait::Replaceable);
    case BlockTag::Replaceable:
      return traits.has(BlockTrait::Replaceable);
    default:
      return traits.has(BlockTrait::Structural) && !traits.has(BlockTrait::Entity);
  }
}

bool admits(const Clearing& clearing, BlockId block, const BlockTable& blocks) {
  const auto tagged = [&](BlockTag tag) { return hasTag(blocks.traits(block), tag); };
  if (clearing.excludedBlocks.has(block, blocks) || std::ranges::any_of(clearing.excludedTags, tagged))
    return false;
  if (clearing.preset && tagged(*clearing.preset)) return true;
  const bool listed = clearing.blocks.has(block, blocks);
  if (!clearing.matchAll || clearing.tags.empty())
    return listed || std::ranges::any_of(clearing.tags, tagged);
  return std::ranges::all_of(clearing.tags, tagged) && (listed || clearing.blocks.empty());
}

/// The build, after the declaration's own decay and replacements, and turned.
BuiltTemplate turnedBuild(const Structure& structure, const PlacementRequest& request, BlockTable& blocks) {
  BuiltTemplate build = buildTemplate(structure.source, request.dice, blocks);
  const Finish& finish = structure.finish;
  if (finish.decay > 0) {
    const Dice decay = request.dice.with("decay");
    std::erase_if(build.cells, [&](const BuiltCell& cell) {
      return decay.at(cell.at).chance(finish.decay) && !isSpared(cell, build, blocks);
    });
  }
  for (BuiltCell& cell : build.cells) {
    cell.at = request.turn(cell.at);
    for (const auto& [from, to] : finish.replacements) {
      if (blocks.plain(cell.block) != from) continue;
      cell.block = to;
      break;
    }
  }
  return build;
}
}  // namespace

Attempt::Attempt(const Structure& placed, const BlockView& view, const PlacementRequest& asked)
    : structure(placed),
      terrain(placed.terrain),
      world(view),
      blocks(view.blocks()),
      request(asked),
      build(turnedBuild(placed, asked, blocks)),
      result{.origin = asked.at, .turn = asked.turn},
      terrainDice_(asked.dice.with("terrain")),
      index_(2 * build.cells.size()) {
  result.details.reserve(24);
  result.writes.reserve(2 * build.cells.size());
  findSupport();
  solidSurfaces_ = {supportMask.box(), kUnsampled};
}

void Attempt::findSupport() {
  const Box box = request.turn(structure.source.reach).footprint();
  BoxValues<const BuiltCell*> lowest(box, nullptr);
  for (const BuiltCell& cell : build.cells) {
    const BuiltCell*& known = lowest[cell.at.column()];
    if ((known == nullptr || cell.at.y < known->at.y) &&
        blocks.traits(cell.block).has(BlockTrait::Structural))
      known = &cell;
  }
  BoxValues<int> levels(box, INT_MAX);
  const std::vector<BlockPos> declared = marked(Marker::Role::Support);
  for (const BlockPos at : declared) levels[at.column()] = std::min(levels[at.column()], at.y);
  if (declared.empty()) {
    for (const BlockPos at : marked(Marker::Role::Ignore)) lowest[at.column()] = nullptr;
    int floor = INT_MAX;
    forEachColumn(box,
                  [&](Column c) { floor = lowest[c] == nullptr ? floor : std::min(floor, lowest[c]->at.y); });
    forEachColumn(box, [&](Column c) {
      levels[c] = lowest[c] != nullptr && lowest[c]->at.y == floor ? floor : INT_MAX;
    });
  }
  supportMask = {box, [&](Column c) { return levels[c] != INT_MAX; }};
  support.reserve(supportMask.columns().size());
  for (const Column c : supportMask.columns()) {
    const BuiltCell* cell = lowest[c];
    support.push_back(
        {c, levels[c], cell == nullptr ? kNoState : cell->state, cell == nullptr ? 0 : cell->tags});
  }
}

std::optional<int> Attempt::surface(Column c, Sampler sampler) {
  const bool kept = sampler == Sampler::Solid && solidSurfaces_.box().contains(c);
  if (kept && solidSurfaces_[c] != kUnsampled) return solidSurfaces_[c];
  const std::optional<int> found = sampleSurface(world, request.at.column() + c, sampler);
  if (kept && found) solidSurfaces_[c] = *found;
  return found;
}

std::vector<BlockPos> Attempt::marked(Marker::Role role) const {
  std::vector<BlockPos> positions;
  for (const Marker* marker : build.markers) {
    if (marker->role == role) positions.push_back(request.turn(marker->at));
  }
  return positions;
}

AreaMask Attempt::markedColumns(Marker::Role role) const {
  std::vector<Column> columns;
  for (const BlockPos at : marked(role)) columns.push_back(at.column());
  return AreaMask(columns);
}

int Attempt::medianSupportY() const {
  if (std::ranges::is_sorted(support, {}, &SupportCell::y)) return support[(support.size() - 1) / 2].y;
  std::vector<SupportCell> cells = support;
  std::ranges::sort(cells, {}, &SupportCell::y);
  return cells[(cells.size() - 1) / 2].y;
}

BlockId Attempt::draw(const Material& material, Column c, int y, int surfaceY) const {
  constexpr int kSampleReach = 8;
  for (int down = 0; material.sampleDepth > 0 && down <= kSampleReach; ++down) {
    const BlockId block = world.at(worldPos(c, surfaceY - material.sampleDepth - down));
    if (hasTag(blocks.traits(block), BlockTag::SolidTerrainMaterial)) return block;
  }
  if (material.layers.size() == 1) return blocks.turned(material.layers.front().block, request.turn);
  return blocks.turned(drawWeighted(material.layers, luckAt(c).with(y)).block, request.turn);
}

bool Attempt::reject(Reason reason, Column c, int y) {
  result.rejection = reason;
  result.rejectedAt = worldPos(c, y);
  return false;
}

bool Attempt::checkHazards(Column c, int y, BlockTraits there, bool fluidAllowed,
                           const Collisions& collisions) {
  if (there.has(BlockTrait::Entity)) return reject(collisions.tile, c, y);
  if (there.has(BlockTrait::Bedrock)) return reject(collisions.protectedBlock, c, y);
  return fluidAllowed || !isFluid(there) || reject(collisions.fluid, c, y);
}

bool Attempt::checkBounds(Column c, int y) {
  const bool near = std::max(ringDistance(c), std::abs(y - request.at.y)) <= kPlacementRadius;
  return (near && world.heights().contains(y)) || reject(Reason::OutOfBounds, c, y);
}

bool Attempt::writeTerrain(Column c, int y, BlockId block, const Clearing& clearing,
                           const Collisions& collisions) {
  const BlockPos at = worldPos(c, y);
  const BlockId there = world.at(at);
  const BlockTraits traits = blocks.traits(there);
  if (!traits.has(BlockTrait::Air)) {
    if (!checkHazards(c, y, traits, clearing.fluids == Clearing::Fluids::Replace, collisions)) return false;
    if (!isFluid(traits) && !admits(clearing, there, blocks)) return reject(collisions.protectedBlock, c, y);
  }
  if (!checkBounds(c, y)) return false;
  terrainOverlaps += write(at, block) ? 0 : 1;
  workBounds_ = workBounds_ ? workBounds_->joined(at) : BlockBox{at, at};
  return writeCount() <= kWriteBudget || reject(Reason::TerrainMutationBudget, c, y);
}
}  // namespace seam
