#include "preview/map/resample.h"

#include <cstring>

namespace seam {
namespace {
/// The first pixel of each of a tile's columns or rows in view, and the pixel after the last.
using Starts = std::array<int, kTileSide + 1>;

void enlarge(const Canvas& canvas, const Box& part, const Starts& xs, const Starts& ys,
             const PerColumn<Rgb>& colours) {
  const int width = xs[part.x1 + 1] - xs[part.x0];
  for (int z = part.z0; z <= part.z1; ++z) {
    const Rgb* from = &colours[z * kTileSide];
    Rgb* const first = canvas.run(xs[part.x0], ys[z], width).data();
    if (width == part.width()) {
      std::memcpy(first, from + part.x0, width * sizeof(Rgb));
    } else {
      Rgb* into = first;
      for (int x = part.x0; x <= part.x1; ++x) {
        for (int count = xs[x + 1] - xs[x]; count > 0; --count) *into++ = from[x];
      }
    }
    for (int y = ys[z] + 1; y < ys[z + 1]; ++y)
      std::copy_n(first, width, canvas.run(xs[part.x0], y, width).data());
  }
}

/// Calls visit(pixel, first column, last column). A pixel's columns that lie in the tile before are left out.
template <class Visit>
void forEachPixel(const Starts& starts, int first, int last, Visit visit) {
  for (int i = first; i <= last; ++i) {
    if (starts[i + 1] == starts[i]) continue;
    visit(starts[i], first, i);
    first = i + 1;
  }
}

void reduce(const Canvas& canvas, const Box& part, const Starts& xs, const Starts& ys,
            const PerColumn<Rgb>& colours) {
  forEachPixel(ys, part.z0, part.z1, [&](int y, int z0, int z1) {
    std::array<std::uint16_t, 3 * static_cast<std::size_t>(kTileSide)> sums{};
    for (int z = z0; z <= z1; ++z) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(&colours[z * kTileSide]);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = static_cast<std::uint16_t>(sums[i] + bytes[i]);
    }
    forEachPixel(xs, part.x0, part.x1, [&](int x, int x0, int x1) {
      const float share = 1.0F / static_cast<float>((x1 - x0 + 1) * (z1 - z0 + 1));
      const auto mean = [&](int channel) {
        int sum = 0;
        for (int i = x0; i <= x1; ++i) sum += sums[3 * i + channel];
        return static_cast<std::uint8_t>(static_cast<float>(sum) * share + 0.25F);
      };
      canvas.run(x, y, 1).front() = {mean(0), mean(1), mean(2)};
    });
  });
}
}  // namespace

void drawColumns(const Canvas& canvas, const Viewport& viewport, TilePos at, const PerColumn<Rgb>& colours) {
  const Column origin = at.origin();
  const Box shown = at.box().clippedTo(viewport.box);
  const Box part = Box::spanning(shown.northWest() - origin, shown.southEast() - origin);
  Starts xs;
  Starts ys;
  for (int i = 0; i <= kTileSide; ++i) {
    xs[i] = viewport.pixelX(origin.x + i);
    ys[i] = viewport.pixelY(origin.z + i);
  }
  (viewport.scale >= 1 ? enlarge : reduce)(canvas, part, xs, ys, colours);
}
}  // namespace seam
