#include "apps/jobs/placed_blocks.h"

#include <fmt/core.h>

#include <set>

#include "apps/jobs/console.h"
#include "libsurvey/error.h"
#include "libworld/era/block_properties.h"
#include "libworld/era/vanilla_blocks.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
/// Such as "facing=esat": a property that the block has, with a value that it never had.
std::string impossibleValueIn(const BlockState& state) {
  const BlockState newest = withPropertiesOf(state, kNewestKnownVersion);
  BlockState oldest = withPropertiesOf(state, kFirstWithPalettes);
  for (const auto& [key, value] : newest.properties) {
    const auto given = state.properties.find(key);
    if (given != state.properties.end() && given->second != value && given->second != oldest.properties[key])
      return fmt::format("{}={}", key, given->second);
  }
  return {};
}
}  // namespace

void checkPlacedBlocks(const EditSet& edits, const std::string& script, bool strict) {
  std::set<BlockId> placed;
  edits.forEachChange([&](const BlockWrite& write) { placed.insert(write.block); });
  std::set<std::string> warnings;
  for (const BlockId block : placed) {
    const BlockState state = BlockState::parse(edits.blocks().state(block));
    if (!isVanilla(state.name)) continue;
    if (!firstVersionOfBlock(state.name)) {
      const std::vector<std::string> names = vanillaBlockNames();
      const std::vector<std::string_view> known(names.begin(), names.end());
      const std::string_view closest = closestTo(state.name, known);
      warnings.insert(fmt::format("no known release has the block {}{}", state.name,
                                  closest.empty() ? "" : fmt::format("; did you mean {}?", closest)));
    } else if (const std::string value = impossibleValueIn(state); !value.empty()) {
      const std::string cause = fmt::format("{} cannot have {}", state.name, value);
      if (strict) throw InputError({script}, cause, "check the state's spelling");
      warnings.insert(cause);
    }
  }
  for (const std::string& warning : warnings) logWarning(fmt::format("{}: {}", script, warning));
}

void dropLoosePlants(EditSet& edits) {
  std::vector<BlockPos> cut;
  edits.forEachChange([&](const BlockWrite& write) {
    if (write.block == BlockId::Air) cut.push_back(write.at);
  });
  const auto isLoose = [&](BlockPos at) {
    const BlockClass block = edits.blocks().classOf(edits.at(at));
    return (block.kind == BlockKind::Plant || block.kind == BlockKind::Snow) && !block.built &&
           !block.aquatic && edits.at(at) == edits.base().at(at) &&
           edits.writable(ChunkPos::of(at.column())).contains(at.y);
  };
  for (BlockPos at : cut) {
    while (isLoose(at = at + BlockPos{0, 1, 0})) edits.set(at, BlockId::Air);
  }
}
}  // namespace seam
