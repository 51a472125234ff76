#pragma once
#include <set>
#include <string>
#include <vector>

#include "libworld/write/chunk_draft.h"
#include "libworld/write/merge.h"

namespace seam {
/// The entities of one record, which is a chunk's blocks or its entities. All calls throw DamagedData.
struct Herd {
  /// An empty record has none.
  explicit Herd(std::string_view record);

  [[nodiscard]] std::set<std::string> identities() const;
  /// Whether a player would miss any of them.
  [[nodiscard]] bool isDear() const;
  /// Takes out the job's entities, but for those that have become a player's.
  void remove(const AddedEntities& added, MergedChunk& merged);
  /// Adds those of `other` that are not in `except`. Those of another version cannot be added: they are
  /// reported, but for dropped items, which the game would have taken away by now.
  void add(const Herd& other, const std::set<std::string>& except, std::vector<Conflict>& conflicts);

  int dataVersion = 0;
  Compounds entities;
  bool changed = false;
};

/// A chunk's entities, inside its own record and apart from it.
struct Herds {
  Herd inside;
  Herd apart;

  explicit Herds(const ChunkNbt& nbt) : inside(nbt.blocks), apart(nbt.entities) {}
  [[nodiscard]] std::set<std::string> identities() const {
    std::set<std::string> all = inside.identities();
    all.merge(apart.identities());
    return all;
  }
};

/// Named, tamed or on a lead.
[[nodiscard]] bool isClaimed(const Nbt& entity);
/// What only play makes: a claimed or tamed animal, a villager that has traded, a built golem, an entity in
/// which items were put, or what carries one.
[[nodiscard]] bool belongsToPlayer(const Nbt& entity);
}  // namespace seam
