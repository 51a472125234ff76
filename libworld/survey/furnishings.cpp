#include "libworld/survey/furnishings.h"

#include "libworld/anvil/contents.h"

namespace seam {
namespace {
bool hasOwnItems(const Nbt& entity) {
  bool holds = holdsAnything(entity);
  entity["Equipment"].forEachItem([&](const Nbt& stack) { holds = holds || stack["id"]; });  // in 1.8
  return holds && !entity["LootTable"];
}

/// Today's name of an entity that is a furnishing, or empty.
std::string_view furnishingName(const Nbt& entity) {
  const std::string_view id = entity["id"].string();
  if (id.ends_with("item_frame") || id == "ItemFrame") return "minecraft:item_frame";
  if (id.ends_with(":painting") || id == "Painting") return "minecraft:painting";
  const bool stand = id.ends_with(":armor_stand") || id == "ArmorStand";
  const bool cart = id.ends_with("_minecart") || id.starts_with("Minecart");
  if ((!stand && !cart) || !hasOwnItems(entity)) return {};
  return stand ? "minecraft:armor_stand" : "minecraft:minecart";
}
}  // namespace

std::vector<Furnishing> FurnishingReader::read(ChunkPos at, const Chunk& chunk) {
  std::vector<Furnishing> found;
  const auto take = [&](const Nbt& entity) {
    const std::string_view name = furnishingName(entity);
    if (name.empty()) return;
    // The middle of a wide painting, or a cart that was moving, may lie just outside its chunk.
    const BlockPos p = positionOfEntity(entity);
    const Box box = at.box();
    if (!box.grown(ChunkPos::kSide).contains(p.column())) return;
    found.push_back({{std::clamp(p.x, box.x0, box.x1), p.y, std::clamp(p.z, box.z0, box.z1)},
                     catalog_.blocks.number(std::string(name)),
                     name.ends_with("minecart")});
  };
  chunk.entities().forEachItem(take);
  try {
    if (catalog_.world.entities->read(at, record_))
      Nbt::root(decompress_(record_.compression, record_.packed))["Entities"].forEachItem(take);
  } catch (const DamagedData&) {
    return found;  // the game cannot load them either, and the chunk's blocks are sound
  }
  return found;
}
}  // namespace seam
