#pragma once
#include <map>
#include <string>

#include "libsurvey/block_state.h"
#include "libsurvey/block_table.h"
#include "libworld/anvil/nbt.h"
#include "libworld/world.h"

namespace seam {
/// A block as the chunks of one version store it.
struct StoredBlock {
  BlockId id = BlockId::Air;      // what it reads back as
  std::uint16_t code = 0;         // before 1.13
  NbtTag tag = NbtTag::Compound;  // of a palette's entry
  std::string entry;              // its bytes
};

/// States of today as any version stores them. It remembers what it has seen: one for each thread.
class BlockEncoder {
 public:
  BlockEncoder(const World& world, BlockTable& blocks) : world_(world), blocks_(blocks) {}

  /// The block or its stand-in; the reference stays valid. A vanilla name that no known release has is stored
  /// as it is from 1.13 on, so the caller must know that the game has it. Throws InputError for a block that
  /// has no number, in a chunk that needs one.
  [[nodiscard]] const StoredBlock& encode(BlockId block, int dataVersion);

 private:
  [[nodiscard]] StoredBlock numbered(const BlockState& state, int dataVersion) const;
  [[nodiscard]] StoredBlock named(BlockState state, int dataVersion) const;
  [[nodiscard]] std::uint16_t modCode(const BlockState& state) const;

  const World& world_;
  BlockTable& blocks_;
  std::map<std::pair<int, BlockId>, StoredBlock> known_;
};
}  // namespace seam
