#include "tests/support/editing.h"

#include "libworld/world_view.h"

namespace seam::test {
namespace {
constexpr std::pair<RecordKind, std::string ChunkNbt::*> kNbtParts[] = {
    {RecordKind::Region, &ChunkNbt::blocks},
    {RecordKind::Entities, &ChunkNbt::entities},
    {RecordKind::Poi, &ChunkNbt::poi}};
}  // namespace

void Editor::fill(const BlockBox& box, const std::string& state) {
  const BlockId block = edits.blocks().intern(state);
  forEachBlock(box, [&](BlockPos at) { edits.set(at, block); });
}

AppliedEdits edit(StagedWorld& world, const Box& area, const std::function<void(Editor)>& change,
                  int threads) {
  BlockTable blocks;
  const Workers workers(threads);
  std::vector<std::string> warnings;
  const auto view = viewWorld(world.world(), area, blocks, workers, warnings);
  EditSet edits(*view);
  change({edits});
  return applyEdits(edits, world, workers);
}

ChunkNbt nbtOf(const World& world, ChunkPos at) {
  ChunkNbt nbt;
  Decompressor decompress;
  for (const auto& [kind, part] : kNbtParts) {
    if (ChunkRecord record; world.records(kind).read(at, record))
      nbt.*part = decompress(record.compression, record.packed);
  }
  return nbt;
}

void putNbt(StagedWorld& world, ChunkPos at, const ChunkNbt& nbt) {
  for (const auto& [kind, part] : kNbtParts)
    (nbt.*part).empty() ? world.erase(kind, at) : world.put(kind, at, {Compression::None, nbt.*part});
}

std::string stateAt(const World& world, BlockPos at) {
  BlockTable blocks;
  std::vector<std::string> warnings;
  const auto view = viewWorld(world, Box::spanning(at.column(), at.column()), blocks, Workers(1), warnings);
  return std::string(withoutNamespace(blocks.state(view->at(at))));
}

Nbt memberOf(std::string_view record, std::string_view name) {
  if (record.empty()) return {};
  const Nbt root = Nbt::root(record);
  return root["Level"] ? root["Level"][name] : root[name];
}

std::vector<std::string> idsIn(const Nbt& list) {
  std::vector<std::string> ids;
  list.forEachItem([&](const Nbt& item) { ids.emplace_back(item["id"].string()); });
  return ids;
}
}  // namespace seam::test
