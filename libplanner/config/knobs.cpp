#include "libplanner/config/knobs.h"

#include <type_traits>

namespace seam {
namespace {
constexpr bool kFoldOnly = true;

// clang-format off
constexpr std::array kKnobs{
//  key, field, defaults {calm, gorge, slope}, min, max, unit; then what it does
Knob{"style", &Config::style, {}, 0, 0, "",
     "The whole look; it sets the default of every other knob."},
Knob{"seed", &Config::seed, {1, 1, 1}, 0, 0, "",
     "Chooses the shores, islets, falls, trees and ruins."},
Knob{"bandWidth", &Config::bandWidth, {160, 160, 160}, 8, 512, "blocks",
     "How far from the base the land may change."},
Knob{"lipWidth", &Config::lipWidth, {2, 2, 0}, 0, 8, "blocks",
     "Width of the rim at the base's own height."},
Knob{"edgeSmoothing", &Config::edgeSmoothing, {24, 24, 24}, 4, 96, "blocks",
     "The stretch of the base's edge over which its height is smoothed."},
Knob{"warp", &Config::warp, {12, 9, 12}, 0, 32, "blocks",
     "How far shores and rims wander from the base's outline."},
Knob{"slopeRun", &Config::slopeRun, {3, 1.5, 3}, 1, 8, "blocks",
     "Blocks out for each block up or down on the outer slope."},
Knob{"levelStep", &Config::levelStep, {4, 8, 4}, 3, 16, "blocks",
     "Height of one tier: water levels lie on a grid of this size."},
Knob{"lagoonDrop", &Config::lagoonDrop, {4, 8, 4}, 2, 48, "blocks",
     "The least drop from the base's edge to the first water."},
Knob{"minTerraces", &Config::minTerraces, {0, 1, 0}, 0, 4, "terraces",
     "The fewest terraces wanted, up to maxTerraces; each sinks the lagoon a tier, though never below the sea by a coast."},
Knob{"maxTerraces", &Config::maxTerraces, {2, 2, 0}, 0, 4, "terraces",
     "The most terrace pools between the lip and the lagoon."},
Knob{"terraceWidth", &Config::terraceWidth, {12, 16, 12}, 8, 32, "blocks",
     "Width of a terrace at its widest; the narrowest is 60% of it."},
Knob{"cliffRun", &Config::cliffRun, {0.7, 0.1, 0.7}, 0, 2, "blocks",
     "Blocks out for each block down between terraces; 0 is sheer."},
Knob{"lagoonWidth", &Config::lagoonWidth, {44, 30, 0}, 0, 256, "blocks",
     "Width of the lagoon at its widest; 0 means no water, only a slope."},
Knob{"lagoonDepth", &Config::lagoonDepth, {8, 10, 8}, 2, 32, "blocks",
     "Depth of the lagoon's deepest hollows."},
Knob{"fissureDepth", &Config::fissureDepth, {6, 14, 6}, 0, 48, "blocks",
     "Depth of the channel along the lagoon's middle; 0 leaves it out."},
Knob{"bankWidth", &Config::bankWidth, {4, 4, 4}, 1, 16, "blocks",
     "Width of the low bank round the lagoon."},
Knob{"islets", &Config::islets, {1, 0.4, 0}, 0, 4, "factor",
     "How many green islets stand in the water."},
Knob{"pinnacles", &Config::pinnacles, {0, 1, 0}, 0, 4, "factor",
     "How many rock pinnacles stand in the lagoon."},
Knob{"buttresses", &Config::buttresses, {0, 1, 0}, 0, 4, "factor",
     "How many rock buttresses split the falls into curtains."},
Knob{"lipFalls", &Config::lipFalls, {0.17, 0.8, 0}, 0, 1, "share",
     "The share of the lip that pours, where maxFallDrop and fallsOntoPools let it."},
Knob{"maxFallDrop", &Config::maxFallDrop, {10, 40, 10}, 1, 96, "blocks",
     "The tallest fall; a taller stretch of lip stays dry."},
Knob{"fallsOntoPools", &Config::fallsOntoPools, {0, 1, 0}, 0, 0, "",
     "Whether the lip may pour into a terrace pool, and not only into the lagoon."},
Knob{"fallsPer100Blocks", &Config::fallsPer100Blocks, {0.4, 1.2, 0}, 0, 10, "falls",
     "Further falls, each with a plunge pool, for every 100 blocks of the base's edge."},
Knob{"seamBelt", &Config::seamBelt, {16, 10, 0}, 0, 96, "blocks",
     "How far the river forest reaches past the bank; 0 plants none."},
Knob{"overgrowth", &Config::overgrowth, {1, 0.8, 1}, 0, 4, "factor",
     "How thickly trees and plants cover the seam; 0 leaves it bare."},
Knob{"seamBiome", &Config::seamBiome, {1, 1, 0}, 0, 0, "",
     "Whether the seam is painted with its own biome."},
Knob{"seamMix", &Config::seamMix, {}, 0, 0, "",
     "A world structure that varies the river forest: river_forests, or a file relative to this config."},
Knob{"ruinSpacing", &Config::ruinSpacing, {48, 64, 0}, 0, 1024, "blocks",
     "The distance between tries at a ruin, in the belt or the water; 0 means no ruins."},
Knob{"eldoradoShare", &Config::eldoradoShare, {0.67, 0.67, 0.67}, 0, 1, "share",
     "The share of ruins that are Eldorado; the rest are Atlantean."},
Knob{"ruinPieces", &Config::ruinPieces, {}, 0, 0, "",
     "Ruin pieces to add or replace: a name, and a file relative to this config (\"\" removes the piece)."},
Knob{"mossyRock", &Config::mossyRock, {0.25, 0.25, 0}, 0, 1, "share",
     "The share of raised rock that lies in mossy patches.", kFoldOnly},
Knob{"bareFaceHeight", &Config::bareFaceHeight, {6, 6, 6}, 2, 512, "blocks",
     "A face this tall is bare, clean stone, and nothing grows on it.", kFoldOnly},
Knob{"wallGrowth", &Config::wallGrowth, {0.4, 0.4, 0}, 0, 1, "share",
     "The share of lower walls that vines, signal moss and glow lichen cover.", kFoldOnly},
Knob{"undergrowth", &Config::undergrowth, {0.33, 0.33, 0}, 0, 1, "share",
     "The share of the belt's ground under grass, ferns, moss and azaleas; it is thinner further out.", kFoldOnly},
Knob{"flowers", &Config::flowers, {0.06, 0.06, 0}, 0, 1, "share",
     "The share of the belt's ground under drifts of flowers; it is thinner further out.", kFoldOnly},
Knob{"isletLanterns", &Config::isletLanterns, {0.025, 0.025, 0}, 0, 0.1, "share",
     "The share of the islets' level ground that holds a stone lantern.", kFoldOnly},
Knob{"lilyPads", &Config::lilyPads, {0.05, 0.05, 0}, 0, 1, "share",
     "The share of the water under lily pads, flowering pads and duckweed.", kFoldOnly},
Knob{"cattails", &Config::cattails, {0.15, 0.15, 0}, 0, 0.5, "share",
     "The share of the shallows along the shore where cattails stand.", kFoldOnly},
Knob{"floorLanterns", &Config::floorLanterns, {0.005, 0.005, 0}, 0, 1, "share",
     "The share of the water's floor that is a sea lantern.", kFoldOnly},
Knob{"lagoonLights", &Config::lagoonLights, {0.1, 0.1, 0}, 0, 1, "share",
     "The share of the water that holds a glow anemone, a lumen jelly or sea sparkle.", kFoldOnly},
Knob{"lightPatch", &Config::lightPatch, {20, 20, 20}, 4, 256, "blocks",
     "Width of a patch in which all the lights have one colour.", kFoldOnly},
Knob{"wildlife", &Config::wildlife, {1, 1, 0}, 0, 8, "factor",
     "How many fish, axolotls, frogs, glow squid and parrots live in the seam.", kFoldOnly},
Knob{"protectLivedIn", &Config::protectLivedIn, {0, 0, 0}, 0, 0, "",
     "Whether chunks that players have lived in are left alone, like structures."},
Knob{"livedInMinutes", &Config::livedInMinutes, {5, 5, 5}, 0, 100000, "minutes",
     "A chunk with more player time than this counts as lived in."},
Knob{"blockClasses", &Config::blockClasses, {}, 0, 0, "",
     "How a survey treats blocks that it would misjudge: a block's name, and its class."},
};
// clang-format on
}  // namespace

std::span<const Knob> knobs() { return kKnobs; }

Config defaultConfig(Style style) {
  Config config;
  for (const Knob& knob : kKnobs) {
    std::visit(
        [&]<class T>(T Config::* field) {
          if constexpr (std::is_arithmetic_v<T>) {
            config.*field = static_cast<T>(knob.initial[static_cast<std::size_t>(style)]);
          }
        },
        knob.field);
  }
  config.style = style;
  return config;
}
}  // namespace seam
