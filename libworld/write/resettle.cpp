#include "libworld/write/resettle.h"

#include <functional>

#include "libworld/anvil/contents.h"
#include "libworld/anvil/nbt_writer.h"

namespace seam {
namespace {
/// The traits of the block at a place.
using TraitsAt = std::function<BlockTraits(BlockPos)>;
using ExactPos = std::array<double, 3>;

/// The y that the feet of an entity at `p` should have, once the blocks have changed from `was` to `is`.
int settledHeight(const TraitsAt& was, const TraitsAt& is, HeightRange heights, BlockPos p) {
  if (!heights.contains(p.y)) return p.y;
  const auto has = [&](const TraitsAt& blocks, int y, BlockTrait trait) {
    return blocks({p.x, y, p.z}).has(trait);
  };
  const auto solid = [&](int y) { return has(is, y, BlockTrait::Structural); };
  const auto filled = [&](int y) { return solid(y) && !has(was, y, BlockTrait::Structural); };
  const auto bears = [&](const TraitsAt& blocks, int y) {
    return has(blocks, y, BlockTrait::Structural) || has(blocks, y, BlockTrait::Water);
  };
  int y = p.y;
  if (filled(y) || filled(y + 1)) {
    while (solid(y) || solid(y + 1)) ++y;
  } else if (!bears(is, y) && (bears(was, y) || bears(was, y - 1))) {
    const bool undermined = !bears(is, y - 1);
    while (undermined && y > heights.min && !solid(y - 1) && !has(is, y, BlockTrait::Water)) --y;
  }
  return y;
}

TraitsAt traitsIn(const BlockView& view) {
  return [&view](BlockPos p) { return view.blocks().traits(view.at(p)); };
}

/// Unpacks each section when it is first asked for.
TraitsAt traitsIn(const Chunk& chunk, BlockDecoder& decoder) {
  return [&chunk, &decoder, sections = std::map<int, SectionBlocks>()](BlockPos p) mutable {
    const auto [section, isNew] = sections.try_emplace(p.y & ~15);
    if (isNew) decoder.unpack(chunk, section->first, section->second);
    const auto layer = static_cast<std::size_t>(p.y & 15);
    return decoder.blocks().traits(section->second[layer * kChunkArea + withinChunk(p.column())]);
  };
}

std::optional<ExactPos> exactPosOf(const Nbt& entity) {
  std::vector<double> pos;
  entity["Pos"].forEachItem([&](const Nbt& axis) { pos.push_back(axis.real()); });
  return pos.size() == 3 ? std::optional(ExactPos{pos[0], pos[1], pos[2]}) : std::nullopt;
}

std::string movedTo(const Nbt& entity, const ExactPos& pos) {
  NbtWriter out;
  entity.forEachMember([&](std::string_view name, const Nbt& value) {
    name == "Pos" ? out.numberList(name, {pos[0], pos[1], pos[2]}) : out.copy(name, value);
  });
  out.close();
  return std::move(out.bytes);
}

/// Returns whether the entity moved.
bool settle(std::string& bytes, const TraitsAt& was, const TraitsAt& is, HeightRange heights) {
  const Nbt entity = Nbt::compound(bytes);
  const std::optional<ExactPos> pos = exactPosOf(entity);
  const bool hangs = entity["TileX"] || entity["block_pos"];  // a frame, a painting or a lead's knot
  if (!pos || hangs) return false;
  const BlockPos p = positionOfEntity(entity);
  const int y = settledHeight(was, is, heights, p);
  if (y != p.y) bytes = movedTo(entity, {(*pos)[0], static_cast<double>(y), (*pos)[2]});
  return y != p.y;
}

std::map<std::string, std::optional<ExactPos>> placesOf(const Herds& herds) {
  std::map<std::string, std::optional<ExactPos>> places;
  for (const Herd* herd : {&herds.inside, &herds.apart}) {
    for (const std::string& bytes : herd->entities)
      places[identityOf(Nbt::compound(bytes))] = exactPosOf(Nbt::compound(bytes));
  }
  return places;
}
}  // namespace

bool resettleEntities(const EditSet& edits, const EditedChunk& chunk, Compounds& entities) {
  const TraitsAt was = traitsIn(edits.base());
  const TraitsAt is = traitsIn(edits);
  bool moved = false;
  for (std::string& bytes : entities) {
    const Column column = positionOfEntity(Nbt::compound(bytes)).column();
    if (ChunkPos::of(column) == chunk.position() && chunk.clearItems[withinChunk(column)])
      moved |= settle(bytes, was, is, edits.heights());
  }
  return moved;
}

void resettleAfterUndo(const UndoneChunk& chunk, BlockDecoder& decoder, Herds& herds) {
  auto before = placesOf(chunk.before);
  auto after = placesOf(chunk.after);
  const TraitsAt was = traitsIn(chunk.now, decoder);
  const TraitsAt is = traitsIn(chunk.restored, decoder);
  for (Herd* herd : {&herds.inside, &herds.apart}) {
    for (std::string& bytes : herd->entities) {
      const Nbt entity = Nbt::compound(bytes);
      const std::string identity = identityOf(entity);
      const std::optional<ExactPos> pos = exactPosOf(entity);
      const std::optional<ExactPos> old = before[identity];
      if (pos == old || ChunkPos::of(positionOfEntity(entity).column()) != chunk.at) continue;
      if (old && pos == after[identity]) {
        bytes = movedTo(entity, *old);
        herd->changed = true;
      } else {
        herd->changed |= settle(bytes, was, is, chunk.restored.heights());
      }
    }
  }
}
}  // namespace seam
