#include "preview/solid/block_looks.h"

#include <bit>

#include "libsurvey/block_class.h"
#include "libsurvey/block_state.h"

namespace seam {
namespace {
using Matter = BlockLook::Matter;

/// The cells from one corner to the other.
constexpr std::uint64_t cells(BlockPos min, BlockPos max) {
  std::uint64_t shape = 0;
  for (int bit = 0; bit < 64; ++bit) {
    if (BlockBox{min, max}.contains({bit & 3, bit >> 4, bit >> 2 & 3})) shape |= std::uint64_t{1} << bit;
  }
  return shape;
}
constexpr std::uint64_t layers(int low, int high) { return cells({0, low, 0}, {3, high, 3}); }
constexpr std::uint64_t kCube = layers(0, 3);
constexpr std::uint64_t kPost = cells({1, 0, 1}, {2, 3, 2});
constexpr std::uint64_t kTuft =
    cells({1, 0, 1}, {1, 2, 1}) | cells({2, 0, 2}, {2, 1, 2}) | cells({3, 0, 0}, {3, 0, 0});
constexpr std::array<std::string_view, 4> kCompass{"north", "south", "west", "east"};

/// The cells within `depth` of one side.
std::uint64_t side(std::string_view name, int depth) {
  if (name == "north") return cells({0, 0, 0}, {3, 3, depth - 1});
  if (name == "south") return cells({0, 0, 4 - depth}, {3, 3, 3});
  if (name == "west") return cells({0, 0, 0}, {depth - 1, 3, 3});
  return cells({4 - depth, 0, 0}, {3, 3, 3});
}

std::string_view property(const BlockState& state, std::string_view key, std::string_view otherwise = "") {
  const auto found = state.properties.find(std::string(key));
  return found == state.properties.end() ? otherwise : found->second;
}

/// The cells towards each side that the block joins or clings to.
std::uint64_t joinedSides(const BlockState& state, int depth) {
  std::uint64_t shape = 0;
  for (const std::string_view name : kCompass) {
    const std::string_view joined = property(state, name, "false");
    if (joined != "false" && joined != "none") shape |= side(name, depth);
  }
  return shape;
}

std::uint64_t shapeOf(const BlockState& state, BlockKind kind) {
  const auto is = [&](std::string_view ending) { return state.name.ends_with(ending); };
  if (is(":light") || is(":barrier") || is(":structure_void")) return 0;
  if (is(":lantern")) return cells({1, 0, 1}, {2, 2, 2});
  if (is("azalea")) return layers(2, 3) | kPost;
  if (is("_slab")) {
    const std::string_view type = property(state, "type");
    return type == "double" ? kCube : type == "top" ? layers(2, 3) : layers(0, 1);
  }
  if (is("_stairs")) {
    return (property(state, "half") == "top" ? layers(2, 3) : layers(0, 1)) |
           side(property(state, "facing", "north"), 2);
  }
  if (is("_wall") || is("_fence") || is("_pane") || is("_bars")) {
    return kPost | (joinedSides(state, 1) & (cells({0, 0, 1}, {3, 2, 2}) | cells({1, 0, 0}, {2, 2, 3})));
  }
  if (kind == BlockKind::Snow || is("carpet") || is("_plate") || is("lily_pad") || is("duckweed") ||
      is("rail"))
    return layers(0, 0);
  if (property(state, "down") == "true" && is("lichen")) return layers(0, 0);
  if (is(":vine") || is("lichen"))
    return joinedSides(state, 1) & ~cells({1, 0, 1}, {3, 3, 1}) & ~cells({1, 0, 1}, {1, 3, 3});
  if (kind == BlockKind::Small || is("cocoa")) return cells({1, 0, 1}, {2, 1, 2});
  return kind == BlockKind::Plant && !is("_block") && !is("_stem") ? kTuft : kCube;
}

BlockLook lookOf(const BlockState& state, BlockKind kind) {
  if (kind == BlockKind::Air) return {};
  BlockLook look{.swatch = blockSwatch(state.name), .shape = shapeOf(state, kind)};
  const auto has = [&](std::string_view word) { return state.name.contains(word); };
  if (kind == BlockKind::Water)
    look.matter = property(state, "level", "0") == "0" ? Matter::Water : Matter::FallingWater;
  if (kind == BlockKind::Leaves) look.matter = Matter::Leaves;
  if (kind == BlockKind::Lava || has("lantern") || has("glowstone") || state.name.ends_with("torch"))
    look.matter = Matter::Glowing;
  if (kind == BlockKind::Log && !has("stripped")) look.swatch = blockSwatch(has("birch") ? "calcite" : "log");
  if (look.shape == kTuft && look.swatch.colour == blockSwatch("").colour) look.swatch.tint = Tint::Foliage;
  look.turf = has("grass_block") || has("podzol") || has("mycelium");
  look.floats = has("lily_pad") || has("duckweed");
  look.bulky = kind == BlockKind::Snow || (std::popcount(look.shape) >= 16 && !look.floats);
  return look;
}
}  // namespace

BlockLooks::BlockLooks(const BlockTable& blocks) : water_(lookOf({"minecraft:water", {}}, BlockKind::Water)) {
  for (std::size_t id = 0; id < blocks.size(); ++id) {
    const auto block = static_cast<BlockId>(id);
    const BlockState state = BlockState::parse(blocks.state(block));
    looks_.push_back(lookOf(state, blocks.classOf(block).kind));
    looks_.back().flooded = blocks.classOf(block).aquatic || property(state, "waterlogged") == "true";
  }
}

Rgb BiomeTints::at(BlockPos pos, const Swatch& swatch) {
  if (swatch.tint == Tint::None) return swatch.colour;
  const auto near = [&](int dx, int dz) {
    const std::string_view biome = view_.biome(pos + BlockPos{dx, 0, dz});
    return of(biome.empty() ? view_.biome(pos) : biome, swatch.tint);
  };
  return mix(mix(near(-3, -1), near(3, 1), kOpaque / 2), mix(near(1, -3), near(-1, 3), kOpaque / 2),
             kOpaque / 2);
}

Rgb BiomeTints::of(std::string_view biome, Tint tint) {
  for (const auto& [known, tints] : known_) {
    if (known.data() == biome.data() && known.size() == biome.size()) return tints[tint];
  }
  return known_.emplace_back(biome, biomeTints(biome)).second[tint];
}
}  // namespace seam
