#include "libsurvey/block_class.h"

#include <fmt/core.h>

#include <array>
#include <cctype>

#include "libsurvey/error.h"
#include "libsurvey/word_list.h"

namespace seam {
namespace {
bool isPlant(std::string_view name) {
  static const WordList kNames(
      "allium azure_bluet bamboo beetroots bee_nest big_dripleaf small_dripleaf cactus carrots cocoa "
      "creaking_heart glow_lichen kelp melon moss_carpet pale_moss_carpet nether_wart pumpkin potatoes "
      "resin_clump sculk_vein sea_pickle spore_blossom sugar_cane wheat leaf_litter");
  static const WordList kEndings(
      "azalea blossom bush cattail cattails clover coral coral_fan coral_wall_fan cornflower crop daisy "
      "dandelion duckweed eyeblossom fern flower flowers fungus grass hanging_moss hibiscus ivy lavender "
      "lilac lily lily_of_the_valley lily_pad mushroom mushroom_block orchid peony petals plant poppy "
      "propagule reed reeds roots rose sapling seagrass shrub sprout sprouts stem sunflower tallgrass "
      "torchflower tulip vine vines violet weed wildflowers");
  return kNames.has(name) || kEndings.hasEndOf(name);
}

BlockKind kindOf(std::string_view name) {
  static const WordList kAirs("air cave_air void_air");
  static const WordList kSolidLookalikes("muddy_mangrove_roots");
  static const WordList kLogs("log wood hyphae crimson_stem warped_stem");
  static const WordList kSmallNames(
      "cobweb fire soul_fire ladder lever light redstone_wire structure_void tripwire tripwire_hook");
  static const WordList kSmallEndings("banner button carpet pressure_plate rail sign torch");
  if (kAirs.has(name)) return BlockKind::Air;
  if (name == "water" || name == "flowing_water" || name == "bubble_column") return BlockKind::Water;
  if (name == "lava" || name == "flowing_lava") return BlockKind::Lava;
  if (name == "ice" || name == "frosted_ice") return BlockKind::Ice;
  if (name == "snow") return BlockKind::Snow;
  if (kSolidLookalikes.has(name) || name.starts_with("potted_")) return BlockKind::Solid;
  if (name.ends_with("leaves")) return BlockKind::Leaves;
  if (kLogs.hasEndOf(name)) return BlockKind::Log;
  if (isPlant(name)) return BlockKind::Plant;
  if (kSmallNames.has(name) || kSmallEndings.hasEndOf(name)) return BlockKind::Small;
  return BlockKind::Solid;
}

bool hasBlockEntity(std::string_view name) {
  static const WordList kEndings(
      "banner barrel beacon bed bee_nest beehive bell brewing_stand campfire chest chiseled_bookshelf "
      "command_block comparator conduit copper_golem_statue crafter creaking_heart daylight_detector "
      "decorated_pot dispenser dropper enchanting_table end_gateway end_portal furnace head hopper jigsaw "
      "jukebox lectern moving_piston sculk_catalyst sculk_sensor sculk_shrieker shelf shulker_box sign skull "
      "smoker spawner structure_block suspicious_gravel suspicious_sand test_block test_instance_block "
      "vault");
  return kEndings.hasEndOf(name) && name != "piston_head";
}

/// Stone, dirt, sandstone, logs and the badlands' terracotta are not here: only their shape tells.
bool isBuilt(std::string_view name, BlockKind kind) {
  static const WordList kWild(
      "bee_nest cobweb creaking_heart fire soul_fire light sculk_catalyst sculk_sensor sculk_shrieker "
      "smooth_basalt raw_copper_block raw_iron_block suspicious_gravel suspicious_sand terracotta "
      "white_terracotta orange_terracotta yellow_terracotta red_terracotta brown_terracotta "
      "light_gray_terracotta");
  static const WordList kCrops("beetroots carrots crop melon_stem nether_wart potatoes pumpkin_stem wheat");
  static const WordList kWords(
      "anvil barrier bars bookshelf brick bricks cable cake candle carved casing cauldron chain chiseled "
      "coal_block cobbled cobblestone composter concrete copper crate crying_obsidian cut diamond_block door "
      "dragon_egg dried_kelp_block emerald_block farmland fence frame froglight glass glowstone gold_block "
      "grindstone "
      "hay_block heavy_core honey_block honeycomb_block iron_block lamp lantern lapis_block lodestone loom "
      "machine netherite_block note_block observer packed_mud path pipe piston planks polished portal pot "
      "potted prismarine purpur quartz_block quartz_pillar raw_gold_block redstone_block repeater "
      "resin_block respawn_anchor rod scaffolding shingles slab slime_block smooth sponge stairs stonecutter "
      "stripped table tank target terracotta tile tiles tnt trapdoor wall wool bamboo_block bamboo_mosaic");
  if (kWild.has(name) || name.ends_with("_ore")) return false;
  switch (kind) {
    case BlockKind::Small:
      return true;
    case BlockKind::Plant:
      return kCrops.hasEndOf(name);
    case BlockKind::Log:
      return name.starts_with("stripped_");
    case BlockKind::Solid:
      return kWords.hasPartOf(name) || hasBlockEntity(name);
    default:
      return false;
  }
}

BlockClass classNamed(const std::string& word, const std::string& block) {
  constexpr std::array<std::string_view, 11> kWords{"air",   "water", "lava", "leaves", "log",  "plant",
                                                    "small", "snow",  "ice",  "solid",  "built"};
  const auto index = std::ranges::find(kWords, word) - kWords.begin();
  if (index == std::ssize(kWords)) {
    throw InputError({"blockClasses", block}, fmt::format("there is no class \"{}\"", word),
                     suggest(word, kWords));
  }
  if (word == "built") return {.kind = BlockKind::Solid, .built = true};
  return {.kind = static_cast<BlockKind>(index), .built = word == "small"};
}
}  // namespace

std::string plainName(std::string_view name) {
  std::string plain = name.contains(':') ? "" : "minecraft:";
  for (const char letter : name) {
    plain += letter >= ' ' && letter <= '~' ? static_cast<char>(std::tolower(letter)) : '?';
  }
  return plain;
}

BlockClass classifyBlock(std::string_view name) {
  static const WordList kAquatic("kelp kelp_plant seagrass tall_seagrass");
  name = withoutNamespace(name);
  const BlockKind kind = kindOf(name);
  return {kind, isBuilt(name, kind), kAquatic.has(name), hasBlockEntity(name)};
}

BlockClassifier::BlockClassifier(const std::map<std::string, std::string>& overrides) {
  for (const auto& [block, word] : overrides) {
    overrides_[plainName(block)] = classNamed(std::string(withoutNamespace(plainName(word))), block);
  }
}

BlockClass BlockClassifier::operator()(std::string_view name) const {
  const BlockClass judged = classifyBlock(name);
  if (overrides_.empty()) return judged;
  auto found = overrides_.find(name);
  for (std::size_t length = name.size(); length > 0 && found == overrides_.end(); --length) {
    found = overrides_.find(std::string(name.substr(0, length)) + '*');
  }
  if (found == overrides_.end()) return judged;
  return {.kind = found->second.kind, .built = found->second.built, .blockEntity = judged.blockEntity};
}
}  // namespace seam
