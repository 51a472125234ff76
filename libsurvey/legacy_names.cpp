#include "libsurvey/legacy_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "libsurvey/word_list.h"

namespace seam {
namespace {
// One word an id. "a|b" are its kinds by data value, "*" is a colour by data value, and "-" is unused.
// clang-format off
constexpr std::string_view kBlocks =
    /*   0 */ "air stone|granite|polished_granite|diorite|polished_diorite|andesite|polished_andesite "
              "grass_block dirt|coarse_dirt|podzol cobblestone oak_planks|spruce_planks|birch_planks|"
              "jungle_planks|acacia_planks|dark_oak_planks oak_sapling|spruce_sapling|birch_sapling|"
              "jungle_sapling|acacia_sapling|dark_oak_sapling bedrock water water lava lava sand|red_sand "
              "gravel gold_ore iron_ore "
    /*  16 */ "coal_ore oak_log|spruce_log|birch_log|jungle_log oak_leaves|spruce_leaves|birch_leaves|"
              "jungle_leaves sponge|wet_sponge glass lapis_ore lapis_block dispenser sandstone|"
              "chiseled_sandstone|cut_sandstone note_block red_bed powered_rail detector_rail "
              "sticky_piston cobweb dead_bush|short_grass|fern "
    /*  32 */ "dead_bush piston piston_head *_wool moving_piston dandelion poppy|blue_orchid|allium|"
              "azure_bluet|red_tulip|orange_tulip|white_tulip|pink_tulip|oxeye_daisy brown_mushroom "
              "red_mushroom gold_block iron_block smooth_stone_slab|sandstone_slab|petrified_oak_slab|"
              "cobblestone_slab|brick_slab|stone_brick_slab|nether_brick_slab|quartz_slab "
              "smooth_stone_slab|sandstone_slab|petrified_oak_slab|cobblestone_slab|brick_slab|"
              "stone_brick_slab|nether_brick_slab|quartz_slab bricks tnt bookshelf "
    /*  48 */ "mossy_cobblestone obsidian torch fire spawner oak_stairs chest redstone_wire diamond_ore "
              "diamond_block crafting_table wheat farmland furnace furnace oak_sign "
    /*  64 */ "oak_door ladder rail cobblestone_stairs oak_wall_sign lever stone_pressure_plate iron_door "
              "oak_pressure_plate redstone_ore redstone_ore redstone_torch redstone_torch stone_button "
              "snow ice "
    /*  80 */ "snow_block cactus clay sugar_cane jukebox oak_fence pumpkin netherrack soul_sand glowstone "
              "nether_portal jack_o_lantern cake repeater repeater *_stained_glass "
    /*  96 */ "oak_trapdoor infested_stone|infested_cobblestone|infested_stone_bricks|"
              "infested_mossy_stone_bricks|infested_cracked_stone_bricks|infested_chiseled_stone_bricks "
              "stone_bricks|mossy_stone_bricks|cracked_stone_bricks|chiseled_stone_bricks "
              "brown_mushroom_block red_mushroom_block iron_bars glass_pane melon pumpkin_stem melon_stem "
              "vine oak_fence_gate brick_stairs stone_brick_stairs mycelium lily_pad "
    /* 112 */ "nether_bricks nether_brick_fence nether_brick_stairs nether_wart enchanting_table "
              "brewing_stand cauldron end_portal end_portal_frame end_stone dragon_egg redstone_lamp "
              "redstone_lamp oak_slab|spruce_slab|birch_slab|jungle_slab|acacia_slab|dark_oak_slab "
              "oak_slab|spruce_slab|birch_slab|jungle_slab|acacia_slab|dark_oak_slab cocoa "
    /* 128 */ "sandstone_stairs emerald_ore ender_chest tripwire_hook tripwire emerald_block spruce_stairs "
              "birch_stairs jungle_stairs command_block beacon cobblestone_wall|mossy_cobblestone_wall "
              "flower_pot carrots potatoes oak_button "
    /* 144 */ "skeleton_skull anvil trapped_chest light_weighted_pressure_plate "
              "heavy_weighted_pressure_plate comparator comparator daylight_detector redstone_block "
              "nether_quartz_ore hopper quartz_block|chiseled_quartz_block|quartz_pillar|quartz_pillar|"
              "quartz_pillar quartz_stairs activator_rail dropper *_terracotta "
    /* 160 */ "*_stained_glass_pane acacia_leaves|dark_oak_leaves acacia_log|dark_oak_log acacia_stairs "
              "dark_oak_stairs slime_block barrier iron_trapdoor prismarine|prismarine_bricks|"
              "dark_prismarine sea_lantern hay_block *_carpet terracotta coal_block packed_ice sunflower|"
              "lilac|tall_grass|large_fern|rose_bush|peony "
    /* 176 */ "white_banner white_wall_banner daylight_detector red_sandstone|chiseled_red_sandstone|"
              "cut_red_sandstone red_sandstone_stairs red_sandstone_slab red_sandstone_slab "
              "spruce_fence_gate birch_fence_gate jungle_fence_gate dark_oak_fence_gate acacia_fence_gate "
              "spruce_fence birch_fence jungle_fence dark_oak_fence "
    /* 192 */ "acacia_fence spruce_door birch_door jungle_door acacia_door dark_oak_door end_rod "
              "chorus_plant chorus_flower purpur_block purpur_pillar purpur_stairs purpur_slab purpur_slab "
              "end_stone_bricks beetroots "
    /* 208 */ "dirt_path end_gateway repeating_command_block chain_command_block frosted_ice magma_block "
              "nether_wart_block red_nether_bricks bone_block structure_void observer white_shulker_box "
              "orange_shulker_box magenta_shulker_box light_blue_shulker_box yellow_shulker_box "
    /* 224 */ "lime_shulker_box pink_shulker_box gray_shulker_box light_gray_shulker_box cyan_shulker_box "
              "purple_shulker_box blue_shulker_box brown_shulker_box green_shulker_box red_shulker_box "
              "black_shulker_box white_glazed_terracotta orange_glazed_terracotta "
              "magenta_glazed_terracotta light_blue_glazed_terracotta yellow_glazed_terracotta "
    /* 240 */ "lime_glazed_terracotta pink_glazed_terracotta gray_glazed_terracotta "
              "light_gray_glazed_terracotta cyan_glazed_terracotta purple_glazed_terracotta "
              "blue_glazed_terracotta brown_glazed_terracotta green_glazed_terracotta "
              "red_glazed_terracotta black_glazed_terracotta *_concrete *_concrete_powder - - "
              "structure_block ";
constexpr std::string_view kColours =
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown "
    "green red black ";
constexpr std::string_view kBiomes =
    "ocean plains desert windswept_hills forest taiga swamp river nether_wastes the_end "
    "frozen_ocean frozen_river snowy_plains snowy_plains mushroom_fields mushroom_fields beach "
    "desert forest taiga windswept_hills jungle jungle sparse_jungle deep_ocean stony_shore "
    "snowy_beach birch_forest birch_forest dark_forest snowy_taiga snowy_taiga "
    "old_growth_pine_taiga old_growth_pine_taiga windswept_forest savanna savanna_plateau "
    "badlands wooded_badlands badlands small_end_islands end_midlands end_highlands end_barrens "
    "warm_ocean lukewarm_ocean cold_ocean warm_ocean deep_lukewarm_ocean deep_cold_ocean "
    "deep_frozen_ocean ";
constexpr int kFirstRareBiome = 127;
constexpr std::string_view kRareBiomes =
    "the_void - sunflower_plains desert windswept_gravelly_hills flower_forest taiga swamp - - - "
    "- - ice_spikes - - - - - - - - jungle - sparse_jungle - - - old_growth_birch_forest "
    "old_growth_birch_forest dark_forest snowy_taiga - old_growth_spruce_taiga "
    "old_growth_spruce_taiga windswept_gravelly_hills windswept_savanna windswept_savanna "
    "eroded_badlands wooded_badlands badlands bamboo_jungle bamboo_jungle soul_sand_valley "
    "crimson_forest warped_forest basalt_deltas dripstone_caves lush_caves ";
// clang-format on

struct Rename {
  int since;
  std::string_view from;
  std::string_view to;
};
// Newest first.
constexpr std::array kRenames{
    Rename{4541, "minecraft:chain", "minecraft:iron_chain"},
    Rename{3692, "minecraft:grass", "minecraft:short_grass"},
    Rename{2680, "minecraft:grass_path", "minecraft:dirt_path"},
    Rename{1802, "minecraft:sign", "minecraft:oak_sign"},
    Rename{1802, "minecraft:wall_sign", "minecraft:oak_wall_sign"},
    Rename{1802, "minecraft:stone_slab", "minecraft:smooth_stone_slab"},
    Rename{1510, "minecraft:portal", "minecraft:nether_portal"},
    Rename{1510, "minecraft:mob_spawner", "minecraft:spawner"},
    Rename{1510, "minecraft:oak_bark", "minecraft:oak_wood"},
    Rename{1510, "minecraft:spruce_bark", "minecraft:spruce_wood"},
    Rename{1510, "minecraft:birch_bark", "minecraft:birch_wood"},
    Rename{1510, "minecraft:jungle_bark", "minecraft:jungle_wood"},
    Rename{1510, "minecraft:acacia_bark", "minecraft:acacia_wood"},
    Rename{1510, "minecraft:dark_oak_bark", "minecraft:dark_oak_wood"},
};

/// Entry `index` of a list, or "-".
std::string_view entry(std::string_view list, char separator, int index) {
  for (; index > 0 && !list.empty(); --index) {
    list.remove_prefix(std::min(list.find(separator), list.size() - 1) + 1);
  }
  return index < 0 || list.empty() ? "-" : list.substr(0, list.find(separator));
}

std::string named(std::string_view name, int id) {
  return name == "-" ? fmt::format("legacy:{}", id) : fmt::format("minecraft:{}", name);
}
}  // namespace

std::string legacyBlockName(int id, int data) {
  static const std::vector<std::string_view> kById = splitWords(kBlocks);
  const std::string_view kinds =
      id >= 0 && id < std::ssize(kById) ? kById[static_cast<std::size_t>(id)] : "-";
  if (kinds.starts_with('*')) {
    return fmt::format("minecraft:{}{}", entry(kColours, ' ', data & 15), kinds.substr(1));
  }
  // The bits above those that choose the kind hold such things as a log's axis.
  const auto count = static_cast<unsigned>(std::ranges::count(kinds, '|') + 1);
  const unsigned kind = static_cast<unsigned>(data) % std::bit_ceil(count);
  return named(entry(kinds, '|', kind < count ? static_cast<int>(kind) : 0), id);
}

std::string legacyBiomeName(int id) {
  return named(id < kFirstRareBiome ? entry(kBiomes, ' ', id) : entry(kRareBiomes, ' ', id - kFirstRareBiome),
               id);
}

std::string_view modernBlockName(std::string_view name, int dataVersion) {
  for (const Rename& rename : kRenames) {
    if (dataVersion >= rename.since) break;
    if (name == rename.from) return rename.to;
  }
  return name;
}

std::string_view storedBlockName(std::string_view name, int dataVersion) {
  for (const Rename& rename : kRenames) {
    if (dataVersion < rename.since && name == rename.to) return rename.from;
  }
  return name;
}
}  // namespace seam
