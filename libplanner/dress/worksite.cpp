#include "libplanner/dress/worksite.h"

#include <set>

#include "libsurvey/section_copy.h"

namespace seam::dress {
Worksite::Worksite(const Dressing& dressing, const DressBatch& batch, EditSet& edits, const Workers& pool)
    : job(dressing),
      config(dressing.config),
      workers(pool),
      blocks(edits.blocks()),
      view(edits.base()),
      water(blocks.intern("minecraft:water[level=0]")),
      habits_(blocks),
      lowestSection_(view.heights().min >> 4) {
  for (const ChunkPos at : batch.chunks) extent_ = extent_.joined(Column{at.x, at.z});
  width_ = static_cast<std::size_t>(extent_.width());
  depth_ = static_cast<std::size_t>(extent_.depth());
  plots_.resize(width_ * depth_);
  std::vector<EditedChunk*> opened;
  std::set<TilePos> tiles;
  for (const ChunkPos at : batch.chunks) {
    EditedChunk* chunk = edits.open(at);
    if (!chunk) continue;
    opened.push_back(chunk);
    tiles.insert(TilePos::of(at.origin()));
    const int version = view.dataVersion(at);
    const auto exists = [&dressing, version](std::string_view state) {
      return dressing.blockExists(state, version);
    };
    kits_.try_emplace(version, dressing.palette, exists, blocks);
  }
  for (const TilePos tile : tiles) rounds_[(tile.z & 1) * 2 + (tile.x & 1)].push_back(tile);

  const SnowCover snow(job.after.land);
  workers.parallelFor(opened.size(), [&](std::size_t i) {
    auto plot = std::make_unique<Plot>();
    const ChunkPos at = plot->at = opened[i]->position();
    plot->edits = opened[i];
    plot->dataVersion = view.dataVersion(at);
    plot->kit = &kits_.at(plot->dataVersion);
    plot->sections.resize(static_cast<std::size_t>((view.heights().max >> 4) - lowestSection_) + 1);
    readPlan(*plot, snow);
    plots_[static_cast<std::size_t>(at.z - extent_.z0) * width_ +
           static_cast<std::size_t>(at.x - extent_.x0)] = std::move(plot);
  });
  spareLittleThings();
}

void Worksite::spareLittleThings() {
  for (const Feature* thing : job.after.littleThingsLeft()) {
    const BlockBox& box = thing->box;
    forEachColumn(box.footprint(), [&](Column c) {
      if (Plot* plot = plotOf(c))
        (*plot)[c].spared.join({static_cast<Height>(box.min.y), static_cast<Height>(box.max.y)});
    });
  }
}

bool Worksite::isSpared(Plot& plot, BlockPos p) const {
  const Stretch spared = plot[p.column()].spared;
  return spared.low <= p.y && p.y <= spared.high && !changed(p);
}

void Worksite::readPlan(Plot& plot, const SnowCover& snow) const {
  const auto& [land, plan] = job.after;
  const TilePos tile = TilePos::of(plot.at.origin());
  const auto [ground, level] = std::pair(job.after.ground(tile), job.after.water(tile));
  const auto keep = job.after.keep(tile);
  const auto zones = plan.zone.tileAt(tile);
  const auto traits = plan.traits.tileAt(tile);
  const auto mantle = plan.mantle.tileAt(tile);
  const auto first = static_cast<Slot>(land.layout().find(tile) * kTileArea);
  forEachColumn(plot.at.box(), [&](Column c) {
    const Slot i = TileLayout::withinTile(c);
    const Slot slot = first + i;
    const PlannedColumn& column =
        plot[c] = {land.ground[slot], land.water[slot], ground[i],  level[i], zones[i],
                   keep[i],           traits[i],        snow[slot], mantle[i]};
    plot.planned |= hasWork(column.zone, column.traits, column.mantle, column.reshaped());
    plot.treesChanged |= column.traits.has(Trait::Felled);
    if (column.ground != kNoHeight)
      plot.lowestGround = std::min<int>(plot.lowestGround, std::min(column.ground, column.groundBefore));
  });
}

void Worksite::load(Plot& plot, int y) const {
  const SectionBlocks* dense = view.section(plot.at, y & ~15);
  if (!dense) {
    plot.copies.push_back(std::make_unique<SectionBlocks>(copyOfSection(view, plot.at, y & ~15)));
    dense = plot.copies.back().get();
  }
  plot.sections[static_cast<std::size_t>((y >> 4) - lowestSection_)] = {dense->data(), dense->data()};
}

void Worksite::forEachTile(const std::function<void(TilePos)>& pass) const {
  static_assert(2 * kReach <= kTileSide);
  for (const std::vector<TilePos>& round : rounds_)
    workers.parallelFor(round.size(), [&](std::size_t i) { pass(round[i]); });
}

bool Worksite::isFixed(BlockPos p) const {
  const BlockId block = at(p);
  if (!habits(block).has(Habit::Guarded)) return false;
  return blocks.traits(block).has(BlockTrait::Bedrock) || (block == before(p) && view.holdsItems(p));
}

bool Worksite::plant(Plot& plot, BlockPos p, Role role) {
  const BlockId upper = plot.kit->upper(role);
  if (upper != BlockId::None && !(isAir(p + kUp) && set(p + kUp, upper))) return false;
  return set(p, (*plot.kit)[role]);
}
}  // namespace seam::dress
