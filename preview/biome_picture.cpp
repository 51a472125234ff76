#include "preview/biome_picture.h"

#include <fmt/core.h>

#include <numeric>

#include "preview/draw/text.h"
#include "preview/map/resample.h"
#include "preview/palette.h"

namespace seam {
namespace {
constexpr Rgb kSpawnMark = rgb(0xffffff);

/// Squared, and weighted as the eye weighs the channels.
int contrastOf(Rgb a, Rgb b) {
  const auto square = [](int difference) { return difference * difference; };
  return 3 * square(a.r - b.r) + 4 * square(a.g - b.g) + 2 * square(a.b - b.b);
}

/// The nearest to `wanted`, among some shades round it, that stands out from those taken; else the most
/// unlike.
Rgb standingOut(std::optional<Rgb> wanted, std::span<const Rgb> taken) {
  constexpr int kEnough = 7500;
  constexpr auto kHues = std::to_array<Packed>({0x86b85c, 0xe3b55f, 0x8d6e4f, 0xd9775c, 0x9b7fc4, 0x4fb3a2,
                                                0xd983ae, 0x5b9bd0, 0xb8c4cc, 0x3f7a4e, 0x47619c, 0xa84f5c});
  std::vector<Rgb> choices;
  for (const int share : {0, 60, 100, 140}) {
    for (const Packed towards : {0x10261cU, 0xfffbe0U, 0x2aa5a0U, 0xd9a441U})
      if (wanted) choices.push_back(mix(*wanted, rgb(towards), share));
  }
  for (const int light : {256, 180, 320, 130, 215, 288})
    for (const Packed hue : kHues) choices.push_back(lit(rgb(hue), light));
  const auto contrast = [&](Rgb choice) {
    int least = kEnough;
    for (const Rgb other : taken) least = std::min(least, contrastOf(choice, other));
    return least;
  };
  return std::ranges::max(choices, {}, contrast);
}

Legend biomeLegend(const WorldStructure& structure, const RangeReport& report, std::span<const Rgb> colours) {
  using Symbol = LegendEntry::Symbol;
  constexpr std::size_t kMostEntries = 40;
  std::vector<BiomeCode> codes(structure.biomes.size());
  std::iota(codes.begin(), codes.end(), 0);
  std::ranges::sort(codes, {}, [&](BiomeCode code) { return std::pair{-report.columns[code], code}; });
  Legend legend{{"Biomes"}, {"Edges"}, {"Marks"}};
  for (const BiomeCode code : std::span(codes).first(std::min(codes.size(), kMostEntries))) {
    legend[0].entries.push_back(
        {Symbol::Fill,
         {colours[code]},
         fmt::format("{:.48}{}", biomeLabel(structure, code), code == 0 ? " (default)" : ""),
         shareOfArea(report, report.columns[code])});
  }
  if (codes.size() > kMostEntries)
    legend[0].entries.push_back({Symbol::None, {}, fmt::format("and {} more", codes.size() - kMostEntries)});
  legend[1].entries = {
      {Symbol::Fill,
       {colours[codes[0]], colours[codes[codes.size() > 1 ? 1 : 0]]},
       "Transition",
       structure.blendRadius() == 0 ? "hard" : fmt::format("{} blocks", 2 * structure.blendRadius())},
      {Symbol::None, {}, "Distance tracked to", fmt::format("{} blocks", structure.edgeReach())}};
  if (!report.spawns.empty()) {
    legend[2].entries.push_back({Symbol::Disc,
                                 {kSpawnMark},
                                 "Spawn point",
                                 withCommas(std::ssize(report.spawns)) + (report.spawnsLeftOut ? "+" : "")});
  }
  return legend;
}
}  // namespace

std::vector<Rgb> biomeMapColours(const WorldStructure& structure) {
  std::vector<Rgb> colours(structure.biomes.size());
  std::vector<Rgb> taken;
  for (const bool named : {true, false}) {
    for (std::size_t code = 0; code < colours.size(); ++code) {
      const std::optional<Rgb> suited = biomeMapColour(structure.biomes[code]);
      if (suited.has_value() == named) colours[code] = taken.emplace_back(standingOut(suited, taken));
    }
  }
  return colours;
}

std::string biomeLabel(const WorldStructure& structure, BiomeCode biome) {
  std::string label = structure.biomes[biome].empty() ? "no biome" : structure.biomes[biome];
  std::ranges::replace_if(label, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '?');
  return label;
}

std::string shareOfArea(const RangeReport& report, std::int64_t columns) {
  const double percent = 100.0 * static_cast<double>(columns) / static_cast<double>(report.area.area());
  return columns == 0 ? "none" : percent < 0.05 ? "<0.1%" : fmt::format("{:.1f}%", percent);
}

BiomePicture::BiomePicture(const WorldStructure& structure, const Viewport& viewport, bool bare)
    : structure_(structure),
      viewport_(viewport),
      bare_(bare),
      colours_(biomeMapColours(structure)),
      map_(viewport.width(), viewport.height()) {}

void BiomePicture::paint(const Blend& blend, VectorTarget target) {
  const TilePos at = blend.tile.at;
  const Canvas canvas = Canvas(map_).clippedTo(viewport_.rectOf(at.box().clippedTo(viewport_.box)));
  if (canvas.bounds().empty()) return;
  // A faint line shows where the biome itself changes. It is wider where columns are smaller than pixels.
  const int width = std::min(static_cast<int>(0.5 / viewport_.scale) + 1, blend.reach);
  const std::int32_t lined = bare_ ? 0 : width * width;
  PerColumn<Rgb> pixels;
  vectorised(target, [&] {
    TileFloats red{}, green{}, blue{};
    for (const Blend::Share& share : blend.shares) {
      const Rgb colour = colours_[share.biome];
      for (std::size_t i = 0; i < kTileArea; ++i) {
        red[i] += share.weights[i] * colour.r;
        green[i] += share.weights[i] * colour.g;
        blue[i] += share.weights[i] * colour.b;
      }
    }
    PerColumn<Packed> blended;
    for (std::size_t i = 0; i < kTileArea; ++i) {
      const float light = blend.squaredToOther[i] <= lined ? 0.84F : 1;
      const auto level = [light](float value) { return static_cast<int>(value * light + 0.499F); };
      blended[i] = static_cast<Packed>(level(red[i]) << 16 | level(green[i]) << 8 | level(blue[i]));
    }
    std::ranges::transform(blended, pixels.begin(), rgb);
  });
  drawColumns(canvas, viewport_, at, pixels);
}

Image BiomePicture::finish(const RangeReport& report, const std::string& subtitle) {
  if (bare_) return std::move(map_);
  const auto draw = [&](const Canvas& canvas) {
    canvas.paste(map_, 0, 0);
    const float radius = report.spawns.size() > 100 ? 3 : 6;
    for (const Spawn& spawn : report.spawns) {
      const Point at = viewport_.centreOf(
          {static_cast<int>(std::floor(spawn.at.x)), static_cast<int>(std::floor(spawn.at.z))});
      canvas.disc(at, radius + 2, theme::kPaper);
      canvas.disc(at, radius, kSpawnMark);
    }
  };
  return drawSheet({.title = "Biomes",
                    .subtitle = subtitle,
                    .panels = {{map_.width(), map_.height(), draw, viewport_},
                               rangeChart(structure_, report, colours_, std::clamp(map_.width(), 560, 1400))},
                    .legend = biomeLegend(structure_, report, colours_)});
}
}  // namespace seam
