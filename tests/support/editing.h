// Edits on a staged world, for the tests of writing and undoing.
#pragma once
#include <functional>
#include <string>

#include "libworld/anvil/nbt.h"
#include "libworld/write/apply_edits.h"
#include "libworld/write/merge.h"

namespace seam::test {
/// An edit set that takes blocks by name.
struct Editor {
  EditSet& edits;
  void set(BlockPos at, const std::string& state) { edits.set(at, edits.blocks().intern(state)); }
  void fill(const BlockBox& box, const std::string& state);
};

/// Lets `change` edit the chunks that touch `area`, and stages the result.
AppliedEdits edit(StagedWorld& world, const Box& area, const std::function<void(Editor)>& change,
                  int threads = 1);

[[nodiscard]] ChunkNbt nbtOf(const World& world, ChunkPos at);
void putNbt(StagedWorld& world, ChunkPos at, const ChunkNbt& nbt);
/// Without "minecraft:".
[[nodiscard]] std::string stateAt(const World& world, BlockPos at);
/// The chunk's member of that name, inside "Level" where it has one.
[[nodiscard]] Nbt memberOf(std::string_view record, std::string_view name);
/// The ids in a list of entities or block entities.
[[nodiscard]] std::vector<std::string> idsIn(const Nbt& list);
}  // namespace seam::test
