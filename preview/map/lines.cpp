#include "preview/map/lines.h"

#include <cstring>

namespace seam {
namespace {

struct Pen {
  Rgb colour;
  int width = 1;
  int opacity = kOpaque;
};

/// Where crosses(a column's value, its neighbour's) holds, draws along that side, inside the column.
template <class T, class Crosses>
void drawBorders(const Canvas& canvas, const Viewport& viewport, TilePos at, const Patch<T>& patch,
                 const Pen& pen, Crosses crosses, int sides = 0b1111) {
  for (int z = 0; z < kTileSide; ++z) {
    const T* row = patch.row(z);
    std::array<std::uint8_t, kTileSide> found;
    std::uint8_t any = 0;
    for (int x = 0; x < kTileSide; ++x) {
      found[x] = static_cast<std::uint8_t>(
          sides & (crosses(row[x], row[x - 1]) | crosses(row[x], row[x - kPatchSpan]) << 1 |
                   crosses(row[x], row[x + 1]) << 2 | crosses(row[x], row[x + kPatchSpan]) << 3));
      any |= found[x];
    }
    for (int x = 0; any != 0 && x < kTileSide; ++x) {
      if (found[x] == 0) continue;
      const Column c = at.origin() + Column{x, z};
      Rect area = viewport.rectOf(Box::spanning(c, c));
      area.width = std::max(area.width, 1);
      area.height = std::max(area.height, 1);
      const auto take = [&](int side, Rect strip, Rect rest) {
        if ((found[x] & side) == 0) return;
        canvas.fill(strip, pen.colour, pen.opacity);
        area = rest;
      };
      const int w = pen.width;
      take(1, {area.x, area.y, w, area.height}, {area.x + w, area.y, area.width - w, area.height});
      take(2, {area.x, area.y, area.width, w}, {area.x, area.y + w, area.width, area.height - w});
      take(4, {area.right() - w, area.y, std::min(w, area.width), area.height},
           {area.x, area.y, area.width - w, area.height});
      take(8, {area.x, area.bottom() - w, area.width, std::min(w, area.height)}, {});
    }
  }
}

void drawChunkLines(const Canvas& canvas, const Viewport& viewport, TilePos at) {
  const Rect tile = viewport.rectOf(at.box());
  for (int i = 0; i < kTileSide; i += ChunkPos::kSide) {
    const Column c = at.origin() + Column{i, i};
    const auto opacity = [](int block) { return block % RegionPos::kSide == 0 ? 190 : 60; };
    canvas.fill({viewport.pixelX(c.x), tile.y, 1, tile.height}, kChunkLine, opacity(c.x));
    canvas.fill({tile.x, viewport.pixelY(c.z), tile.width, 1}, kChunkLine, opacity(c.z));
  }
}

void drawBiomeLine(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns) {
  Patch<std::uint8_t> painted;
  std::uint8_t any = 0;
  for (std::size_t i = 0; i < painted.values.size(); ++i)
    any |= painted.values[i] = columns.traits.values[i].has(Trait::Biome) ? 1 : 0;
  if (any == 0) return;
  drawBorders(canvas, viewport, columns.at, painted, {kBiomeLine, 1, viewport.scale >= 2 ? 170 : 110},
              [](std::uint8_t here, std::uint8_t beside) { return here > beside; });
}

void drawKeptLine(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns, Keep kept,
                  Rgb colour) {
  std::uint16_t count = 0;
  for (const Keep keep : columns.keep.values) count = static_cast<std::uint16_t>(count + (keep == kept));
  if (count == 0 || count == columns.keep.values.size()) return;
  if (viewport.scale >= 2) {
    drawBorders(canvas, viewport, columns.at, columns.keep, {theme::kPaper, 1, 110},
                [kept](Keep here, Keep beside) { return (here == Keep::Free) & (beside == kept); });
  }
  drawBorders(canvas, viewport, columns.at, columns.keep, {colour, viewport.scale >= 4 ? 2 : 1, 240},
              [kept](Keep here, Keep beside) { return (here == kept) & (beside != kept); });
}
}  // namespace

void drawBevels(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns) {
  if (viewport.scale < 4) return;
  const int width = static_cast<int>(viewport.scale / 12) + 1;
  const auto stepsDown = [](Height here, Height beside) { return here > beside; };
  drawBorders(canvas, viewport, columns.at, columns.top, {rgb(0xfff8e0), width, 36}, stepsDown, 0b0011);
  drawBorders(canvas, viewport, columns.at, columns.top, {rgb(0x101828), width, 56}, stepsDown, 0b1100);
}

void drawLines(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns,
               Overlays overlays) {
  if (overlays.has(Overlay::Contours)) {
    drawBorders(canvas, viewport, columns.at, columns.surface, {kContourLine, 1, 100},
                [](Height here, Height beside) { return (here & -kContourStep) > (beside & -kContourStep); });
  }
  if (overlays.has(Overlay::Chunks)) drawChunkLines(canvas, viewport, columns.at);
  if (overlays.has(Overlay::Biome)) {
    drawBiomeLine(canvas, viewport, columns);
  }
  drawKeptLine(canvas, viewport, columns, Keep::Protected, kProtectedLine);
  drawKeptLine(canvas, viewport, columns, Keep::Base, kBaseLine);
}

void drawHoles(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns) {
  const Column origin = columns.at.origin();
  for (int z = 0; z < kTileSide; ++z) {
    const Keep* row = columns.keep.row(z);
    if (std::memchr(row, static_cast<int>(Keep::NotGenerated), kTileSide) == nullptr) continue;
    for (int x = 0; x < kTileSide; ++x) {
      const int first = x;
      while (x < kTileSide && row[x] == Keep::NotGenerated) ++x;
      if (x > first)
        canvas.hatch(viewport.rectOf(Box::spanning(origin + Column{first, z}, origin + Column{x - 1, z})));
    }
  }
}
}  // namespace seam
