#include "libworld/survey/recipes.h"

#include <array>
#include <bit>

#include "libsurvey/block_class.h"
#include "libsurvey/word_list.h"

namespace seam {
namespace {
struct Row {
  std::string_view name;
  WordList telltales;  // endings of block names, as are the others
  WordList others;
};

/// In the order of Recipe's bits.
const std::array<Row, 10>& rows() {
  static const std::array<Row, 10> kRows{{
      // Mineshafts often run through these.
      {"minecraft:dungeon", WordList("spawner"),
       WordList("chest cobblestone oak_planks oak_fence rail torch chain")},
      {"minecraft:mineshaft", WordList("oak_fence rail chain"), WordList("oak_planks torch spawner chest")},
      {"minecraft:stronghold", WordList("cracked_stone_bricks infested_stone_bricks end_portal_frame"),
       WordList(
           "stone_bricks stone_brick_slab stone_brick_stairs cobblestone cobblestone_stairs iron_bars "
           "iron_door oak_door oak_planks oak_fence stone_button stone_slab bookshelf ladder torch chest "
           "spawner end_portal")},
      // A villager nearby is this one's telltale.
      {"minecraft:village", WordList(""),
       WordList(
           "planks cobblestone stairs fence door glass_pane torch ladder bookshelf crafting_table furnace "
           "chest iron_bars stone_slab sandstone_slab cut_sandstone oak_pressure_plate black_wool "
           "farmland wheat carrots potatoes beetroots dirt_path")},
      {"minecraft:desert_pyramid", WordList("chiseled_sandstone"),
       WordList(
           "cut_sandstone sandstone_stairs sandstone_slab orange_wool blue_wool blue_terracotta tnt chest "
           "stone_pressure_plate")},
      {"minecraft:jungle_pyramid", WordList("tripwire_hook"),
       WordList("cobblestone cobblestone_stairs chiseled_stone_bricks tripwire redstone_wire repeater lever "
                "sticky_piston dispenser chest")},
      {"minecraft:swamp_hut", WordList("cauldron"),
       WordList("spruce_planks spruce_stairs oak_fence crafting_table flower_pot potted_red_mushroom")},
      {"minecraft:monument", WordList("dark_prismarine"),
       WordList("prismarine prismarine_bricks sea_lantern gold_block wet_sponge")},
      {"minecraft:desert_well", WordList("sandstone_slab"), WordList("")},
      {"minecraft:boulder", WordList("mossy_cobblestone"), WordList("")},
  }};
  return kRows;
}
}  // namespace

Ingredients ingredientsOf(std::string_view blockName) {
  const std::string_view name = withoutNamespace(blockName);
  Ingredients found{.fits = {}};
  for (unsigned bit = 1; const Row& row : rows()) {
    const auto recipe = static_cast<Recipe>(bit);
    if (row.telltales.hasEndOf(name)) found.tells.set(recipe);
    if (found.tells.has(recipe) || row.others.hasEndOf(name)) found.fits.set(recipe);
    bit <<= 1;
  }
  return found;
}

std::string_view nameOf(Recipe recipe) {
  return rows()[static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(recipe)))].name;
}
}  // namespace seam
