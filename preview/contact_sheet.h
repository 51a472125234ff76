// Many plans of one survey on one sheet.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "preview/picture.h"

namespace seam {
/// One plan, drawn, so that the plan itself need not be kept.
struct ContactTile {
  std::string label;
  std::vector<std::string> figures;  // a line each
  std::vector<Panel> panels;         // they own their pixels
  Legend legend;
};

/// How many tiles to put in a row so that the sheet suits a screen.
[[nodiscard]] std::size_t tilesAcross(std::size_t count);

/// A bare look leaves out the coordinates and the legend. Throws InputError at once if `count` such tiles
/// would not fit in a picture.
[[nodiscard]] ContactTile drawContactTile(const Scene& scene, const Look& look, std::string label,
                                          std::size_t count, std::size_t across, const Workers& workers);

[[nodiscard]] Image drawContactSheet(std::string title, std::string subtitle,
                                     std::span<const ContactTile> tiles, std::size_t across);
}  // namespace seam
