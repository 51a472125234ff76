#include "libworld/anvil/contents.h"

#include <array>
#include <cmath>

namespace seam {
namespace {
int boundedCoordinate(double value) {
  return std::abs(value) <= 2.0 * kWorldReach ? static_cast<int>(std::floor(value)) : 2 * kWorldReach;
}
}  // namespace

BlockPos positionOfBlockData(const Nbt& tags) {
  BlockPos at;
  tags.forEachMember([&](std::string_view name, const Nbt& value) {
    if (name == "x" || name == "y" || name == "z")
      (name == "x"   ? at.x
       : name == "y" ? at.y
                     : at.z) = boundedCoordinate(static_cast<double>(value.integer()));
  });
  return at;
}

BlockPos positionOfEntity(const Nbt& entity) {
  std::array<int, 3> at{};
  std::size_t axis = 0;
  entity["Pos"].forEachItem([&](const Nbt& value) {
    if (axis < at.size()) at[axis++] = boundedCoordinate(value.real());
  });
  return {at[0], at[1], at[2]};
}

std::string identityOf(const Nbt& entity) {
  std::string uuid(entity["UUID"].array(NbtTag::IntArray));
  if (uuid.empty()) uuid.append(entity["UUIDMost"].bytes()).append(entity["UUIDLeast"].bytes());
  return uuid.empty() ? std::string(entity.bytes()) : uuid;
}

bool isDroppedItem(const Nbt& entity) {
  const std::string_view id = entity["id"].string();
  return id == "minecraft:item" || id == "Item";
}

bool isContainerEntity(const Nbt& entity) {
  const std::string_view id = entity["id"].string();
  return entity["Items"] || entity["LootTable"] || id.ends_with("item_frame") || id == "ItemFrame" ||
         id == "minecraft:armor_stand" || id == "ArmorStand";
}

bool holdsAnything(const Nbt& holder) {
  bool holds = static_cast<bool>(holder["LootTable"]);
  forEachStack(holder, [&](const Nbt&) { holds = true; });
  return holds;
}
}  // namespace seam
