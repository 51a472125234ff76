#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "preview/draw/canvas.h"

namespace seam {
struct LegendEntry {
  enum class Symbol : std::uint8_t {
    None,     // a figure: the label and its value
    Fill,     // one colour, or a blend of several
    Outline,  // the first colour round the second, if any
    Disc,
    Hatch,
    Ramp,  // the colours across the legend's width, with `ticks` evenly spread below
  };
  Symbol symbol = Symbol::None;
  std::vector<Rgb> colours;
  std::string label;
  std::string value;  // set flush right
  std::vector<std::string> ticks;
};

struct LegendSection {
  std::string heading;
  std::vector<LegendEntry> entries;  // with none, the section is left out
};

using Legend = std::vector<LegendSection>;

[[nodiscard]] int legendWidth(const Legend& legend);
[[nodiscard]] int legendHeight(const Legend& legend);
/// Draws from the canvas's origin, across its width.
void drawLegend(const Canvas& canvas, const Legend& legend);
}  // namespace seam
