#include "libworld/write/herd.h"

#include "libsurvey/block_class.h"
#include "libworld/anvil/contents.h"

namespace seam {
namespace {
Conflict entityConflict(Conflict::Kind kind, const Nbt& entity) {
  return {kind, positionOfEntity(entity), plainName(entity["id"].string())};
}

/// A villager's offers are fixed by its first trade. Before 1.14 it keeps no experience, but counts its
/// sales.
bool wasTradedWith(const Nbt& entity) {
  if (entity["id"].string() == "minecraft:wandering_trader") return false;
  bool traded =
      entity["Xp"].integer() > 0 || entity["Riches"].integer() > 0 || entity["CareerLevel"].integer() > 1;
  entity["Offers"]["Recipes"].forEachItem([&](const Nbt& offer) { traded |= offer["uses"].integer() > 0; });
  return traded;
}
}  // namespace

bool isClaimed(const Nbt& entity) {
  bool claimed = false;
  entity.forEachMember([&](std::string_view name, const Nbt& value) {
    if (name != "CustomName" && name != "Owner" && name != "OwnerUUID" && name != "Leash" && name != "leash")
      return;
    claimed |= value.tag() != NbtTag::String || !value.string().empty();
  });
  return claimed || entity["FromBucket"].integer() != 0;
}

bool belongsToPlayer(const Nbt& entity) {
  bool carries =
      entity["Riding"] && belongsToPlayer(entity["Riding"]);  // before 1.9 the rider holds its mount
  entity["Passengers"].forEachItem([&](const Nbt& rider) { carries |= belongsToPlayer(rider); });
  if (carries || (isContainerEntity(entity) && holdsAnything(entity) && !entity["LootTable"])) return true;
  // A shot's owner is whatever shot it, and a trader leads its own llamas.
  if (isDroppedItem(entity) || entity["inGround"] || entity["HasBeenShot"] || entity["LeftOwner"])
    return false;
  if (entity["id"].string() == "minecraft:trader_llama") return entity["Owner"] || entity["CustomName"];
  return isClaimed(entity) || entity["Tame"].integer() != 0 || entity["PlayerCreated"].integer() != 0 ||
         wasTradedWith(entity);
}

Herd::Herd(std::string_view record) {
  if (record.empty()) return;
  Nbt::root(record).forEachMember([&](std::string_view name, const Nbt& value) {
    if (name == "DataVersion") dataVersion = static_cast<int>(value.integer());
    if (name == "Entities" || name == "entities") entities = compoundsOf(value);
    if (name == "Level") entities = compoundsOf(value["Entities"]);
  });
}

std::set<std::string> Herd::identities() const {
  std::set<std::string> all;
  for (const std::string& entity : entities) all.insert(identityOf(Nbt::compound(entity)));
  return all;
}

bool Herd::isDear() const {
  return std::ranges::any_of(entities, [](const std::string& bytes) {
    const Nbt entity = Nbt::compound(bytes);
    return isClaimed(entity) || belongsToPlayer(entity) ||
           (isContainerEntity(entity) && holdsAnything(entity)) ||
           entity["PersistenceRequired"].integer() != 0;
  });
}

void Herd::remove(const AddedEntities& added, MergedChunk& merged) {
  const std::size_t removed = std::erase_if(entities, [&](const std::string& bytes) {
    const Nbt entity = Nbt::compound(bytes);
    const std::optional<bool> wasClaimed = added.claimed(identityOf(entity));
    if (!wasClaimed) return false;
    if (*wasClaimed || !isClaimed(entity)) return true;
    merged.conflicts.push_back(entityConflict(Conflict::Kind::Animal, entity));
    return false;
  });
  merged.entitiesRemoved += removed;
  changed |= removed > 0;
}

void Herd::add(const Herd& other, const std::set<std::string>& except, std::vector<Conflict>& conflicts) {
  for (const std::string& bytes : other.entities) {
    const Nbt entity = Nbt::compound(bytes);
    if (except.contains(identityOf(entity))) continue;
    if (other.dataVersion == dataVersion) {
      entities.push_back(bytes);
      changed = true;
    } else if (!isDroppedItem(entity)) {
      conflicts.push_back(entityConflict(Conflict::Kind::Outdated, entity));
    }
  }
}
}  // namespace seam
