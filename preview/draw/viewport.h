#pragma once
#include <cmath>

#include "libsurvey/coords.h"
#include "preview/draw/canvas.h"

namespace seam {
/// Which columns a map shows, north up, and at how many pixels a column.
struct Viewport {
  static constexpr double kLeastScale = 1.0 / 64;
  static constexpr double kMostScale = 64;

  Box box;
  double scale = 1;

  /// The box at the largest scale that keeps both sides within `pixels`: a whole number, or one over a whole
  /// number, so that every column looks alike.
  [[nodiscard]] static Viewport fitting(const Box& box, int pixels) {
    const int side = std::max({box.width(), box.depth(), 1});
    const int zoom = pixels / side;
    const int stride = (side + pixels - 1) / pixels;
    const double scale = zoom > 0 ? zoom : 1.0 / stride;
    return {box, std::clamp(scale, kLeastScale, kMostScale)};
  }

  /// The first pixel that shows a column or, below scale 1, one after it.
  [[nodiscard]] int pixelX(int x) const { return pixels(x - box.x0); }
  [[nodiscard]] int pixelY(int z) const { return pixels(z - box.z0); }
  [[nodiscard]] int width() const { return pixelX(box.x1 + 1); }
  [[nodiscard]] int height() const { return pixelY(box.z1 + 1); }
  /// Boxes that share no column share no pixel. Below scale 1, a small one may get none.
  [[nodiscard]] Rect rectOf(const Box& columns) const {
    const int x = pixelX(columns.x0);
    const int y = pixelY(columns.z0);
    return {x, y, pixelX(columns.x1 + 1) - x, pixelY(columns.z1 + 1) - y};
  }
  [[nodiscard]] Point centreOf(Column c) const {
    return {static_cast<float>((c.x - box.x0 + 0.5) * scale),
            static_cast<float>((c.z - box.z0 + 0.5) * scale)};
  }

 private:
  /// The hair taken off keeps a scale such as 1/3 from rounding an exact product up.
  [[nodiscard]] int pixels(int columns) const { return static_cast<int>(std::ceil(columns * scale - 1e-7)); }
};
}  // namespace seam
