#include "libworld/survey/belongings.h"

#include "libworld/anvil/contents.h"
#include "libworld/anvil/decompressor.h"
#include "libworld/each_chunk.h"
#include "libworld/survey/builds.h"
#include "libworld/write/herd.h"

namespace seam {
namespace {
/// A taiga armourer's stands each wear one plain piece of iron, and an end ship has elytra in a frame.
bool cameWithStructure(const Nbt& entity, ChunkPos at, std::span<const Landmark> landmarks) {
  std::vector<Nbt> stacks;
  forEachStack(entity, [&](const Nbt& stack) { stacks.push_back(stack); });
  if (stacks.size() != 1 || isClaimed(entity) || stacks[0]["components"] || stacks[0]["tag"]["Enchantments"])
    return false;
  const std::string_view holder = withoutNamespace(entity["id"].string());
  const std::string_view item = withoutNamespace(stacks[0]["id"].string());
  const bool armour = holder == "armor_stand" && (item == "iron_helmet" || item == "iron_chestplate");
  if (!armour && (holder != "item_frame" || item != "elytra")) return false;
  return std::ranges::any_of(landmarks, [&](const Landmark& landmark) {
    return landmark.origin == Feature::Origin::Structure && landmark.chunks.contains(at) &&
           landmark.name.contains(armour ? "village" : "city");
  });
}

Compounds storedEntities(const ChunkSource& source, ChunkPos at, Decompressor& decompress) try {
  ChunkRecord record;
  return source.read(at, record) ? Herd(decompress(record.compression, record.packed)).entities : Compounds();
} catch (const DamagedData&) {
  return {};  // nor can the game read them
}
}  // namespace

std::vector<Belonging> findBelongings(const World& world, std::span<const ChunkFindings> chunks,
                                      std::span<const Landmark> landmarks, const Workers& workers) {
  std::vector<std::vector<Belonging>> found(chunks.size());
  forEachChunk(
      chunks.size(), workers, [] { return Decompressor(); },
      [&](Decompressor& decompress, std::size_t index) {
        const ChunkPos at = chunks[index].facts.at;
        for (const RecordKind kind : {RecordKind::Region, RecordKind::Entities}) {
          if (kind == RecordKind::Region && !chunks[index].holdsEntities) continue;
          for (const std::string& bytes : storedEntities(world.records(kind), at, decompress)) {
            const Nbt entity = Nbt::compound(bytes);
            if (belongsToPlayer(entity) && !cameWithStructure(entity, at, landmarks))
              found[index].push_back({plainName(entity["id"].string()), positionOfEntity(entity), at});
          }
        }
      });
  std::vector<Belonging> all;
  for (const std::vector<Belonging>& some : found) all.append_range(some);
  return all;
}

std::vector<Belonging> findStashes(std::span<const ChunkFindings> chunks, std::int64_t livedInTicks) {
  std::vector<Belonging> found;
  for (const ChunkFindings& chunk : chunks) {
    for (const BuildCell& cell : chunk.cells) {
      if (!cell.opened || cell.depth > kSurfaceDepth || chunk.facts.inhabitedTicks <= livedInTicks) continue;
      cell.forEach(cell.filled, [&](BlockPos at) { found.push_back({"container", at, chunk.facts.at}); });
    }
  }
  return found;
}
}  // namespace seam
