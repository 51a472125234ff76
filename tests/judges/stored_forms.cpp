// For block_tables.js. Each line of input is "DATA_VERSION block STATE" or "DATA_VERSION biome NAME", and
// each line of output is what a chunk of that version would store: a state, "ID:DATA", a biome's name or its
// number.
#include <fmt/core.h>

#include <iostream>

#include "libsurvey/legacy_names.h"
#include "libworld/era/biome_forms.h"
#include "libworld/era/block_encoder.h"
#include "libworld/era/vanilla_blocks.h"
#include "libworld/era/versions.h"

namespace seam {
namespace {
std::string storedForm(int version, const std::string& kind, const std::string& text, BlockEncoder& encoder,
                       BlockTable& blocks) {
  if (kind == "biome") {
    const StoredBiome biome = storedBiome(text, version);
    return biome.number < 0 ? biome.name : std::to_string(biome.number);
  }
  const BlockId block = blocks.intern(text);
  if (!firstVersionOfBlock(blocks.name(block))) return "unknown";
  const StoredBlock& stored = encoder.encode(block, version);
  if (version < kFirstWithPalettes) return fmt::format("{}:{}", stored.code >> 4, stored.code & 15);
  BlockState state = BlockState::parse(blocks.state(stored.id));
  state.name = std::string(storedBlockName(state.name, version));
  return state.text();
}
}  // namespace
}  // namespace seam

int main() {
  const seam::World world;
  seam::BlockTable blocks;
  seam::BlockEncoder encoder(world, blocks);
  int version = 0;
  for (std::string kind, text; std::cin >> version >> kind >> text;)
    fmt::print("{}\n", seam::storedForm(version, kind, text, encoder, blocks));
}
