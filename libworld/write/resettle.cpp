#include "libworld/write/resettle.h"

#include "libworld/anvil/contents.h"
#include "libworld/anvil/nbt_writer.h"

namespace seam {
namespace {
/// The y that the feet of an entity at `p` should have.
int settledHeight(const EditSet& edits, BlockPos p) {
  const auto has = [&](const BlockView& view, int y, BlockTrait trait) {
    return view.blocks().traits(view.at({p.x, y, p.z})).has(trait);
  };
  const auto solid = [&](int y) { return has(edits, y, BlockTrait::Structural); };
  const auto filled = [&](int y) { return solid(y) && !has(edits.base(), y, BlockTrait::Structural); };
  const auto bears = [&](const BlockView& view, int y) {
    return has(view, y, BlockTrait::Structural) || has(view, y, BlockTrait::Water);
  };
  int y = p.y;
  if (filled(y) || filled(y + 1)) {
    while (solid(y) || solid(y + 1)) ++y;
  } else if (!bears(edits, y) && (bears(edits.base(), y) || bears(edits.base(), y - 1))) {
    const bool undermined = !bears(edits, y - 1);
    while (undermined && y > edits.heights().min && !solid(y - 1) && !has(edits, y, BlockTrait::Water)) --y;
  }
  return y;
}

std::string atHeight(const Nbt& entity, int y) {
  NbtWriter out;
  entity.forEachMember([&](std::string_view name, const Nbt& value) {
    std::vector<double> pos;
    if (name == "Pos") value.forEachItem([&](const Nbt& axis) { pos.push_back(axis.real()); });
    pos.size() == 3 ? out.numberList(name, {pos[0], static_cast<double>(y), pos[2]}) : out.copy(name, value);
  });
  out.close();
  return std::move(out.bytes);
}
}  // namespace

bool resettleEntities(const EditSet& edits, const EditedChunk& chunk, Compounds& entities) {
  bool moved = false;
  for (std::string& bytes : entities) {
    const Nbt entity = Nbt::compound(bytes);
    const BlockPos p = positionOfEntity(entity);
    const bool hangs = entity["TileX"] || entity["block_pos"];  // a frame, a painting or a lead's knot
    if (hangs || ChunkPos::of(p.column()) != chunk.position() || !chunk.clearItems[withinChunk(p.column())])
      continue;
    const int y = edits.heights().contains(p.y) ? settledHeight(edits, p) : p.y;
    if (y == p.y) continue;
    bytes = atHeight(entity, y);
    moved = true;
  }
  return moved;
}
}  // namespace seam
