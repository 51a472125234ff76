#include "apps/jobs/structure_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libplanner/structure/template.h"
#include "libsurvey/block_state.h"
#include "libsurvey/json_text.h"
#include "libsurvey/legacy_names.h"
#include "libworld/anvil/decompressor.h"
#include "libworld/anvil/nbt.h"

namespace seam {
namespace {
using Json = nlohmann::json;

BlockPos positionOf(const Nbt& list) {
  std::vector<int> parts;
  list.forEachItem([&](const Nbt& part) {
    if (parts.size() < 3)
      parts.push_back(static_cast<int>(std::clamp<std::int64_t>(part.integer(), kLowestY, kHighestY)));
  });
  if (parts.size() != 3) throw DamagedData("a size or position is missing");
  return {parts[0], parts[1], parts[2]};
}

/// A block entity's integers, strings, lists and compounds.
Json dataOf(const Nbt& value, int depth = 0) {
  if (depth > kMaxJsonDepth / 2) throw DamagedData("a block entity nests too deep");
  Json data;
  value.forEachMember(
      [&](std::string_view name, const Nbt& member) { data[std::string(name)] = dataOf(member, depth + 1); });
  value.forEachItem([&](const Nbt& item) { data.push_back(dataOf(item, depth + 1)); });
  if (value.tag() == NbtTag::String) data = value.string();
  if (value.tag() <= NbtTag::Long) data = value.integer();
  return data;
}

std::vector<BlockState> paletteOf(const Nbt& root) {
  Nbt palette = root["palette"];
  root["palettes"].forEachItem([&](const Nbt& variant) { palette = palette ? palette : variant; });
  const auto version = static_cast<int>(root["DataVersion"].integer());
  std::vector<BlockState> states;
  palette.forEachItem([&](const Nbt& entry) {
    if (states.size() > Template::kMaxCells) throw DamagedData("its palette is too long");
    states.push_back(BlockState::parse(modernBlockName(entry["Name"].string(), version)));
    entry["Properties"].forEachMember([&](std::string_view key, const Nbt& value) {
      states.back().properties.emplace(key, value.string());
    });
  });
  return states;
}

Json templateOf(const Nbt& root, const std::string& file) {
  const BlockPos size = positionOf(root["size"]);
  const std::vector<BlockState> states = paletteOf(root);
  Json document{{"palette", Json::object()}, {"elements", Json::array()}};
  Json& elements = document["elements"];
  root["blocks"].forEachItem([&](const Nbt& block) {
    const auto index = static_cast<std::size_t>(block["state"].integer());
    if (index >= states.size()) throw DamagedData("a block's state is not in its palette");
    const BlockPos at = positionOf(block["pos"]) - BlockPos{size.x / 2, 0, size.z / 2};
    const Json pos{at.x, at.y, at.z};
    const Nbt entity = block["nbt"];
    const bool jigsaw = states[index].name == "minecraft:jigsaw";
    const BlockState state = jigsaw ? BlockState::parse(entity["final_state"].string()) : states[index];
    const std::string_view name = withoutNamespace(state.name);
    if (const std::string_view marker = entity["metadata"].string();
        name == "structure_block" && !marker.empty()) {
      elements.push_back({{"type", "marker"}, {"pos", pos}, {"name", marker}});
    }
    if (name.empty() || name == "air" || name == "cave_air" || name == "structure_void" ||
        name == "structure_block")
      return;
    if (elements.size() > 2 * std::size_t{Template::kMaxCells}) {
      throw InputError({file}, "it has more than 8192 blocks", "save it as several smaller structures");
    }
    document["palette"][state.text()] = {{"block", state.text()}};
    elements.push_back({{"type", "block"}, {"pos", pos}, {"state", state.text()}});
    if (entity && !jigsaw)
      elements.push_back(
          {{"type", "marker"}, {"pos", pos}, {"name", "tile_data"}, {"value", dataOf(entity)}});
  });
  return document;
}
}  // namespace

Document readStructureFile(const std::filesystem::path& path) {
  try {
    const std::string bytes = readNbtFile(path);
    return {std::make_shared<const Json>(templateOf(Nbt::root(bytes), path.string())), {path.string(), ""}};
  } catch (const DamagedData& error) {
    throw InputError({path.string()}, fmt::format("not a structure block's file: {}", error.what()),
                     "save it again with a structure block");
  }
}
}  // namespace seam
