#pragma once
#include <algorithm>
#include <span>

#include "preview/draw/colour.h"
#include "preview/image.h"

namespace seam {
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr int right() const { return x + width; }
  [[nodiscard]] constexpr int bottom() const { return y + height; }
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] constexpr Rect grown(int by) const {
    return {x - by, y - by, width + 2 * by, height + 2 * by};
  }
  [[nodiscard]] constexpr Rect clippedTo(const Rect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top};
  }
};

/// A place between pixels: the middle of the top left pixel is 0.5, 0.5.
struct Point {
  float x = 0;
  float y = 0;
};

/// A window on an Image, with an origin of its own. Whatever falls outside it is left out, so threads may
/// draw at once on canvases that do not overlap.
class Canvas {
 public:
  explicit Canvas(Image& image) : image_(&image), clip_{0, 0, image.width(), image.height()} {}

  /// The same coordinates, but only `area` is drawn on.
  [[nodiscard]] Canvas clippedTo(const Rect& area) const;
  /// Only `area`, whose top left becomes 0, 0.
  [[nodiscard]] Canvas within(const Rect& area) const;
  [[nodiscard]] const Rect& bounds() const { return clip_; }

  /// Pixels that lie inside bounds().
  [[nodiscard]] std::span<Rgb> run(int x, int y, int count) const {
    return image_->row(y + top_).subspan(x + left_, count);
  }

  void blend(int x, int y, Rgb colour, int opacity) const {
    if (x < clip_.x || y < clip_.y || x >= clip_.right() || y >= clip_.bottom()) return;
    Rgb& pixel = run(x, y, 1).front();
    pixel = mix(pixel, colour, opacity);
  }
  void fill(const Rect& area, Rgb colour, int opacity = kOpaque) const;
  /// A line just inside the area.
  void frame(const Rect& area, Rgb colour, int thickness = 1, int opacity = kOpaque) const;
  /// The pattern of land that is not generated.
  void hatch(const Rect& area) const;
  /// `softness` is the width of the rim over which it fades.
  void disc(Point centre, float radius, Rgb colour, int opacity = kOpaque, float softness = 1) const;
  /// A line with round ends.
  void line(Point from, Point to, float width, Rgb colour, int opacity = kOpaque) const;
  void paste(const Image& picture, int x, int y) const;

  /// Calls visit(Rgb& pixel, Point middle) for each pixel that may lie within `reach` of the box from a to b.
  template <class Visit>
  void forEachPixelNear(Point a, Point b, float reach, Visit visit) const {
    const Rect area = around(a, b, reach).clippedTo(clip_);
    for (int y = area.y; y < area.bottom() && !area.empty(); ++y) {
      Point middle{static_cast<float>(area.x) + 0.5F, static_cast<float>(y) + 0.5F};
      for (Rgb& pixel : run(area.x, y, area.width)) {
        visit(pixel, middle);
        middle.x += 1;
      }
    }
  }

 private:
  [[nodiscard]] static Rect around(Point a, Point b, float reach);

  Image* image_;
  int left_ = 0;
  int top_ = 0;
  Rect clip_;
};

/// The opacity of a pixel whose middle lies `inside` pixels within a shape's edge.
[[nodiscard]] inline int coverage(float inside, int opacity = kOpaque) {
  return static_cast<int>(std::clamp(inside + 0.5F, 0.0F, 1.0F) * static_cast<float>(opacity));
}
}  // namespace seam
