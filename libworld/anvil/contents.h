// What entities and block entities say of themselves, in any version.
#pragma once
#include <string>

#include "libsurvey/coords.h"
#include "libworld/anvil/nbt.h"

namespace seam {
/// Of a block entity or a scheduled tick.
[[nodiscard]] BlockPos positionOfBlockData(const Nbt& tags);
/// The block that an entity stands in.
[[nodiscard]] BlockPos positionOfEntity(const Nbt& entity);

/// 16 bytes that stay the same through upgrades; for an entity too old to have a UUID, all of its bytes.
[[nodiscard]] std::string identityOf(const Nbt& entity);
[[nodiscard]] bool isDroppedItem(const Nbt& entity);
/// One in which players keep things, such as an item frame, an armour stand or a boat with a chest.
[[nodiscard]] bool isContainerEntity(const Nbt& entity);

/// Calls visit(const Nbt&) for each stack of items that a block entity or an entity holds.
template <class Visit>
void forEachStack(const Nbt& holder, Visit&& visit) {
  holder.forEachMember([&](std::string_view name, const Nbt& value) {
    const auto offer = [&](const Nbt& stack) {
      if (stack["id"]) visit(stack);
    };
    if (name == "Items" || name == "ArmorItems" || name == "HandItems") value.forEachItem(offer);
    if (name == "equipment") value.forEachMember([&](std::string_view, const Nbt& stack) { offer(stack); });
    if (name == "Item" || name == "item" || name == "RecordItem" || name == "Book") offer(value);
  });
}

/// Whether it holds items, or loot that has yet to be rolled.
[[nodiscard]] bool holdsAnything(const Nbt& holder);
}  // namespace seam
