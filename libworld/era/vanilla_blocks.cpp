#include "libworld/era/vanilla_blocks.h"

#include <map>

#include "libsurvey/block_state.h"
#include "libworld/era/exists.h"
#include "libworld/era/numeric_blocks.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
struct BlocksAdded {
  int version;
  std::string_view names;
};

// Blocks with a numeric id are not repeated here. Braces multiply out as in a shell, and may hold the name of
// one of the lists below. A name that two releases give belongs to the earlier.
constexpr BlocksAdded kBlocksAdded[] = {
    {kRelease1_13,
     "{cave,void}_air blue_ice bubble_column carved_pumpkin conduit dried_kelp_block kelp{,_plant} "
     "{,tall_}seagrass sea_pickle turtle_egg shulker_box attached_{melon,pumpkin}_stem "
     "{COLOUR}_{bed,banner,wall_banner} {OLD_WOOD}_{button,pressure_plate,trapdoor} "
     "stripped_{OLD_WOOD}_{log,wood} {prismarine,prismarine_brick,dark_prismarine}_{slab,stairs} "
     "{,dead_}{CORAL}_coral_{block,fan,wall_fan} {CORAL}_coral wither_skeleton_{,wall_}skull "
     "{zombie,player,creeper,dragon}_{,wall_}head potted_{OLD_WOOD}_sapling "
     "potted_{fern,dandelion,poppy,blue_orchid,allium,azure_bluet,oxeye_daisy,dead_bush,cactus} "
     "potted_{red,orange,white,pink}_tulip potted_{red,brown}_mushroom"},
    {kRelease1_13_1, "dead_{CORAL}_coral"},
    {kRelease1_14,
     "{,potted_}{cornflower,wither_rose,lily_of_the_valley,bamboo} bamboo_sapling barrel bell blast_furnace "
     "campfire {cartography,fletching,smithing}_table composter grindstone jigsaw lantern lectern loom "
     "scaffolding smoker stonecutter sweet_berry_bush {OLD_WOOD}_{,wall_}sign cut_{,red_}sandstone_slab "
     "{,polished_}{granite,diorite,andesite}_{slab,stairs} {granite,diorite,andesite}_wall "
     "{stone,smooth_sandstone,smooth_red_sandstone,smooth_quartz}_{slab,stairs} "
     "{mossy_stone_brick,mossy_cobblestone,end_stone_brick,red_nether_brick}_{CUTS} "
     "{brick,prismarine,sandstone,red_sandstone,stone_brick,nether_brick}_wall"},
    {kRelease1_15, "bee_nest beehive honey_block honeycomb_block"},
    {kRelease1_16,
     "ancient_debris {,polished_}basalt {,polished_,gilded_,chiseled_polished_}blackstone iron_chain "
     "{blackstone,polished_blackstone,polished_blackstone_brick}_{CUTS} "
     "{,cracked_}polished_blackstone_bricks "
     "polished_blackstone_{button,pressure_plate} {chiseled,cracked}_nether_bricks crying_obsidian lodestone "
     "nether_{gold_ore,sprouts} netherite_block quartz_bricks respawn_anchor shroomlight target "
     "soul_{campfire,fire,lantern,soil,torch,wall_torch} {twisting,weeping}_vines{,_plant} warped_wart_block "
     "{crimson,warped}_{JOINERY} {crimson,warped}_nylium {,stripped_}{crimson,warped}_{stem,hyphae} "
     "{,potted_}{crimson,warped}_{fungus,roots}"},
    {kRelease1_17,
     "amethyst_{block,cluster} budding_amethyst {small,medium,large}_amethyst_bud "
     "{,flowering_}azalea{,_leaves} "
     "potted_{,flowering_}azalea_bush big_dripleaf{,_stem} small_dripleaf calcite candle{,_cake} "
     "{COLOUR}_candle{,_cake} cave_vines{,_plant} {,cobbled_,polished_,chiseled_,infested_}deepslate "
     "{,cracked_}deepslate_{bricks,tiles} {cobbled,polished}_deepslate_{CUTS} deepslate_{brick,tile}_{CUTS} "
     "deepslate_{coal,copper,diamond,emerald,gold,iron,lapis,redstone}_ore copper_ore {,waxed_}copper_block "
     "{,waxed_}{exposed,weathered,oxidized}_copper {,waxed_}{PATINA}cut_copper{,_slab,_stairs} "
     "dripstone_block pointed_dripstone glow_lichen hanging_roots {water,lava,powder_snow}_cauldron light "
     "lightning_rod moss_{block,carpet} powder_snow raw_{copper,gold,iron}_block rooted_dirt sculk_sensor "
     "smooth_basalt spore_blossom tinted_glass tuff"},
    {kRelease1_19,
     "frogspawn {ochre,verdant,pearlescent}_froglight mangrove_{JOINERY} {,stripped_}mangrove_{log,wood} "
     "mangrove_leaves {,muddy_}mangrove_roots {,potted_}mangrove_propagule {,packed_}mud mud_bricks "
     "mud_brick_{CUTS} reinforced_deepslate sculk{,_catalyst,_shrieker,_vein}"},
    {kRelease1_20,
     "{bamboo,cherry}_{JOINERY} {,stripped_}bamboo_block bamboo_mosaic{,_slab,_stairs} cherry_leaves "
     "{,stripped_}cherry_{log,wood} {,potted_}cherry_sapling {OLD_WOOD}_{,wall_}hanging_sign "
     "{crimson,warped,mangrove,bamboo,cherry}_{,wall_}hanging_sign calibrated_sculk_sensor "
     "chiseled_bookshelf "
     "decorated_pot piglin_{,wall_}head pink_petals pitcher_{crop,plant} sniffer_egg "
     "suspicious_{gravel,sand} "
     "{,potted_}torchflower torchflower_crop"},
    {kRelease1_21,
     "{,waxed_}{PATINA}chiseled_copper {,waxed_}{PATINA}copper_{bulb,door,grate,trapdoor} crafter heavy_core "
     "trial_spawner vault {polished,chiseled}_tuff {,chiseled_}tuff_bricks "
     "{tuff,polished_tuff,tuff_brick}_{CUTS}"},
    {kRelease1_21_4,
     "pale_oak_{JOINERY} pale_oak_{leaves,hanging_sign,wall_hanging_sign} {,stripped_}pale_oak_{log,wood} "
     "{,potted_}{pale_oak_sapling,open_eyeblossom,closed_eyeblossom} "
     "pale_{hanging_moss,moss_block,moss_carpet} "
     "creaking_heart resin_{block,clump} {,chiseled_}resin_bricks resin_brick_{CUTS}"},
    {kRelease1_21_5,
     "{,firefly_}bush cactus_flower leaf_litter {short,tall}_dry_grass test_{,instance_}block wildflowers"},
    {kRelease1_21_6, "dried_ghast"},
    {kRelease1_21_9,
     "{,waxed_}{PATINA}copper_{bars,chain,chest,golem_statue,lantern} {,waxed_}{PATINA}lightning_rod "
     "copper_{,wall_}torch {OLD_WOOD}_shelf {crimson,warped,mangrove,bamboo,cherry,pale_oak}_shelf"},
    {kRelease26_1, "{,potted_}golden_dandelion"},
    // Of these two releases, only the blocks whose properties follow from their shape.
    {kRelease26_2,
     "{,polished_,chiseled_}{sulfur,cinnabar} {sulfur,cinnabar}_bricks {,polished_}{sulfur,cinnabar}_{CUTS} "
     "{sulfur,cinnabar}_brick_{CUTS}"},
    {kRelease26_3,
     "poplar_{JOINERY} poplar_{shelf,hanging_sign,wall_hanging_sign} {,stripped_}poplar_{log,wood} "
     "{,potted_}poplar_sapling {red,orange,yellow}_poplar_leaves"},
};

std::string_view choicesOf(std::string_view braced) {
  static const std::map<std::string_view, std::string_view> kLists{
      {"COLOUR",
       "white,orange,magenta,light_blue,yellow,lime,pink,gray,light_gray,cyan,purple,blue,brown,green,red,"
       "black"},
      {"CORAL", "tube,brain,bubble,fire,horn"},
      {"CUTS", "slab,stairs,wall"},
      {"JOINERY", "planks,slab,stairs,fence,fence_gate,door,trapdoor,button,pressure_plate,sign,wall_sign"},
      {"OLD_WOOD", "oak,spruce,birch,jungle,acacia,dark_oak"},
      {"PATINA", ",exposed_,weathered_,oxidized_"}};
  const auto found = kLists.find(braced);
  return found == kLists.end() ? braced : found->second;
}

using FirstVersions = std::map<std::string, int, std::less<>>;

void multiplyOut(const std::string& done, std::string_view rest, int version, FirstVersions& versions) {
  const std::size_t open = rest.find('{');
  if (open == std::string_view::npos) {
    versions.emplace(done + std::string(rest), version);
    return;
  }
  const std::size_t close = rest.find('}');
  for (const std::string_view choice : splitWords(choicesOf(rest.substr(open + 1, close - open - 1)), ','))
    multiplyOut(std::string(done).append(rest.substr(0, open)).append(choice), rest.substr(close + 1),
                version, versions);
}

const FirstVersions& firstVersions() {
  static const FirstVersions kVersions = [] {
    FirstVersions versions;
    for (const BlocksAdded& added : kBlocksAdded) {
      for (const std::string_view pattern : splitWords(added.names))
        multiplyOut(std::string(kVanilla), pattern, added.version, versions);
    }
    return versions;
  }();
  return kVersions;
}
}  // namespace

std::optional<int> firstVersionOfBlock(std::string_view name) {
  if (const std::optional<int> numbered = firstVersionWithId(name)) return numbered;
  const auto found = firstVersions().find(name);
  return found == firstVersions().end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> vanillaBlockNames() {
  std::vector<std::string> names = namesWithIds();
  for (const auto& [name, version] : firstVersions()) {
    if (!firstVersionWithId(name)) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

bool blockExists(std::string_view state, int dataVersion) {
  const std::string name = BlockState::parse(state).name;
  if (!isVanilla(name)) return dataVersion >= kFirstWithPalettes;
  const std::optional<int> first = firstVersionOfBlock(name);
  return first && *first <= dataVersion;
}
}  // namespace seam
