// The frame round every picture: a title, panels in rows, and a legend.
#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "preview/draw/canvas.h"
#include "preview/draw/legend.h"
#include "preview/draw/viewport.h"

namespace seam {
struct Panel {
  int width = 0;
  int height = 0;
  std::function<void(const Canvas&)> draw;  // sets every pixel of the panel
  std::optional<Viewport> map;              // gives it world coordinates, a scale bar and north
  std::string caption;                      // above it
  std::vector<std::string> notes;           // lines below it
  bool framed = true;
};

struct Sheet {
  std::string title;
  std::string subtitle;
  std::vector<Panel> panels;
  int panelsPerRow = 1;
  Legend legend;
};

[[nodiscard]] Image drawSheet(const Sheet& sheet);
/// The panel alone.
[[nodiscard]] Image drawBare(const Panel& panel);

/// The least of 1, 2, 5, 10, 20... blocks that spans `pixels` at a scale.
[[nodiscard]] int roundStep(double scale, int pixels);
}  // namespace seam
