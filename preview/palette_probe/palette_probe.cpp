#include "preview/palette_probe/palette_probe.h"

#include <set>

#include "preview/palette.h"

namespace seam {
namespace {
int chromaOf(Rgb c) { return std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}); }

/// In degrees, from red through green at 120. Needs some chroma.
int hueOf(Rgb c) {
  const int most = std::max({c.r, c.g, c.b});
  const auto [start, lean] = most == c.r   ? std::pair(360, c.g - c.b)
                             : most == c.g ? std::pair(120, c.b - c.r)
                                           : std::pair(240, c.r - c.g);
  return (start + 60 * lean / chromaOf(c)) % 360;
}

constexpr int kMostNeutralChroma = 24;

ProbedBlock probeBlock(std::string_view use, std::string_view block, bool accent, const Textures& textures) {
  const Swatch swatch = blockSwatch(block);
  const Rgb listed = swatch.in(seamTints());
  const std::optional<Rgb> texture = textures.colourOf(block);
  Rgb colour = texture.value_or(listed);
  // The game multiplies a grey texture by the biome's colour.
  if (texture && swatch.tint != Tint::None && chromaOf(colour) <= kMostNeutralChroma) {
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
    colour = {times(colour.r, listed.r), times(colour.g, listed.g), times(colour.b, listed.b)};
  }
  return {std::string(use), std::string(block), colour, texture.has_value(),
          accent ? ColourFamily::Accent : familyOf(colour)};
}
}  // namespace

ColourFamily familyOf(Rgb colour) {
  if (chromaOf(colour) <= kMostNeutralChroma) return ColourFamily::Stone;
  const int hue = hueOf(colour);
  if (hue >= 12 && hue < 60) return ColourFamily::Earth;
  if (hue >= 60 && hue <= 135) return ColourFamily::Green;
  return hue > 135 && hue <= 180 ? ColourFamily::Jade : ColourFamily::Stray;
}

std::vector<ProbedBlock> probePalette(const RolePalette& palette, const BlockTable& ruinBlocks,
                                      const Textures& textures) {
  std::vector<ProbedBlock> probed;
  std::set<std::pair<std::string_view, std::string>> seen;
  const auto add = [&](std::string_view use, const std::string& state, bool accent) {
    const std::string name = state.substr(0, state.find('['));
    const bool shows =
        !name.empty() && name != "minecraft:light" && classifyBlock(name).kind != BlockKind::Air;
    if (shows && seen.emplace(use, name).second) probed.push_back(probeBlock(use, name, accent, textures));
  };
  const auto addNamed = [&](std::string_view use, const std::string& name) {
    const auto swaps = palette.swaps().find(name);
    for (const std::string& state : swaps == palette.swaps().end() ? std::vector{name} : swaps->second)
      add(use, state, name.ends_with("lantern"));
  };
  for (std::size_t i = 0; i < kRoleNames.size(); ++i) {
    for (const std::string& state : palette.choices(static_cast<Role>(i)))
      add(kRoleNames[i], state, isAccent(static_cast<Role>(i)));
  }
  for (const char* name : {"jungle_log", "jungle_leaves", "oak_leaves", "cocoa"})
    addNamed("trees", plainName(name));
  std::set<std::string> names;  // ids depend on the order of loading
  for (std::size_t id = 0; id < ruinBlocks.size(); ++id)
    names.emplace(ruinBlocks.name(static_cast<BlockId>(id)));
  for (const std::string& name : names) addNamed("ruins", name);
  return probed;
}
}  // namespace seam
