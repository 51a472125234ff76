#include "preview/draw/sheet.h"

#include <fmt/core.h>

#include <numeric>

#include "preview/draw/text.h"

namespace seam {
namespace {
constexpr int kMargin = 28;
constexpr int kHeaderHeight = 52;
constexpr int kGap = 28;
constexpr int kCaptionHeight = 28;
constexpr int kNoteHeight = 20;
constexpr int kAxisHeight = 22;
constexpr int kScaleBarHeight = 36;
constexpr int kScaleBarRoom = 260;
constexpr TextStyle kTitle{.size = 26};
constexpr TextStyle kSubtitle{.size = 15, .colour = theme::kFaintInk};
constexpr TextStyle kCaption{.size = 16};
constexpr TextStyle kNote{.size = 13, .colour = theme::kFaintInk};
constexpr TextStyle kTick{.size = 12, .colour = theme::kFaintInk};

/// A panel with its caption, axes and notes.
struct Cell {
  int width = 0;
  int height = 0;
  Rect panel;  // within the cell
};

int coordinateWidth(int from, int to) {
  return std::max(textWidth(std::to_string(from), kTick), textWidth(std::to_string(to), kTick));
}

Cell measure(const Panel& panel) {
  const int left = panel.map ? coordinateWidth(panel.map->box.z0, panel.map->box.z1) + 12 : 0;
  const int top = (panel.caption.empty() ? 0 : kCaptionHeight) + (panel.map ? kAxisHeight : 0);
  int width = std::max({panel.width, textWidth(panel.caption, kCaption), panel.map ? kScaleBarRoom : 0});
  for (const std::string& note : panel.notes) width = std::max(width, textWidth(note, kNote));
  const int below = (panel.map ? kScaleBarHeight : 0) + static_cast<int>(panel.notes.size()) * kNoteHeight;
  return {left + width, top + panel.height + below, {left, top, panel.width, panel.height}};
}

void drawCoordinates(const Canvas& canvas, const Rect& area, const Viewport& map) {
  const int step = roundStep(map.scale, std::max(90, coordinateWidth(map.box.x0, map.box.x1) + 40));
  for (int x = -floorDiv(-map.box.x0, step) * step; x <= map.box.x1; x += step) {
    const int at = area.x + map.pixelX(x);
    canvas.fill({at, area.y - 6, 1, 5}, theme::kFaintInk);
    drawText(canvas, at, area.y - 10, std::to_string(x), {kTick.size, kTick.colour, Align::Centre});
  }
  for (int z = -floorDiv(-map.box.z0, step) * step; z <= map.box.z1; z += step) {
    const int at = area.y + map.pixelY(z);
    canvas.fill({area.x - 6, at, 5, 1}, theme::kFaintInk);
    drawText(canvas, area.x - 10, at + 5, std::to_string(z), {kTick.size, kTick.colour, Align::Right});
  }
}

void drawScaleBar(const Canvas& canvas, int left, int top, double scale) {
  constexpr int kParts = 5;
  const int blocks = roundStep(scale, 60);
  const auto pixelsOf = [&](int parts) { return static_cast<int>(blocks * scale * parts / kParts); };
  for (int part = 0; part < kParts; part += 2) {
    canvas.fill({left + pixelsOf(part), top, pixelsOf(part + 1) - pixelsOf(part), 6}, theme::kInk);
  }
  canvas.frame({left, top, pixelsOf(kParts), 6}, theme::kInk);
  drawText(canvas, left + pixelsOf(kParts) + 10, top + 8,
           fmt::format("{} block{}", withCommas(blocks), blocks == 1 ? "" : "s"), {.size = 13});
}

void drawNorth(const Canvas& canvas, int right, int top, bool roomy) {
  const Point tip{static_cast<float>(right) - 5.5F, static_cast<float>(top) - 4};
  for (const Point end :
       {Point{tip.x, tip.y + 14}, Point{tip.x - 4, tip.y + 6}, Point{tip.x + 4, tip.y + 6}}) {
    canvas.line(tip, end, 1.5F, theme::kInk);
  }
  drawText(canvas, right - 15, top + 8, "N", {13, theme::kInk, Align::Right});
  if (roomy) drawText(canvas, right - 44, top + 8, "x across, z down", {13, theme::kFaintInk, Align::Right});
}

void drawCell(const Canvas& canvas, int left, int top, const Cell& cell, const Panel& panel) {
  const Rect area{left + cell.panel.x, top + cell.panel.y, panel.width, panel.height};
  drawText(canvas, area.x, top + 16, panel.caption, kCaption);
  if (panel.framed) canvas.frame(area.grown(1), theme::kRule);
  panel.draw(canvas.within(area));
  int below = area.bottom();
  if (panel.map) {
    drawCoordinates(canvas, area, *panel.map);
    drawScaleBar(canvas, area.x, below + 20, panel.map->scale);
    drawNorth(canvas, left + cell.width, below + 20, panel.width > 2 * kScaleBarRoom);
    below += kScaleBarHeight;
  }
  for (const std::string& note : panel.notes) drawText(canvas, area.x, below += kNoteHeight, note, kNote);
}

/// Where each of some lengths starts when they are laid end to end with gaps, and where one more would.
std::vector<std::int64_t> startsOf(const std::vector<int>& lengths, int first) {
  std::vector<std::int64_t> starts{first};
  for (const int length : lengths) starts.push_back(starts.back() + length + kGap);
  return starts;
}
}  // namespace

int roundStep(double scale, int pixels) {
  for (int decade = 1;; decade *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (factor * decade * scale >= pixels) return factor * decade;
    }
  }
}

Image drawSheet(const Sheet& sheet) {
  const auto perRow = static_cast<std::size_t>(sheet.panelsPerRow);
  std::vector<Cell> cells;
  std::vector<int> widths(std::min(perRow, sheet.panels.size()));
  std::vector<int> heights((sheet.panels.size() + perRow - 1) / perRow);
  for (std::size_t i = 0; i < sheet.panels.size(); ++i) {
    const Cell& cell = cells.emplace_back(measure(sheet.panels[i]));
    widths[i % perRow] = std::max(widths[i % perRow], cell.width);
    heights[i / perRow] = std::max(heights[i / perRow], cell.height);
  }
  const std::vector<std::int64_t> lefts = startsOf(widths, kMargin);
  const std::vector<std::int64_t> tops = startsOf(heights, kMargin + kHeaderHeight);
  const Rect first = cells.empty() ? Rect{} : cells.front().panel;
  const int subtitleLeft = kMargin + first.x + textWidth(sheet.title, kTitle) + 18;
  const Rect legend{static_cast<int>(lefts.back()), kMargin + kHeaderHeight + first.y,
                    legendWidth(sheet.legend), legendHeight(sheet.legend)};

  const std::int64_t right = lefts.back() + (legend.empty() ? -kGap : legend.width);
  Image image(std::max<std::int64_t>(right, subtitleLeft + textWidth(sheet.subtitle, kSubtitle)) + kMargin,
              std::max<std::int64_t>(tops.back() - kGap, legend.bottom()) + kMargin);
  const Canvas canvas(image);
  canvas.fill(canvas.bounds(), theme::kPaper);
  drawText(canvas, kMargin + first.x, kMargin + 26, sheet.title, kTitle);
  drawText(canvas, subtitleLeft, kMargin + 26, sheet.subtitle, kSubtitle);
  drawLegend(canvas.within(legend), sheet.legend);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    drawCell(canvas, static_cast<int>(lefts[i % perRow]), static_cast<int>(tops[i / perRow]), cells[i],
             sheet.panels[i]);
  }
  return image;
}

Image drawBare(const Panel& panel) {
  Image image(panel.width, panel.height);
  panel.draw(Canvas(image));
  return image;
}
}  // namespace seam
