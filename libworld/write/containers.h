// Block entities across versions. Only the game can upgrade them in full.
#pragma once
#include <string>
#include <string_view>

#include "libworld/anvil/nbt.h"

namespace seam {
/// Whether two block entities or entities, each of its own version, hold the same. Either may be absent.
/// Across versions only the items' slots, counts and (from 1.13) names are compared.
[[nodiscard]] bool holdTheSame(const Nbt& one, int oneVersion, const Nbt& other, int otherVersion);

struct CarriedOver {
  std::string bytes;  // of a compound; empty if the block has no block entity there
  bool whole = true;  // nothing was left behind
};

/// The block entity of `block`, as stored in version `from`, in the form of version `to`.
[[nodiscard]] CarriedOver carryOver(const Nbt& blockEntity, std::string_view block, int from, int to);
}  // namespace seam
