#include "libworld/era/block_optics.h"

#include <span>

#include "libworld/era/words.h"

namespace seam {
namespace {
constexpr std::pair<std::string_view, std::uint8_t> kGlows[] = {
    {"glowstone sea_lantern jack_o_lantern lava fire beacon conduit end_portal end_gateway", 15},
    {"torch wall_torch end_rod", 14},
    {"nether_portal", 11},
    {"ender_chest", 7},
    {"sea_pickle", 6},
    {"magma_block", 3},
    {"brown_mushroom brewing_stand dragon_egg end_portal_frame", 1}};
constexpr std::pair<std::string_view, std::uint8_t> kGlowsWhenLit[] = {
    {"redstone_lamp", 15}, {"furnace", 13}, {"redstone_ore", 9}, {"redstone_*", 7}};
constexpr std::string_view kClearSolids =
    "*glass *_pane *_bars *_fence *_fence_gate *_wall *door *chest *_bed *anvil *_head *_skull *_portal "
    "*_rod *_egg "
    "*shulker_box potted_* flower_pot barrier beacon brewing_stand cake cauldron comparator conduit "
    "daylight_detector "
    "enchanting_table end_portal_frame hopper *piston repeater slime_block spawner chorus_*";
}  // namespace

std::uint16_t opticsOf(BlockId block, const BlockTable& blocks) {
  const std::string_view name = withoutNamespace(blocks.name(block));
  const BlockKind kind = blocks.classOf(block).kind;
  std::uint8_t opacity = 0;
  if (blocks.traits(block).has(BlockTrait::Water) || kind == BlockKind::Ice) {
    opacity = 3;
  } else if (kind == BlockKind::Leaves || name == "cobweb") {
    opacity = 1;
  } else if (kind == BlockKind::Solid
                 ? !fitsPatterns(name, kClearSolids)
                 : kind == BlockKind::Log || fitsPatterns(name, "*_block mushroom_stem melon pumpkin")) {
    opacity = kFullLight;
  }
  const bool lit = blocks.state(block).contains("lit=true");
  std::uint8_t brightest = 0;
  for (const auto& [names, glow] :
       lit ? std::span<const std::pair<std::string_view, std::uint8_t>>(kGlowsWhenLit) : kGlows) {
    if (fitsPatterns(name, names)) brightest = std::max(brightest, glow);
  }
  return static_cast<std::uint16_t>(opacity | brightest << 4 |
                                    (isVanilla(blocks.name(block)) ? kVanillaOptics : kModdedOptics));
}
}  // namespace seam
