#include "libworld/write/natural_change.h"

#include "libsurvey/block_state.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
using Successions = std::initializer_list<std::pair<std::string_view, std::string_view>>;

const Successions kByItself{
    {"grass_block mycelium podzol *dirt dirt_path farmland moss_block", "dirt grass_block mycelium podzol"},
    {"mud", "clay muddy_mangrove_roots"},
    {"water", "ice frosted_ice bubble_column"},
    {"ice frosted_ice bubble_column", "water"},
    {"lava", "obsidian cobblestone stone basalt"},
    {"*_coral *_coral_block *_fan", "dead_*"},
    {"*_concrete_powder", "*_concrete"},
    {"*cauldron", "*cauldron"},
    {"*eyeblossom", "*eyeblossom"},
    {"kelp*", "kelp*"},
    {"*_vines *_vines_plant", "*_vines *_vines_plant"},
    {"bamboo_sapling", "bamboo"},
    {"*melon_stem *pumpkin_stem", "*melon_stem *pumpkin_stem"},
    {"torchflower_crop", "torchflower"},
    {"*_bud", "*_bud amethyst_cluster"},
    {"*", "sculk"}};

/// 1.13 moved these from block entities and neighbours into the block; 1.18 takes away the old floor.
const Successions kByUpgrade{{"*_bed", "*_bed"},
                             {"*_banner", "*_banner"},
                             {"flower_pot", "potted_*"},
                             {"*_skull", "*_skull *_head"},
                             {"pumpkin", "carved_pumpkin"},
                             {"bedrock", "*"}};

constexpr std::string_view kSpreading =
    "vine *_vines *_vines_plant snow *fire brown_mushroom red_mushroom cactus_flower pointed_dripstone *_bud "
    "amethyst_cluster sculk_vein frogspawn mangrove_roots mangrove_propagule pale_hanging_moss bee_nest "
    "resin_clump";

bool follows(std::string_view from, std::string_view to, Successions successions) {
  return std::ranges::any_of(successions, [&](const auto& row) {
    return fitsPatterns(from, row.first) && fitsPatterns(to, row.second);
  });
}

/// Copper weathers a stage at a time, and keeps its shape.
bool weathersTo(std::string_view from, std::string_view to) {
  const auto shapeOf = [](std::string_view name) {
    if (fitsPatterns(name, "exposed_* weathered_* oxidized_*")) name.remove_prefix(name.find('_') + 1);
    return name == "copper_block" ? "copper" : name;
  };
  return shapeOf(from) == shapeOf(to);
}

/// The game ages, powers and joins blocks, but it does not turn them.
bool wasPlacedAnew(const BlockState& from, const BlockState& to) {
  return std::ranges::any_of(to.properties, [&](const auto& property) {
    const auto& [key, value] = property;
    const auto earlier = from.properties.find(key);
    return earlier != from.properties.end() && earlier->second != value &&
           (fitsPatterns(key, "facing half axis rotation persistent") ||
            (key == "type" && to.name.ends_with("_slab")));
  });
}

bool isValue(const BlockState& state, const char* key, std::string_view value) {
  const auto found = state.properties.find(key);
  return found != state.properties.end() && found->second == value;
}

/// For a block that stands where there was room.
BlockChange judgeArrival(const BlockState& to, BlockClass block) {
  using enum BlockChange;
  const std::string_view name = withoutNamespace(to.name);
  if (block.kind == BlockKind::Leaves) return isValue(to, "persistent", "true") ? Player : Natural;
  if (block.kind == BlockKind::Log) return block.built ? Player : Trunk;
  if (block.kind == BlockKind::Water || block.kind == BlockKind::Lava) {
    if (to.properties.contains("level") && !isValue(to, "level", "0")) return Natural;
    return block.kind == BlockKind::Water ? Pool : Player;
  }
  if (fitsPatterns(name, "kelp* bamboo sugar_cane cactus")) return Stalk;
  if (fitsPatterns(name, "sand red_sand gravel")) return Fallen;
  if (name == "ice") return Pool;
  return fitsPatterns(name, kSpreading) ? Natural : Player;
}
}  // namespace

BlockChange judgeChange(BlockId from, BlockId to, bool upgraded, const BlockTable& blocks) {
  using enum BlockChange;
  const BlockState earlier = BlockState::parse(blocks.state(from));
  const BlockState later = BlockState::parse(blocks.state(to));
  if (earlier.name == later.name) return !upgraded && wasPlacedAnew(earlier, later) ? Player : None;
  const std::string_view fromName = withoutNamespace(earlier.name);
  const std::string_view toName = withoutNamespace(later.name);
  if (upgraded && (follows(fromName, toName, kByUpgrade) || earlier.name.starts_with("legacy:"))) return None;
  if (follows(fromName, toName, kByItself) || weathersTo(fromName, toName)) return Natural;
  const BlockKind kind = blocks.classOf(from).kind;
  if (kind == BlockKind::Solid && !fitsPatterns(fromName, "sand red_sand gravel *_egg pointed_dripstone"))
    return Player;
  if (blocks.classOf(to).kind == BlockKind::Air) return kind == BlockKind::Air ? None : Gone;
  return judgeArrival(later, blocks.classOf(to));
}
}  // namespace seam
