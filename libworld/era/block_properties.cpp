#include "libworld/era/block_properties.h"

#include <charconv>
#include <limits>

#include "libsurvey/block_class.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
// A block has the properties of every row that fits it. "key" alone is a flag that is false by default, and
// "key=a|b" lists the values with the default first; "1..4" stands for a run of numbers.
struct PropertyRow {
  std::string_view blocks;
  std::string_view properties;
  int since = 0;
  int until = std::numeric_limits<int>::max();
};
// clang-format off
constexpr PropertyRow kPropertyRows[] = {
    {"*_stairs *_slab *_wall *_fence *_bars *_pane *trapdoor *_sign *_shelf *chest *chain *_grate *_statue *lightning_rod "
     "*candle *_bud *_cluster *dripleaf *dripleaf_stem *campfire *sculk_sensor sculk_shrieker sculk_vein glow_lichen "
     "resin_clump ladder scaffolding light hanging_roots mangrove_roots mangrove_propagule pointed_dripstone "
     "decorated_pot dried_ghast heavy_core", "waterlogged"},
    {"*_coral_fan *_coral_wall_fan sea_pickle", "waterlogged=true|false"},
    {"*_coral conduit", "waterlogged=true|false", kRelease1_13_1},
    {"!sea_lantern !jack_o_lantern *lantern", "waterlogged", kRelease1_16_2},
    {"*rail", "waterlogged", kRelease1_17},
    {"*_leaves", "waterlogged", kRelease1_19},
    {"barrier", "waterlogged", kRelease1_20_2},
    {"*_stairs *door *_fence_gate *_bed *_button *wall_torch *_wall_sign *_wall_hanging_sign *_wall_banner *_wall_fan "
     "*_wall_head *_wall_skull *_glazed_terracotta *_shelf *chest *anvil *furnace *campfire *_statue *dripleaf "
     "*dripleaf_stem attached_* bee_nest beehive bell calibrated_sculk_sensor carved_pumpkin chiseled_bookshelf cocoa "
     "comparator decorated_pot dried_ghast end_portal_frame grindstone jack_o_lantern ladder leaf_litter lectern lever "
     "loom pink_petals repeater smoker stonecutter tripwire_hook vault wildflowers", "facing=north|east|south|west"},
    {"*piston piston_head *command_block barrel dispenser dropper", "facing=north|east|south|west|up|down"},
    {"*_rod *shulker_box *_bud *_cluster", "facing=up|north|east|south|west|down"},
    {"observer", "facing=south|north|east|west|up|down"},
    {"hopper", "facing=down|north|east|south|west enabled=true|false"},
    {"*_log *_wood *_hyphae *crimson_stem *warped_stem *_pillar *_froglight *bamboo_block basalt polished_basalt "
     "bone_block creaking_heart deepslate infested_deepslate hay_block muddy_mangrove_roots", "axis=y|x|z"},
    {"*chain", "axis=y|x|z", kRelease1_16_2},
    {"nether_portal", "axis=x|z"},
    {"!light_weighted* !heavy_weighted* *_pressure_plate *door *_fence_gate *_button *_rail *_shelf *_bulb *lightning_rod "
     "comparator lectern lever note_block observer repeater tripwire tripwire_hook", "powered"},
    {"bell", "powered", kRelease1_15},
    {"!piston_head *_head *_skull", "powered", kRelease1_20_2},
    {"*_weighted_pressure_plate *sculk_sensor daylight_detector redstone_wire target", "power=0..15"},
    {"*candle *candle_cake *furnace *redstone_ore *_bulb redstone_lamp smoker", "lit"},
    {"*campfire redstone_torch redstone_wall_torch", "lit=true|false"},
    {"*_fence *_bars *_pane chorus_plant fire glow_lichen resin_clump sculk_vein tripwire vine", "north east south west"},
    {"chorus_plant fire glow_lichen resin_clump sculk_vein vine", "up"},
    {"chorus_plant glow_lichen resin_clump sculk_vein", "down"},
    {"*_mushroom_block mushroom_stem",
     "north=true|false east=true|false south=true|false west=true|false up=true|false down=true|false"},
    {"*_wall", "up=true|false"},
    {"*_wall", "north east south west", 0, kFirstWithTallWalls},
    {"*_wall pale_moss_carpet", "north=none|low|tall east=none|low|tall south=none|low|tall west=none|low|tall",
     kFirstWithTallWalls},
    {"redstone_wire", "north=none|side|up east=none|side|up south=none|side|up west=none|side|up"},
    {"!*_wall_sign !*_wall_hanging_sign !*_wall_banner !*_wall_head !*_wall_skull !piston_head *_sign *_banner *_head "
     "*_skull", "rotation=0..15"},
    {"!*_wall_hanging_sign *_hanging_sign tripwire tripwire_hook", "attached"},
    {"*_door large_fern lilac peony pitcher_crop pitcher_plant rose_bush small_dripleaf sunflower tall_grass "
     "tall_seagrass", "half=lower|upper"},
    {"*_stairs *trapdoor", "half=bottom|top"},
    {"*_stairs", "shape=straight|inner_left|inner_right|outer_left|outer_right"},
    {"*_slab", "type=bottom|top|double"},
    {"*door *_fence_gate barrel", "open"},
    {"*_door", "hinge=left|right"},
    {"*_fence_gate", "in_wall"},
    {"*_leaves", "distance=7|1..6 persistent"},
    {"!potted_* !bamboo_sapling *_sapling bamboo mangrove_propagule", "stage=0|1"},
    {"!sea_lantern !jack_o_lantern *lantern mangrove_propagule", "hanging"},
    {"*_button grindstone lever", "face=wall|floor|ceiling"},
    {"!ender_chest *chest", "type=single|left|right"},
    {"grass_block mycelium podzol", "snowy"},
    {"water lava", "level=0..15"},
    {"bamboo torchflower_crop", "age=0|1"},
    {"cocoa", "age=0..2"},
    {"beetroots frosted_ice nether_wart sweet_berry_bush", "age=0..3"},
    {"mangrove_propagule pitcher_crop", "age=0..4"},
    {"chorus_flower", "age=0..5"},
    {"carrots melon_stem potatoes pumpkin_stem wheat", "age=0..7"},
    {"cactus fire sugar_cane", "age=0..15"},
    {"*_vines kelp", "age=0..25"},
    {"cave_vines*", "berries"},
    {"*rail", "shape=north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south"},
    {"rail", "shape=north_south|south_east|south_west|north_west|north_east"},
    {"*_bed", "occupied part=foot|head"},
    {"*_shelf", "side_chain=unconnected|left|center|right"},
    {"*_statue", "copper_golem_pose=standing|sitting|running|star"},
    {"*campfire", "signal_fire"},
    {"*candle", "candles=1..4"},
    {"*command_block", "conditional"},
    {"*sculk_sensor", "sculk_sensor_phase=inactive|active|cooldown"},
    {"bamboo", "leaves=none|small|large"},
    {"bee_nest beehive", "honey_level=0..5"},
    {"bell", "attachment=floor|ceiling|single_wall|double_wall"},
    {"big_dripleaf", "tilt=none|unstable|partial|full"},
    {"brewing_stand", "has_bottle_0 has_bottle_1 has_bottle_2"},
    {"bubble_column", "drag=true|false"},
    {"cake", "bites=0..6"},
    {"cauldron", "level=0..3", 0, kRelease1_17},
    {"water_cauldron powder_snow_cauldron", "level=1..3"},
    {"chiseled_bookshelf", "slot_0_occupied slot_1_occupied slot_2_occupied slot_3_occupied slot_4_occupied slot_5_occupied"},
    {"comparator", "mode=compare|subtract"},
    {"composter", "level=0..8"},
    {"crafter", "crafting"},
    {"crafter dispenser dropper", "triggered"},
    {"crafter jigsaw", "orientation=north_up|east_up|south_up|west_up|down_north|down_east|down_south|down_west|up_north|"
                       "up_east|up_south|up_west", kRelease1_16},
    {"jigsaw", "facing=up|north|east|south|west|down", 0, kRelease1_16},
    {"creaking_heart", "natural"},
    {"creaking_heart", "active", 0, kRelease1_21_5},
    {"creaking_heart", "creaking_heart_state=uprooted|dormant|awake", kRelease1_21_5},
    {"daylight_detector", "inverted"},
    {"decorated_pot", "cracked"},
    {"dried_ghast", "hydration=0..3"},
    {"end_portal_frame", "eye"},
    {"farmland", "moisture=0..7"},
    {"jukebox", "has_record"},
    {"leaf_litter", "segment_amount=1..4"},
    {"lectern", "has_book"},
    {"light", "level=15|0..14"},
    {"moving_piston piston_head", "type=normal|sticky"},
    {"note_block", "note=0..24 instrument=harp|basedrum|snare|hat|bass|flute|bell|guitar|chime|xylophone"},
    {"note_block", "instrument=harp|iron_xylophone|cow_bell|didgeridoo|bit|banjo|pling", kRelease1_14},
    {"pale_hanging_moss", "tip=true|false"},
    {"pale_moss_carpet", "bottom=true|false"},
    {"pink_petals wildflowers", "flower_amount=1..4"},
    {"piston sticky_piston", "extended"},
    {"piston_head", "short"},
    {"pointed_dripstone", "thickness=tip|tip_merge|frustum|middle|base vertical_direction=up|down"},
    {"repeater", "delay=1..4 locked"},
    {"respawn_anchor", "charges=0..4"},
    {"scaffolding", "bottom distance=7|0..6"},
    {"sculk_catalyst", "bloom"},
    {"sculk_shrieker", "can_summon shrieking"},
    {"sea_pickle", "pickles=1..4"},
    {"sniffer_egg turtle_egg", "hatch=0..2"},
    {"snow", "layers=1..8"},
    {"structure_block", "mode=load|save|corner|data"},
    {"suspicious_*", "dusted=0..3"},
    {"test_block", "mode=start|log|fail|accept"},
    {"tnt", "unstable", kRelease1_13_1},
    {"trial_spawner vault", "ominous"},
    {"trial_spawner", "trial_spawner_state=inactive|waiting_for_players|active|waiting_for_reward_ejection|"
                      "ejecting_reward|cooldown"},
    {"tripwire", "disarmed"},
    {"turtle_egg", "eggs=1..4"},
    {"vault", "vault_state=inactive|active|unlocking|ejecting"},
};
// clang-format on

bool allowsValue(std::string_view choice, std::string_view value) {
  const std::size_t dots = choice.find("..");
  if (dots == std::string_view::npos) return choice == value;
  int number = choice[0] - '0';
  int last = 0;
  std::from_chars(choice.data() + dots + 2, choice.data() + choice.size(), last);
  while (number <= last && std::to_string(number) != value) ++number;
  return number <= last;
}

/// The value in the words of a version on the other side of 1.16, when walls gained two heights.
std::string_view otherWallValue(std::string_view value) {
  return value == "true" ? "low" : value == "low" || value == "tall" ? "true" : value;
}

void addProperty(std::string_view property, const BlockState& given, BlockState& state) {
  const std::size_t equals = property.find('=');
  const std::string key(property.substr(0, equals));
  const auto choices =
      splitWords(equals == std::string_view::npos ? "false|true" : property.substr(equals + 1), '|');
  state.properties.emplace(key, choices[0].substr(0, choices[0].find('.')));
  const auto found = given.properties.find(key);
  if (found == given.properties.end()) return;
  for (const std::string_view choice : choices) {
    if (allowsValue(choice, found->second)) state.properties[key] = found->second;
    if (state.name.ends_with("_wall") && choice == otherWallValue(found->second))
      state.properties[key] = choice;
  }
}
}  // namespace

BlockState withPropertiesOf(const BlockState& state, int dataVersion) {
  BlockState complete{state.name, {}};
  for (const PropertyRow& row : kPropertyRows) {
    if (dataVersion < row.since || dataVersion >= row.until ||
        !fitsPatterns(withoutNamespace(state.name), row.blocks))
      continue;
    for (const std::string_view property : splitWords(row.properties)) addProperty(property, state, complete);
  }
  return complete;
}
}  // namespace seam
