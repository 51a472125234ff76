#include "libworld/era/stand_ins.h"

#include <array>

#include "libsurvey/block_class.h"
#include "libworld/era/exists.h"
#include "libworld/era/vanilla_blocks.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
struct Likeness {
  std::string_view blocks;
  std::string_view older;
};

// Tried first: a word is swapped for one of an older material, if that makes the name of a block.
// clang-format off
constexpr Likeness kOlderWords[] = {
    {"stripped_", ""}, {"waxed_", ""}, {"infested_", ""}, {"soul_", ""}, {"wall_hanging_", "wall_"},
    {"hanging_sign", "sign"}, {"flowering_azalea_leaves", "jungle_leaves"}, {"azalea_leaves", "oak_leaves"},
    {"poplar", "birch"}, {"pale_oak", "birch"}, {"cherry", "birch"}, {"mangrove", "jungle"}, {"bamboo_mosaic", "jungle"},
    {"bamboo_", "jungle_"}, {"crimson", "dark_oak"}, {"warped", "dark_oak"}, {"dark_oak", "spruce"}, {"acacia", "oak"},
    {"spruce", "oak"}, {"birch", "oak"}, {"jungle", "oak"}, {"_wood", "_log"}, {"_concrete", "_terracotta"},
    {"_glazed", ""}, {"deepslate_brick", "stone_brick"}, {"deepslate_tile", "stone_brick"}, {"deepslate_", ""},
    {"tuff_brick", "stone_brick"}, {"tuff", "andesite"}, {"mud_brick", "brick"}, {"resin_brick", "brick"},
    {"red_nether", "nether"}, {"polished_blackstone_brick", "nether_brick"}, {"mossy_", ""},
    {"polished_", ""}, {"smooth_sand", "sand"}, {"smooth_quartz_", "quartz_"}, {"smooth_red", "red"}, {"cut_", ""},
    {"chiseled_", ""}, {"cracked_", ""}, {"raw_", ""}, {"suspicious_", ""}, {"attached_", ""}, {"red_sand", "sand"},
    {"copper_block", "orange_terracotta"}, {"copper_", "iron_"},
};

// Then the first row that fits. Following the rows always ends at a block of 1.2.
constexpr Likeness kOlderBlocks[] = {
    {"cave_air void_air light barrier structure_void spore_blossom hanging_roots frogspawn leaf_litter cactus_flower "
     "pointed_dripstone *_bud amethyst_cluster sculk_vein resin_clump pale_hanging_moss weeping_vines* *_egg cocoa "
     "tripwire* dried_ghast *_statue", "air"},
    {"bubble_column kelp* *seagrass *_coral *_coral_fan *_coral_wall_fan", "air"},  // or the water they stood in
    {"potted_* decorated_pot", "flower_pot"},
    {"glow_lichen", "vine"},
    {"moss_block pale_moss_block *_nylium", "grass_block"},
    {"moss_carpet pale_moss_carpet", "green_carpet"},
    {"*_carpet flower_pot skeleton_* white_banner white_wall_banner", "air"},
    {"*_wall_banner", "white_wall_banner"},
    {"*_banner", "white_banner"},
    {"*_wall_head *_wall_skull", "skeleton_wall_skull"},
    {"*_head *_skull", "skeleton_skull"},
    {"rooted_dirt mud packed_mud muddy_mangrove_roots dirt_path soul_soil", "coarse_dirt"},
    {"coarse_dirt podzol", "dirt"},
    {"mangrove_roots azalea flowering_azalea *_leaves", "oak_leaves"},
    {"*_propagule *_sapling", "oak_sapling"},
    {"!*dripleaf_stem *_stem *_hyphae *bamboo_block creaking_heart bee_nest", "oak_log"},
    {"bamboo twisting_vines* *_rod scaffolding chorus_*", "oak_fence"},
    {"*dripleaf *dripleaf_stem *bush *_roots *_sprouts", "fern"},
    {"*_dry_grass", "dead_bush"},
    {"pitcher_plant", "large_fern"},
    {"large_fern", "fern"},
    {"tall_grass", "short_grass"},
    {"cornflower", "blue_orchid"},
    {"lily_of_the_valley *eyeblossom", "azure_bluet"},
    {"pink_petals", "pink_tulip"},
    {"wildflowers torchflower golden_dandelion sunflower azure_bluet oxeye_daisy", "dandelion"},
    {"*_tulip allium blue_orchid lilac peony wither_rose", "poppy"},
    {"*_fungus", "red_mushroom"},
    {"*_crop beetroots carrots potatoes", "wheat"},
    {"*_froglight conduit beacon", "sea_lantern"},
    {"sea_lantern shroomlight magma_block *_bulb respawn_anchor", "glowstone"},
    {"*wall_torch", "wall_torch"},
    {"*lantern *torch *candle *campfire sea_pickle", "torch"},
    {"cave_vines*", "oak_leaves"},
    {"*candle_cake", "cake"},
    {"*cauldron composter hopper", "cauldron"},
    {"barrel *chest *shulker_box", "chest"},
    {"smoker blast_furnace", "furnace"},
    {"dropper crafter", "dispenser"},
    {"*_table loom lectern", "crafting_table"},
    {"*_shelf", "bookshelf"},
    {"carved_pumpkin", "pumpkin"},
    {"*_bed", "red_bed"},
    {"*_pane", "glass_pane"},
    {"*glass honey_block slime_block", "glass"},
    {"*_bars *_grate *chain", "iron_bars"},
    {"*rail", "rail"},
    {"*ice", "ice"},
    {"powder_snow", "snow_block"},
    {"*_powder", "sand"},
    {"oak_slab", "petrified_oak_slab"},
    {"cobblestone_wall", "oak_fence"},
    {"*_wall", "cobblestone_wall"},
    {"*_fence", "oak_fence"},
    {"*_fence_gate", "oak_fence_gate"},
    {"*trapdoor", "oak_trapdoor"},
    {"*_door", "oak_door"},
    {"*_button", "stone_button"},
    {"*_pressure_plate", "stone_pressure_plate"},
    {"*brick_stairs *quartz_stairs *purpur_stairs", "stone_brick_stairs"},
    {"*_stairs", "cobblestone_stairs"},
    {"*brick_slab", "stone_brick_slab"},
    {"stone_slab *quartz_slab", "smooth_stone_slab"},
    {"*_slab", "cobblestone_slab"},
    {"calcite", "diorite"},
    {"dripstone_block cinnabar", "granite"},
    {"sulfur", "sandstone"},
    {"cobbled_* *blackstone", "cobblestone"},
    {"crying_obsidian netherite_block coal_block", "obsidian"},
    {"*oxidized_copper *weathered_copper *_coral_block", "prismarine"},
    {"*_copper honeycomb_block resin_block", "orange_terracotta"},
    {"*terracotta", "clay"},
    {"hay_block target", "yellow_wool"},
    {"beehive", "oak_planks"},
    {"*_bricks *_tiles *prismarine quartz_* smooth_quartz purpur_*", "stone_bricks"},
};
// clang-format on

bool hasValue(const BlockState& state, const char* key, std::string_view value) {
  const auto found = state.properties.find(key);
  return found != state.properties.end() && found->second == value;
}

std::string olderName(const BlockState& state) {
  const std::string_view name = withoutNamespace(state.name);
  if (name.ends_with("lantern") && hasValue(state, "hanging", "true")) return "glowstone";
  for (const auto& [word, older] : kOlderWords) {
    const std::size_t at = name.find(word);
    if (at == std::string_view::npos) continue;
    std::string swapped = std::string(name).replace(at, word.size(), older);
    if (firstVersionOfBlock(std::string(kVanilla) + swapped)) return swapped;
  }
  for (const auto& [blocks, older] : kOlderBlocks) {
    if (fitsPatterns(name, blocks)) return std::string(older);
  }
  const BlockKind kind = classifyBlock(name).kind;
  return kind == BlockKind::Plant ? "short_grass" : kind == BlockKind::Small ? "air" : "stone";
}

/// A vine needs a side to hang on, and a short plant has no upper half.
bool isBaseless(const BlockState& state) {
  const std::string_view name = withoutNamespace(state.name);
  if (name == "vine")
    return std::ranges::none_of(std::array{"north", "east", "south", "west"},
                                [&](const char* side) { return hasValue(state, side, "true"); });
  return hasValue(state, "half", "upper") && !fitsPatterns(name, "*_door large_fern");
}
}  // namespace

BlockState standInFor(BlockState state, int dataVersion) {
  if (blockExists(state.name, dataVersion)) return state;
  const BlockClass original = classifyBlock(state.name);
  const bool wetByDefault = fitsPatterns(withoutNamespace(state.name), "*_coral *_fan sea_pickle");
  const bool wet = original.aquatic || original.kind == BlockKind::Water ||
                   hasValue(state, "waterlogged", "true") ||
                   (wetByDefault && !hasValue(state, "waterlogged", "false"));
  while (!blockExists(state.name, dataVersion)) state.name = std::string(kVanilla) + olderName(state);
  if (isBaseless(state)) state = {"minecraft:air", {}};
  const BlockKind kind = classifyBlock(state.name).kind;
  // Air or a flower in place of a water plant would leave a hole in the water.
  if (wet && (kind == BlockKind::Air || kind == BlockKind::Plant || kind == BlockKind::Small))
    return {"minecraft:water", {}};
  if (kind == BlockKind::Leaves && original.kind != BlockKind::Leaves)
    state.properties["persistent"] = "true";
  return state;
}
}  // namespace seam
