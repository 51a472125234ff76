#include "libplanner/structure/vocabulary.h"

#include <fmt/core.h>

#include "libsurvey/block_state.h"
#include "libsurvey/legacy_names.h"

namespace seam {
namespace {
constexpr int kVanillaIds = 256;

/// The properties that Beta's metadata held for a block of this name.
std::map<std::string, std::string> legacyProperties(std::string_view name, int metadata) {
  const auto nth = [](int index, std::initializer_list<const char*> words) {
    return std::data(words)[index];
  };
  const auto is = [&](auto... endings) { return (name.ends_with(endings) || ...); };
  if (is("_stairs")) {
    return {{"facing", nth(metadata & 3, {"east", "west", "south", "north"})},
            {"half", (metadata & 4) != 0 ? "top" : "bottom"}};
  }
  if (is("_log")) return {{"axis", nth(metadata >> 2, {"y", "x", "z", "y"})}};
  if (is("_slab") && metadata >= 8) return {{"type", "top"}};
  if (is("chest", "furnace", "dispenser", "ladder", "wall_sign") && metadata >= 2 && metadata <= 5) {
    return {{"facing", nth(metadata - 2, {"north", "south", "west", "east"})}};
  }
  if (is("torch") && metadata >= 1 && metadata <= 4) {
    return {{"facing", nth(metadata - 1, {"east", "west", "south", "north"})}};
  }
  if (is("_sign")) return {{"rotation", std::to_string(metadata)}};
  if (is("_door")) {
    return {{"facing", nth(metadata & 3, {"east", "south", "west", "north"})},
            {"half", metadata >= 8 ? "upper" : "lower"}};
  }
  if (is("carved_pumpkin", "jack_o_lantern", "_bed", "fence_gate")) {
    return {{"facing", nth(metadata & 3, {"south", "west", "north", "east"})}};
  }
  if (is(":rail") && metadata < 10) {
    return {{"shape",
             nth(metadata, {"north_south", "east_west", "ascending_east", "ascending_west", "ascending_north",
                            "ascending_south", "south_east", "south_west", "north_west", "north_east"})}};
  }
  return {};
}

BlockState withMetadata(BlockState state, int metadata) {
  auto properties = legacyProperties(state.name, metadata);
  if (metadata != 0 && properties.empty()) properties.emplace("meta", std::to_string(metadata));
  if (state.name.ends_with("torch") && !state.name.ends_with("wall_torch") && properties.contains("facing")) {
    state.name.insert(state.name.rfind("torch"), "wall_");
  }
  state.properties.merge(properties);
  return state;
}

BlockState legacyState(int id, int metadata) {
  const BlockState state{legacyBlockName(id, metadata), {}};
  const bool namesVariant = state.name != legacyBlockName(id, 0);
  return namesVariant && legacyProperties(state.name, metadata).empty() ? state
                                                                        : withMetadata(state, metadata);
}

bool isSpeltRight(std::string_view text) {
  constexpr std::size_t kLongestState = 400;
  const auto isWordy = [](std::string_view part, std::string_view marks) {
    return std::ranges::all_of(part, [&](char c) {
      return ('a' <= (c | 32) && (c | 32) <= 'z') || ('0' <= c && c <= '9') || marks.contains(c);
    });
  };
  const std::string_view name = text.substr(0, text.find('['));
  const std::string_view rest = text.substr(name.size());
  return text.size() <= kLongestState && !name.empty() && isWordy(name, "_:/.-") &&
         (rest.empty() || (rest.ends_with(']') && isWordy(rest.substr(1, rest.size() - 2), "_=,- ") &&
                           std::ranges::count(rest, '=') == std::ranges::count(rest, ',') + 1));
}
}  // namespace

BlockId readBlock(const Field& block, int metadata, BlockTable& blocks) {
  if (block.isNumber()) return blocks.intern(legacyState(block.integer({0, 4095}), metadata).text());
  if (!block.isText() || !isSpeltRight(block.text())) {
    block.expected(R"(a block, such as "minecraft:stone", "oak_stairs[facing=east]" or a Beta id)");
  }
  if (metadata == 0) return blocks.intern(block.text());
  const BlockState state = BlockState::parse(block.text());
  for (int id = 0; id < kVanillaIds && state.properties.empty(); ++id) {
    if (legacyBlockName(id, 0) == state.name) return blocks.intern(legacyState(id, metadata).text());
  }
  return blocks.intern(withMetadata(state, metadata).text());
}

BlockSet::BlockSet(const Field& list, BlockTable& blocks) {
  for (const Field& item : list.oneOrMore(1024)) members_.push_back(blocks.plain(readBlock(item, 0, blocks)));
  std::ranges::sort(members_);
}

namespace {
constexpr std::array<Turn, 3> kMirrors{Turn{}, kMirrorLeftRight, kMirrorFrontBack};
}

TurnChoice TurnChoice::changedBy(const Field& table) const {
  constexpr auto kRotations =
      std::to_array<std::string_view>({"none", "clockwise_90", "clockwise_180", "counterclockwise_90", "0",
                                       "90", "180", "270", "random", "random_horizontal"});
  constexpr auto kMirrorNames =
      std::to_array<std::string_view>({"none", "left_right", "front_back", "random"});
  TurnChoice choice = *this;
  if (const Field rotation = table["rotation"]) {
    const std::size_t index = rotation.word(kRotations);
    choice.quarters = index < 8 ? std::optional(static_cast<int>(index % 4)) : std::nullopt;
  }
  if (const Field named = table["mirror"]) {
    const std::size_t index = named.word(kMirrorNames);
    choice.mirror = index < kMirrors.size() ? std::optional(kMirrors[index]) : std::nullopt;
  }
  return choice;
}

Turn TurnChoice::draw(Dice dice) const {
  const Turn first = mirror ? *mirror : kMirrors[static_cast<std::size_t>(dice.with("mirror").between(0, 2))];
  return first.then({false, quarters ? *quarters : dice.with("rotation").between(0, 3)});
}

bool readMatchAll(const Field& selector) {
  return selector["match"].word(std::to_array<std::string_view>({"any", "all"}), 0) == 1;
}

Faces readFaces(const Field& list) {
  if (!list) return kAllFaces;
  Faces faces = 0;
  for (const Field& face : list.items(1, kFaceNames.size())) faces |= 1U << face.word(kFaceNames);
  return faces;
}

int readFacing(const Field& facing) { return static_cast<int>(facing.word(std::span(kFaceNames).first(4))); }
}  // namespace seam
