#include "preview/draw/canvas.h"

#include <cmath>
#include <vector>

namespace seam {
Canvas Canvas::clippedTo(const Rect& area) const {
  Canvas part = *this;
  part.clip_ = clip_.clippedTo(area);
  return part;
}

Canvas Canvas::within(const Rect& area) const {
  Canvas part = clippedTo(area);
  part.left_ += area.x;
  part.top_ += area.y;
  part.clip_.x -= area.x;
  part.clip_.y -= area.y;
  return part;
}

Rect Canvas::around(Point a, Point b, float reach) {
  const auto below = [](float value) { return static_cast<int>(std::floor(value)); };
  const int left = below(std::min(a.x, b.x) - reach);
  const int top = below(std::min(a.y, b.y) - reach);
  return {left, top, below(std::max(a.x, b.x) + reach) + 1 - left,
          below(std::max(a.y, b.y) + reach) + 1 - top};
}

void Canvas::fill(const Rect& area, Rgb colour, int opacity) const {
  const Rect part = area.clippedTo(clip_);
  if (part.empty()) return;
  for (int y = part.y; y < part.bottom(); ++y) {
    const std::span<Rgb> pixels = run(part.x, y, part.width);
    if (opacity == kOpaque && y > part.y) {
      std::copy_n(run(part.x, part.y, part.width).data(), part.width, pixels.data());
    } else {
      for (Rgb& pixel : pixels) pixel = opacity == kOpaque ? colour : mix(pixel, colour, opacity);
    }
  }
}

void Canvas::frame(const Rect& area, Rgb colour, int thickness, int opacity) const {
  const int between = area.height - 2 * thickness;
  fill({area.x, area.y, area.width, thickness}, colour, opacity);
  fill({area.x, area.bottom() - thickness, area.width, thickness}, colour, opacity);
  fill({area.x, area.y + thickness, thickness, between}, colour, opacity);
  fill({area.right() - thickness, area.y + thickness, thickness, between}, colour, opacity);
}

void Canvas::hatch(const Rect& area) const {
  constexpr int kPitch = 8;
  const Rect part = area.clippedTo(clip_);
  if (part.empty()) return;
  std::vector<Rgb> stripes(part.width + kPitch, theme::kVoid);
  for (std::size_t i = 0; i < stripes.size(); i += kPitch) stripes[i] = theme::kVoidHatch;
  for (int y = part.y; y < part.bottom(); ++y) {
    std::copy_n(&stripes[(part.x + y) & (kPitch - 1)], part.width, run(part.x, y, part.width).data());
  }
}

void Canvas::disc(Point centre, float radius, Rgb colour, int opacity, float softness) const {
  forEachPixelNear(centre, centre, radius + softness / 2, [&](Rgb& pixel, Point at) {
    const Point off{at.x - centre.x, at.y - centre.y};
    pixel =
        mix(pixel, colour, coverage((radius - std::sqrt(off.x * off.x + off.y * off.y)) / softness, opacity));
  });
}

void Canvas::line(Point from, Point to, float width, Rgb colour, int opacity) const {
  const Point way{to.x - from.x, to.y - from.y};
  const float squared = std::max(way.x * way.x + way.y * way.y, 1e-6F);
  forEachPixelNear(from, to, width / 2 + 1, [&](Rgb& pixel, Point at) {
    const float share = std::clamp(((at.x - from.x) * way.x + (at.y - from.y) * way.y) / squared, 0.0F, 1.0F);
    const Point off{at.x - from.x - share * way.x, at.y - from.y - share * way.y};
    pixel = mix(pixel, colour, coverage(width / 2 - std::sqrt(off.x * off.x + off.y * off.y), opacity));
  });
}

void Canvas::paste(const Image& picture, int x, int y) const {
  const Rect part = Rect{x, y, picture.width(), picture.height()}.clippedTo(clip_);
  for (int row = part.y; row < part.bottom() && !part.empty(); ++row) {
    std::copy_n(&picture.row(row - y)[part.x - x], part.width, run(part.x, row, part.width).data());
  }
}
}  // namespace seam
