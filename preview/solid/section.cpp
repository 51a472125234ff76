#include "preview/solid/section.h"

#include <fmt/core.h>

#include <memory>

#include "preview/draw/text.h"
#include "preview/map/data_colours.h"
#include "preview/solid/block_looks.h"
#include "preview/solid/scenery.h"

namespace seam {
namespace {
using Matter = BlockLook::Matter;

constexpr int kMostHeight = 440;
constexpr int kAxisWidth = 44;
constexpr int kZoneHeight = 22;
constexpr int kAxisHeight = 24;
constexpr int kBackdrop = 10;  // columns behind the cut that show through the haze
constexpr std::array kSky{rgb(0xf3ead6), rgb(0xc6dce8), rgb(0xa3c6e2)};
constexpr Rgb kCut = kCutFillColours[1];
constexpr Rgb kFill = kCutFillColours[5];
constexpr Rgb kOldGround = rgb(0x2b2420);
constexpr TextStyle kTick{12, theme::kFaintInk, Align::Centre};

/// What the two panels share.
struct Cut {
  const PlannedLand& planned;
  std::vector<Column> columns;
  Viewport across;  // x counts the columns
  int lowest = kHighestY;
  int highest = kLowestY;
  double rise = 1;  // pixels a block, upright

  [[nodiscard]] int count() const { return static_cast<int>(columns.size()); }
  [[nodiscard]] int topOf(int y) const { return static_cast<int>((highest - y) * rise); }
  [[nodiscard]] int height() const { return std::max(topOf(lowest - 1), 1); }
  [[nodiscard]] Rect rectOf(int first, int last, int low, int high) const {
    return {across.pixelX(first), topOf(high), across.pixelX(last + 1) - across.pixelX(first),
            topOf(low - 1) - topOf(high)};
  }

  /// Calls visit(first, last, value) for each run of columns on which valueAt(Column) is the same.
  template <class ValueAt, class Visit>
  void forEachRun(ValueAt valueAt, Visit visit) const {
    for (int first = 0, last = 0; first < count(); first = ++last) {
      const auto value = valueAt(columns[first]);
      while (last + 1 < count() && valueAt(columns[last + 1]) == value) ++last;
      visit(first, last, value);
    }
  }
};

class Profile {
 public:
  Profile(const Cut& cut, const BlockView& blocks)
      : cut_(cut), blocks_(blocks), looks_(blocks.blocks()), tints_(blocks) {
    const Column way = cut.columns.back() - cut.columns.front();
    away_ =
        std::abs(way.x) >= std::abs(way.z) ? Column{0, way.x < 0 ? 1 : -1} : Column{way.z < 0 ? -1 : 1, 0};
  }

  void draw(const Canvas& canvas) {
    for (int i = 0; i < cut_.count(); ++i) {
      const Rect whole = cut_.rectOf(i, i, cut_.lowest, cut_.highest);
      if (whole.width == 0) continue;
      const Column c = cut_.columns[i];
      if (!blocks_.loaded(c)) canvas.hatch(whole);
      for (int y = cut_.highest, depth = 0; y >= cut_.lowest && blocks_.loaded(c); --y) {
        canvas.fill(cut_.rectOf(i, i, y, y), colourAt({c.x, y, c.z}, depth));
      }
    }
  }

 private:
  /// `depth` counts the blocks of water or ground that lie right above.
  Rgb colourAt(BlockPos pos, int& depth) {
    const BlockLook& look = looks_[blocks_.at(pos)];
    depth = look.bulky && look.matter != Matter::Leaves ? depth + 1 : 0;
    if (!look.bulky) return backdropAt(pos);
    const Rgb colour = tints_.at(pos, look.swatch);
    if (look.matter == Matter::Water) return underWater(kSky[1], colour, depth + 1);
    if (look.matter == Matter::FallingWater) return mix(colour, rgb(0xffffff), 170);
    return lit(colour, std::max(262 - 3 * depth, 190) +
                           (look.matter == Matter::Leaves ? (pos.x + pos.y + pos.z) % 2 * 10 : 0));
  }

  Rgb backdropAt(BlockPos pos) {
    const Rgb sky = along(kSky, pos.y - cut_.lowest, cut_.highest - cut_.lowest);
    for (int step = 1; step <= kBackdrop; ++step) {
      pos = pos + BlockPos{away_.x, 0, away_.z};
      if (pos.y > blocks_.top(pos.column())) continue;
      const BlockLook& look = looks_[blocks_.at(pos)];
      if (look.bulky) return mix(tints_.at(pos, look.swatch), sky, 90 + 12 * step);
    }
    return sky;
  }

  const Cut& cut_;
  const BlockView& blocks_;
  BlockLooks looks_;
  BiomeTints tints_;
  Column away_;
};

void drawEarthworks(const Canvas& canvas, const Cut& cut) {
  int previous = kNoHeight;
  for (int i = 0; i < cut.count(); ++i) {
    const int before = cut.planned.land.ground[cut.columns[i]];
    const int after = cut.planned.landscape().ground(cut.columns[i]);
    const Rect moved = cut.rectOf(i, i, std::min(before, after) + 1, std::max(before, after));
    for (int y = moved.y; y < moved.bottom(); ++y) {
      for (int x = moved.x; x < moved.right(); ++x) {
        canvas.blend(x, y, after < before ? kCut : kFill, (x + y) % 7 == 0 ? 170 : 30);
      }
    }
    if (before != after) {
      canvas.fill({moved.x, cut.topOf(before), moved.width, 1}, kOldGround);
      const int high = previous == kNoHeight ? before : std::max(before, previous);
      const int low = previous == kNoHeight ? before : std::min(before, previous);
      canvas.fill({moved.x, cut.topOf(high), 1, cut.topOf(low) - cut.topOf(high)}, kOldGround);
    }
    previous = before;
  }
}

void drawLevels(const Canvas& canvas, const Cut& cut, bool after) {
  const auto waterAt = [&](Column c) {
    return after ? cut.planned.landscape().water(c) : cut.planned.land.water[c];
  };
  int free = 0;  // the first pixel that no tag covers
  cut.forEachRun(waterAt, [&](int first, int last, int level) {
    if (level == kNoHeight) return;
    const Rect pool = cut.rectOf(first, last, level, level);
    const int middle = std::clamp(pool.x + pool.width / 2, 26, std::max(26, cut.across.width() - 26));
    if (pool.width < 20 || middle - 26 < free) return;
    free = middle + 26;
    drawTag(canvas, {static_cast<float>(middle), static_cast<float>(pool.y - 13)}, fmt::format("y {}", level),
            {.size = 12});
  });
}

void drawZones(const Canvas& canvas, const Cut& cut, bool after) {
  constexpr std::array<std::string_view, 4> kKept{"", "BASE", "PROTECTED", ""};
  const Landscape landscape = cut.planned.landscape();
  const auto kindAt = [&](Column c) {
    return after ? std::pair(landscape.keep(c), landscape.plan.zone[c])
                 : std::pair(landscape.land.keep[c], Zone::None);
  };
  cut.forEachRun(kindAt, [&](int first, int last, std::pair<Keep, Zone> kind) {
    const auto [keep, zone] = kind;
    const std::string_view name = zone == Zone::None ? kKept[static_cast<std::size_t>(keep)]
                                                     : kZoneNames[static_cast<std::size_t>(zone)];
    if (name.empty()) return;
    const Rgb colour = zone == Zone::None ? kPlainKept : kZoneColours[static_cast<std::size_t>(zone)];
    const Rect area = cut.rectOf(first, last, 0, 0);
    canvas.fill({area.x, 3, area.width, kZoneHeight - 3}, colour);
    const TextStyle style{11, colour.g < 130 ? theme::kInk : theme::kPaper, Align::Centre, 1};
    if (textWidth(name, style) + 4 <= area.width)
      drawText(canvas, area.x + area.width / 2, kZoneHeight - 5, name, style);
  });
}

void drawAxes(const Canvas& canvas, const Cut& cut) {
  const int upright = roundStep(cut.rise, 36);
  for (int y = floorDiv(cut.highest - 2, upright) * upright; y > cut.lowest; y -= upright) {
    const int at = (cut.topOf(y) + cut.topOf(y - 1)) / 2;
    canvas.fill({kAxisWidth - 5, at, 5, 1}, theme::kFaintInk);
    drawText(canvas, kAxisWidth - 9, at + 5, std::to_string(y), {kTick.size, kTick.colour, Align::Right});
  }
  const auto label = [&](int i) { return fmt::format("x {}  z {}", cut.columns[i].x, cut.columns[i].z); };
  const int room = std::max(textWidth(label(0), kTick), textWidth(label(cut.count() - 1), kTick));
  for (int i = 0; i < cut.count(); i += roundStep(cut.across.scale, room + 40)) {
    const int at = kAxisWidth + cut.across.pixelX(i);
    if (at + room > canvas.bounds().right() && i > 0) break;
    canvas.fill({at, cut.height() + kZoneHeight, 1, 5}, theme::kFaintInk);
    drawText(canvas, at, cut.height() + kZoneHeight + 18, label(i), {kTick.size, kTick.colour});
  }
}

Cut measure(const PlannedLand& planned, const std::vector<Column>& columns, double scale, int pixels) {
  const Box line{0, 0, static_cast<int>(columns.size()) - 1, 0};
  Cut cut{
      planned, columns, {line, scale > 0 ? scale : std::min(Viewport::fitting(line, pixels).scale, 16.0)}};
  const Landscape after = planned.landscape();
  for (const Column c : columns) {
    const int before = planned.land.ground[c];
    if (before == kNoHeight) continue;
    cut.lowest = std::min({cut.lowest, before - 6, after.ground(c) - 6});
    cut.highest = std::max({cut.highest, before + planned.land.canopy[c] + 3, planned.land.water[c] + 8,
                            std::max(after.ground(c), after.water(c)) + 12});
  }
  if (cut.highest < cut.lowest) cut.lowest = (cut.highest = planned.land.seaSurface + 16) - 32;
  const double fitted = Viewport::fitting({0, cut.lowest, 0, cut.highest}, kMostHeight).scale;
  cut.rise = scale > 0 ? scale : std::min(fitted, std::max(cut.across.scale, 3.0));
  // Slopes keep their true angles unless that would make the cut much narrower.
  if (cut.rise < cut.across.scale && 3 * cut.rise >= 2 * cut.across.scale) cut.across.scale = cut.rise;
  return cut;
}

Panel panelOf(const std::shared_ptr<const Cut>& cut, const std::shared_ptr<const BlockView>& blocks,
              bool after, bool bare) {
  const Rect area{bare ? 0 : kAxisWidth, 0, cut->across.width(), cut->height()};
  const auto draw = [=](const Canvas& canvas) {
    canvas.fill(canvas.bounds(), theme::kPaper);
    Profile(*cut, *blocks).draw(canvas.within(area));
    if (after) drawEarthworks(canvas.within(area), *cut);
    if (bare) return;
    drawLevels(canvas.within(area), *cut, after);
    drawZones(canvas.within({area.x, area.bottom(), area.width, kZoneHeight}), *cut, after);
    drawAxes(canvas, *cut);
  };
  return {.width = area.right(),
          .height = area.height + (bare ? 0 : kZoneHeight + kAxisHeight),
          .draw = draw,

          .framed = false};
}
}  // namespace

std::array<Panel, 2> sectionPanels(const Scene& scene, const PlannedLand& planned,
                                   const std::vector<Column>& columns, const Look& look, int pixels) {
  const auto cut = std::make_shared<const Cut>(measure(planned, columns, look.scale, pixels));
  const Box near = Box::spanning(columns.front(), columns.back()).grown(kBackdrop);
  std::array panels{panelOf(cut, sceneryBefore(planned), false, look.bare),
                    panelOf(cut, sceneryAfter(planned, scene.config, look.overlays, near), true, look.bare)};
  if (cut->rise != cut->across.scale) {
    panels[1].notes.push_back(fmt::format("Heights are drawn at {:.2g} times the scale of lengths.",
                                          cut->rise / cut->across.scale));
  }
  return panels;
}

LegendSection sectionKey() {
  using Symbol = LegendEntry::Symbol;
  return {"Ground",
          {{Symbol::Outline, {kCut, mix(kSky[1], kCut, 60)}, "Cut away"},
           {Symbol::Outline, {kFill, mix(kPlainKept, kFill, 60)}, "Filled"},
           {Symbol::Outline, {kOldGround, kPlainLand}, "The ground before"}}};
}
}  // namespace seam
