#include "preview/contact_sheet.h"

#include <fmt/core.h>

#include <memory>
#include <numeric>

#include "preview/draw/text.h"
#include "preview/picture.h"

namespace seam {
namespace {
std::vector<std::string> keyFigures(const Figures& figures) {
  std::string water = "no water";
  if (!figures.levels.empty()) {
    water = fmt::format("water {} at y {}", withCommas(figures.water), figures.levelRange());
  }
  return {fmt::format("cut {}, fill {}", withCommas(figures.cut), withCommas(figures.fill)), water,
          fmt::format("falls {}, trees {}, ruins {}", withCommas(figures.falls), withCommas(figures.trees),
                      withCommas(std::reduce(figures.ruins.begin(), figures.ruins.end())))};
}

/// Adds the symbols that `legend` lacks, without their figures, which hold for one tile only.
void mergeLegend(Legend& legend, const Legend& more) {
  for (const LegendSection& section : more) {
    const std::string heading = section.heading.substr(0, section.heading.find(", in columns"));
    auto merged = std::ranges::find(legend, heading, &LegendSection::heading);
    if (merged == legend.end()) merged = legend.insert(merged, {heading});
    for (LegendEntry entry : section.entries) {
      if (entry.symbol != LegendEntry::Symbol::Ramp) entry.value.clear();
      const bool known = std::ranges::contains(merged->entries, entry.label, &LegendEntry::label);
      if (!known && entry.symbol != LegendEntry::Symbol::None) merged->entries.push_back(std::move(entry));
    }
  }
}
}  // namespace

std::size_t tilesAcross(std::size_t count) {
  std::size_t rows = 1;
  while (2 * rows * (rows + 1) < count) ++rows;
  return (count + rows - 1) / rows;
}

ContactTile drawContactTile(const Scene& scene, const Look& look, std::string label, std::size_t count,
                            std::size_t across, const Workers& workers) {
  constexpr int kSheetWidth = 2600;
  const int side = std::clamp(kSheetWidth / static_cast<int>(across), 320, 800);
  ContactTile tile{std::move(label), keyFigures(scene.figures), panelsOf(scene, look, workers, side)};
  std::int64_t width = 0;
  std::int64_t height = 0;
  for (const Panel& panel : tile.panels) {
    width += panel.width;
    height = std::max<std::int64_t>(height, panel.height);
  }
  Image::checkSize(width * static_cast<std::int64_t>(across),
                   height * static_cast<std::int64_t>((count + across - 1) / across));
  for (Panel& panel : tile.panels) {
    panel.draw = [image = std::make_shared<Image>(drawBare(panel))](const Canvas& canvas) {
      canvas.paste(*image, 0, 0);
    };
    panel.caption = panel.caption.empty() ? tile.label : fmt::format("{}: {}", tile.label, panel.caption);
    if (look.bare) panel.map.reset();
  }
  tile.panels.back().notes.append_range(tile.figures);
  // Each plan's levels have colours of their own, which one legend cannot explain.
  if (!look.bare && look.view != View::Levels) {
    tile.legend = legendOf(scene, look.view, look.overlays);
  }
  return tile;
}

Image drawContactSheet(std::string title, std::string subtitle, std::span<const ContactTile> tiles,
                       std::size_t across) {
  Sheet sheet{.title = std::move(title),
              .subtitle = std::move(subtitle),
              .panelsPerRow = static_cast<int>(across * tiles.front().panels.size())};
  for (const ContactTile& tile : tiles) {
    sheet.panels.append_range(tile.panels);
    mergeLegend(sheet.legend, tile.legend);
  }
  return drawSheet(sheet);
}
}  // namespace seam
