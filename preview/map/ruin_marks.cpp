#include "preview/map/ruin_marks.h"

#include <fmt/core.h>

#include "preview/draw/text.h"
#include "preview/palette.h"

namespace seam {
namespace {
using Symbol = LegendEntry::Symbol;

/// The highest block that a ruin writes in each column of its box.
class Roofs {
 public:
  explicit Roofs(const Ruin& ruin)
      : box_(ruin.box.grown(1)),
        tops_(static_cast<std::size_t>(box_.area()), BlockWrite{{0, ruin.at.y - 1, 0}}) {
    for (const BlockWrite& write : ruin.writes) {
      if (write.block == BlockId::Air || !box_.contains(write.at.column())) continue;
      BlockWrite& top = tops_[indexOf(write.at.column())];
      if (top.block == BlockId::Air || write.at.y > top.at.y) top = write;
    }
  }
  [[nodiscard]] const BlockWrite& operator[](Column c) const { return tops_[indexOf(c)]; }

 private:
  [[nodiscard]] std::size_t indexOf(Column c) const { return (c.z - box_.z0) * box_.width() + c.x - box_.x0; }
  Box box_;
  std::vector<BlockWrite> tops_;
};

Rect squareOf(const Viewport& viewport, Column c) {
  const Rect area = viewport.rectOf(Box::spanning(c, c));
  return {area.x, area.y, std::max(area.width, 1), std::max(area.height, 1)};
}
}  // namespace

Rgb familyColour(RuinFamily family) { return family == RuinFamily::Eldorado ? rgb(0xf5c04a) : rgb(0xdfeef7); }

Rgb reasonColour(std::size_t rank) {
  constexpr std::array kColours{rgb(0xff8a5c), rgb(0x7cc8f5), rgb(0xf5e85a), rgb(0xe79fc8),
                                rgb(0xffffff), rgb(0x4fd1a5), rgb(0xb3a4f0), rgb(0xb9b9b9)};
  return kColours[rank % kColours.size()];
}

void drawRuin(const Canvas& canvas, const Viewport& viewport, const Ruin& ruin, const BlockTable& blocks) {
  const Rgb family = familyColour(ruin.family);
  if (viewport.scale >= 1) {
    for (const Column c : ruin.footprint)
      canvas.fill(squareOf(viewport, c).grown(1), mix(theme::kPaper, family, 40));
  }
  const Roofs roofs(ruin);
  BlockId known = BlockId::Air;
  Rgb colour = family;
  for (const Column c : ruin.footprint) {
    const BlockWrite& roof = roofs[c];
    if (roof.block != known) {
      const Swatch swatch = blockSwatch(blocks.name(known = roof.block));
      colour = mix(family, swatch.in(seamTints()), swatch.tint == Tint::None ? 80 : 190);
    }
    const int overNeighbour =
        std::clamp(2 * roof.at.y - roofs[c - Column{1, 0}].at.y - roofs[c - Column{0, 1}].at.y, -4, 2);
    canvas.fill(squareOf(viewport, c),
                lit(colour, 226 + 6 * std::clamp(roof.at.y - ruin.at.y, 0, 6) + 10 * overNeighbour));
  }
}

void drawRejections(const Canvas& canvas, const Viewport& viewport, const Ruins& ruins,
                    const Figures& scene) {
  const bool numbered = viewport.scale >= 0.75;
  const float radius = numbered ? 8 : 3;
  for (const RejectedRuin& tried : ruins.rejected) {
    if (!viewport.box.contains(tried.at.column())) continue;
    const auto rank = static_cast<std::size_t>(
        std::distance(scene.rejections.begin(), scene.rejections.find(tried.reason)));
    const Point at = viewport.centreOf(tried.at.column());
    canvas.disc(at, radius + 1.5F, theme::kPaper);
    canvas.disc(at, radius, reasonColour(rank));
    if (!numbered) continue;
    drawText(canvas, static_cast<int>(at.x), static_cast<int>(at.y) + 4, std::to_string(rank + 1),
             {12, rgb(0), Align::Centre});
  }
}

LegendSection ruinKey(const Figures& figures) {
  constexpr std::array kLabels{"Eldorado", "Atlantean"};
  LegendSection section{"Ruins"};
  for (std::size_t code = 0; code < kLabels.size(); ++code) {
    if (figures.ruins[code] == 0) continue;
    section.entries.push_back({Symbol::Fill,
                               {familyColour(static_cast<RuinFamily>(code))},
                               kLabels[code],
                               withCommas(figures.ruins[code])});
  }
  return section;
}

LegendSection rejectionKey(const Figures& figures) {
  LegendSection section{"Rejected ruins"};
  for (const auto& [reason, count] : figures.rejections) {
    const std::size_t rank = section.entries.size();
    section.entries.push_back(
        {Symbol::Disc, {reasonColour(rank)}, fmt::format("{}  {}", rank + 1, reason), withCommas(count)});
  }
  return section;
}
}  // namespace seam
