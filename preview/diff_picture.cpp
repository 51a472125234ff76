#include "preview/diff_picture.h"

#include <bit>

namespace seam {
namespace {
constexpr Rgb kChanged{213, 94, 0};
constexpr Rgb kOutline{0, 114, 178};

void fadeRow(const Raster& raster, int y, std::span<Rgb> row) {
  withFormat(raster.format, [&](auto format) {
    const std::uint8_t* source = raster.row(y);
    for (int x = 0; x < static_cast<int>(row.size()); ++x) {
      const auto pixel = pixelAt<std::uint64_t, format()>(source, x);
      const auto sample = [&](int index) { return static_cast<int>(pixel >> (16 * index + 8) & 0xFF); };
      const int darkness = 255 - (sample(0) + 2 * sample(1) + sample(2)) / 4;
      // Few shades, so that the picture packs quickly.
      const auto grey = static_cast<std::uint8_t>(255 - (darkness * sample(3) >> 12) * 6);
      row[static_cast<std::size_t>(x)] = {grey, grey, grey};
    }
  });
}

void fill(Image& image, const Box& box, Rgb colour) {
  const Box part = box.clippedTo({0, 0, image.width() - 1, image.height() - 1});
  for (int y = part.z0; y <= part.z1 && !part.empty(); ++y) {
    std::fill_n(image.row(y).begin() + part.x0, part.width(), colour);
  }
}

void outline(Image& image, const Box& region) {
  const int thickness = 1 + std::min(image.width(), image.height()) / 600;
  const Box box = region.grown(3 * thickness + 2).clippedTo({0, 0, image.width() - 1, image.height() - 1});
  const Box inner = box.grown(-thickness);
  for (const Box& side :
       {Box{box.x0, box.z0, box.x1, inner.z0 - 1}, Box{box.x0, inner.z1 + 1, box.x1, box.z1},
        Box{box.x0, box.z0, inner.x0 - 1, box.z1}, Box{inner.x1 + 1, box.z0, box.x1, box.z1}}) {
    fill(image, side, kOutline);
  }
}
}  // namespace

Image drawDiff(const Raster& a, const Raster& b, const PixelDiff& diff, const Workers& workers) {
  const auto rows = static_cast<std::size_t>(diff.shared.depth());
  const auto width = static_cast<std::size_t>(diff.shared.width());
  Image image(std::max(a.width, b.width), std::max(a.height, b.height), {255, 255, 255});
  workers.parallelFor(rows, [&](std::size_t y) {
    fadeRow(b, static_cast<int>(y), image.row(static_cast<int>(y)).first(width));
  });
  for (const Box& strip : diff.overhangs) fill(image, strip, kChanged);
  for (const Region& region : diff.regions) outline(image, region.box);
  const std::size_t across = diff.marks.size() / rows;
  workers.parallelFor(rows, [&](std::size_t y) {
    const std::span<Rgb> row = image.row(static_cast<int>(y));
    for (std::size_t cell = 0; cell < across; ++cell) {
      for (unsigned word = diff.marks[y * across + cell]; word != 0; word &= word - 1) {
        row[cell * RegionCell::kSide + static_cast<std::size_t>(std::countr_zero(word))] = kChanged;
      }
    }
  });
  return image;
}
}  // namespace seam
