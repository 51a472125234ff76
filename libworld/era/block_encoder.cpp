#include "libworld/era/block_encoder.h"

#include <fmt/core.h>

#include <charconv>

#include "libsurvey/error.h"
#include "libsurvey/legacy_names.h"
#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/block_properties.h"
#include "libworld/era/numeric_blocks.h"
#include "libworld/era/stand_ins.h"
#include "libworld/era/valid_id.h"
#include "libworld/era/vanilla_blocks.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
/// Leaves in their default state decay, whatever stands next to them. Before 1.13 they need a log within
/// four.
void keepLeavesAlive(BlockState& state, int dataVersion) {
  if (!state.name.ends_with("_leaves")) return;
  auto& properties = state.properties;
  const auto distance = properties.find("distance");
  if (distance == properties.end()) {
    if (!properties.emplace("persistent", "true").second) properties.emplace("distance", "1");
  } else if (dataVersion < kFirstWithPalettes && distance->second > "4") {
    properties["persistent"] = std::string("true");
  }
}

std::optional<int> numberBelow(int limit, std::string_view text) {
  int number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc{} || end != text.data() + text.size() || number < 0 || number >= limit) return {};
  return number;
}
}  // namespace

const StoredBlock& BlockEncoder::encode(BlockId block, int dataVersion) {
  if (const auto found = known_.find({dataVersion, block}); found != known_.end()) return found->second;
  BlockState state = BlockState::parse(blocks_.state(block));
  if (firstVersionOfBlock(state.name)) {
    state = standInFor(std::move(state), dataVersion);
    keepLeavesAlive(state, dataVersion);
    state = withPropertiesOf(state, std::max(dataVersion, kFirstWithPalettes));
  }
  return known_[{dataVersion, block}] =
             dataVersion < kFirstWithPalettes ? numbered(state, dataVersion) : named(state, dataVersion);
}

std::uint16_t BlockEncoder::modCode(const BlockState& state) const {
  constexpr int kIds = 4096;
  std::optional<int> id;
  if (state.name.starts_with("legacy:")) id = numberBelow(kIds, withoutNamespace(state.name));
  for (const auto& [number, name] : world_.modBlocks) {
    if (name == state.name && number >= 0 && number < kIds) id = number;
  }
  if (!id) {
    throw InputError({}, fmt::format("it is from before 1.13, and level.dat gives {} no number", state.name),
                     "use vanilla blocks, or open the world in a newer game with \"Optimize World\" first");
  }
  const auto data = state.properties.find("data");
  return static_cast<std::uint16_t>(
      *id << 4 | (data == state.properties.end() ? 0 : numberBelow(16, data->second).value_or(0)));
}

StoredBlock BlockEncoder::numbered(const BlockState& state, int dataVersion) const {
  if (const std::optional<std::uint16_t> code = numericBlockCode(state, dataVersion)) {
    BlockState read = numericBlockState(*code);
    if (isTallPlantTop(*code)) read.name = state.name;
    return {.id = blocks_.intern(read.text()), .code = *code};
  }
  return {.id = blocks_.intern(state.text()), .code = modCode(state)};
}

StoredBlock BlockEncoder::named(BlockState state, int dataVersion) const {
  if (state.name.starts_with("legacy:")) {
    throw InputError(
        {}, fmt::format("{} is a mod's number from before 1.13, which it cannot hold", state.name),
        "open the world in the game with \"Optimize World\", so that all chunks have one version");
  }
  requireValidId(state.name);
  for (const auto& [key, value] : state.properties) {
    requireValidId(key);
    requireValidId(value);
  }
  const bool isShort = dataVersion >= kFirstWithShortPalettes;
  const std::string_view name = storedBlockName(state.name, dataVersion);
  StoredBlock stored{.id = blocks_.intern(state.text())};
  NbtWriter out;
  if (isShort && state.properties.empty()) {
    stored.tag = NbtTag::String;
    out.text(name);
  } else {
    out.text(isShort ? "id" : "Name", name);
    if (!state.properties.empty()) {
      out.key(NbtTag::Compound, isShort ? "properties" : "Properties");
      for (const auto& [key, value] : state.properties) out.text(key, value);
      out.close();
    }
    out.close();
  }
  stored.entry = std::move(out.bytes);
  return stored;
}
}  // namespace seam
