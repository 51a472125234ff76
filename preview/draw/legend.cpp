#include "preview/draw/legend.h"

#include "preview/draw/text.h"

namespace seam {
namespace {
using Symbol = LegendEntry::Symbol;

constexpr int kLeastWidth = 236;
constexpr int kHeadingHeight = 32;
constexpr int kSectionGap = 20;
constexpr int kRowHeight = 25;
constexpr int kRampHeight = 62;
constexpr int kLabelIndent = 36;
constexpr TextStyle kHeading{.size = 12, .colour = theme::kAccent, .tracking = 2};
constexpr TextStyle kLabel{.size = 14};
constexpr TextStyle kValue{.size = 14, .colour = theme::kFaintInk, .align = Align::Right};

int heightOf(const LegendEntry& entry) { return entry.symbol == Symbol::Ramp ? kRampHeight : kRowHeight; }

int indentOf(const LegendEntry& entry) {
  return entry.symbol == Symbol::None || entry.symbol == Symbol::Ramp ? 0 : kLabelIndent;
}

std::string capitals(std::string text) {
  for (char& letter : text) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter;
  return text;
}

void drawBlend(const Canvas& canvas, const Rect& area, const std::vector<Rgb>& colours) {
  for (int i = 0; i < area.width; ++i) {
    canvas.fill({area.x + i, area.y, 1, area.height}, along(colours, i, area.width - 1));
  }
}

void drawRamp(const Canvas& canvas, int top, const LegendEntry& entry) {
  const int width = canvas.bounds().width;
  drawBlend(canvas, {0, top + 24, width, 12}, entry.colours);
  const int last = static_cast<int>(entry.ticks.size()) - 1;
  for (int i = 0; i <= last; ++i) {
    const Align align = i == 0 ? Align::Left : i == last ? Align::Right : Align::Centre;
    drawText(canvas, i * width / std::max(last, 1), top + 52, entry.ticks[i], {12, theme::kFaintInk, align});
  }
}

void drawSymbol(const Canvas& canvas, int top, const LegendEntry& entry) {
  const Rect area{0, top + 2, 24, 15};
  switch (entry.symbol) {
    case Symbol::None:
      break;
    case Symbol::Fill:
      drawBlend(canvas, area, entry.colours);
      break;
    case Symbol::Outline:
      if (entry.colours.size() > 1) canvas.fill(area, entry.colours[1]);
      canvas.frame(area, entry.colours[0], 2);
      break;
    case Symbol::Disc:
      canvas.disc({12, static_cast<float>(top) + 9.5F}, 7, entry.colours[0]);
      break;
    case Symbol::Hatch:
      canvas.hatch(area);
      canvas.frame(area, theme::kRule);
      break;
    case Symbol::Ramp:
      drawRamp(canvas, top, entry);
      break;
  }
}
}  // namespace

int legendWidth(const Legend& legend) {
  int width = 0;
  for (const LegendSection& section : legend) {
    for (const LegendEntry& entry : section.entries) {
      const int needed =
          indentOf(entry) + textWidth(entry.label, kLabel) + 12 + textWidth(entry.value, kValue);
      width = std::max({width, kLeastWidth, needed});
    }
  }
  return width;
}

int legendHeight(const Legend& legend) {
  int height = 0;
  for (const LegendSection& section : legend) {
    if (!section.entries.empty()) height += kHeadingHeight + kSectionGap;
    for (const LegendEntry& entry : section.entries) height += heightOf(entry);
  }
  return height;
}

void drawLegend(const Canvas& canvas, const Legend& legend) {
  const int width = canvas.bounds().width;
  int top = 0;
  for (const LegendSection& section : legend) {
    if (section.entries.empty()) continue;
    drawText(canvas, 0, top + 11, capitals(section.heading), kHeading);
    canvas.fill({0, top + 19, width, 1}, theme::kRule);
    top += kHeadingHeight;
    for (const LegendEntry& entry : section.entries) {
      drawSymbol(canvas, top, entry);
      drawText(canvas, indentOf(entry), top + 15, entry.label, kLabel);
      drawText(canvas, width, top + 15, entry.value, kValue);
      top += heightOf(entry);
    }
    top += kSectionGap;
  }
}
}  // namespace seam
