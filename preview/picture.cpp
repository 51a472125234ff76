#include "preview/picture.h"

#include <fmt/core.h>

#include "libplanner/config/knobs.h"
#include "preview/draw/text.h"
#include "preview/map/map.h"
#include "preview/solid/iso.h"
#include "preview/solid/scenery.h"
#include "preview/solid/section.h"
#include "preview/solid/section_line.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, kViewNames.size()> kTitles{
    "Seam plan",    "Before the seam",  "Zones",    "Water levels",
    "Cut and fill", "Before and after", "The seam", "Section"};

int rootAbove(std::size_t count) {
  int root = 1;
  while (static_cast<std::size_t>(root) * root < count) ++root;
  return root;
}

/// Two panels as one, with nothing between them.
Panel joined(const Panel& first, const Panel& second, bool across) {
  const Rect rest{across ? first.width : 0, across ? 0 : first.height, second.width, second.height};
  return {rest.right(), rest.bottom(), [=](const Canvas& canvas) {
            first.draw(canvas.within({0, 0, first.width, first.height}));
            second.draw(canvas.within(rest));
          }};
}

/// Makes the panels of a scene, grid by grid.
class Panels {
 public:
  Panels(const Scene& scene, const Look& look, const Workers& workers)
      : scene_(scene), look_(look), workers_(workers) {
    for (std::size_t i = 0; i < scene.lands.size(); ++i) {
      const Box& bounds = scene.lands[i].land.bounds;
      const Box box = look.crop ? look.crop->clippedTo(bounds) : bounds;
      if (!box.empty())
        subjects_.push_back(
            {scene.lands[i], box, scene.lands.size() > 1 ? fmt::format("Grid {}", i + 1) : ""});
    }
    if (subjects_.empty()) throw outsideOf(scene, "--crop", "the box");
  }

  std::vector<Panel> make(int side) && {
    if (!look_.bare && subjects_.size() > 1 && look_.view != View::Section)
      side = side * 3 / (2 * rootAbove(subjects_.size()));
    const double scale = look_.scale > 0 ? look_.scale : fittedScale(side);
    for (const Subject& subject : subjects_) {
      if (look_.view == View::Iso) {
        addIso(subject, scale);
      } else if (look_.view == View::Section) {
        addSection(subject, side);
      } else if (look_.view == View::Compare) {
        addPair(subject, {mapOf(subject, View::Before, scale), mapOf(subject, View::Plan, scale)}, true);
      } else {
        panels_.push_back(mapOf(subject, look_.view, scale));
      }
    }
    if (panels_.empty())
      throw outsideOf(scene_, "--line", look_.crop ? "the part of the line in the crop" : "the line");
    return std::move(panels_);
  }

 private:
  /// A grid, and the part of it that is drawn.
  struct Subject {
    const PlannedLand& planned;
    Box box;
    std::string name;
  };

  /// One scale for all the panels, so that they can be compared.
  [[nodiscard]] double fittedScale(int side) const {
    double scale = Viewport::kMostScale / 2;
    for (const Subject& subject : subjects_) {
      const double fitted =
          Viewport::fitting(subject.box, look_.view == View::Compare ? side * 7 / 8 : side).scale;
      // Detail is given up only when the picture would be half as large again.
      const double flat = fitted >= 1 ? fitted : Viewport::fitting(subject.box, side * 3 / 2).scale;
      scale = std::min(scale, look_.view == View::Iso ? isoScale(subject.box, side * 3 / 2) : flat);
    }
    return scale;
  }

  [[nodiscard]] Panel mapOf(const Subject& subject, View view, double scale) const {
    const Map map{scene_, subject.planned, view, look_.overlays, {subject.box, scale}};
    return {.width = map.viewport.width(),
            .height = map.viewport.height(),
            .draw = [map, &workers = workers_](const Canvas& canvas) { drawMap(canvas, map, workers); },
            .map = map.viewport,
            .caption = subject.name};
  }

  void addPair(const Subject& subject, std::array<Panel, 2> pair, bool across) {
    if (look_.bare) return panels_.push_back(joined(pair[0], pair[1], across));
    pair[0].caption = subject.name.empty() ? "Before" : subject.name + ", before";
    pair[1].caption = subject.name.empty() ? "After" : subject.name + ", after";
    panels_.append_range(pair);
  }

  void addIso(const Subject& subject, double scale) {
    const auto& [planned, box, name] = subject;
    Panel panel = isoPanel(
        sceneryAfter(planned, scene_.config, look_.overlays, box),
        {box, planned.land.ground.sharedLayout(), floorOf(planned, box), look_.side, scale}, workers_);
    panel.caption = name;
    panels_.push_back(std::move(panel));
  }

  void addSection(const Subject& subject, int side) {
    const auto [from, to] = look_.line ? *look_.line : tellingLine(subject.planned, subject.box);
    const std::vector<Column> columns = columnsAlong(from, to, subject.box);
    if (columns.empty()) return;
    addPair(subject, sectionPanels(scene_, subject.planned, columns, look_, side), false);
    if (!look_.bare) panels_.push_back(locator(subject, columns.front(), columns.back(), side));
  }

  /// A strip of the map with a section's line on it.
  [[nodiscard]] Panel locator(const Subject& subject, Column from, Column to, int side) const {
    constexpr int kBeside = 24;
    const Box box = Box::spanning(from, to).grown(kBeside).clippedTo(subject.planned.land.bounds);
    const double scale = std::min(Viewport::fitting({0, 0, box.width() - 1, 0}, side).scale,
                                  Viewport::fitting({0, 0, 0, box.depth() - 1}, side / 4).scale);
    Panel panel =
        mapOf({subject.planned, box,
               fmt::format("The line, from A at x {}, z {} to B at x {}, z {}", from.x, from.z, to.x, to.z)},
              View::Plan, scale);
    panel.draw = [drawMap = panel.draw, a = panel.map->centreOf(from),
                  b = panel.map->centreOf(to)](const Canvas& canvas) {
      drawMap(canvas);
      canvas.line(a, b, 4, theme::kPaper, 160);
      canvas.line(a, b, 2, theme::kInk);
      drawTag(canvas, a, "A", {.size = 12});
      drawTag(canvas, b, "B", {.size = 12});
    };
    return panel;
  }

  const Scene& scene_;
  const Look& look_;
  const Workers& workers_;
  std::vector<Subject> subjects_;
  std::vector<Panel> panels_;
};

int panelsPerRow(View view, std::size_t count) {
  return view == View::Section ? 1 : view == View::Compare ? 2 * rootAbove(count / 8) : rootAbove(count);
}
}  // namespace

std::vector<Panel> panelsOf(const Scene& scene, const Look& look, const Workers& workers, int side) {
  return Panels(scene, look, workers).make(side);
}

Legend legendOf(const Scene& scene, View view, Overlays overlays) {
  if (view == View::Iso) return {};
  if (view == View::Section) return {sectionKey(), zoneKey(scene.figures)};
  return mapLegend(scene, view == View::Compare ? View::Plan : view, overlays);
}

std::string subtitleOf(const Scene& scene) {
  return fmt::format("{} style  ·  seed {}", kStyleNames[static_cast<std::size_t>(scene.config.style)],
                     scene.config.seed);
}

std::vector<Image> drawScene(const Scene& scene, const Look& look, const Workers& workers) {
  std::vector<Panel> panels = panelsOf(scene, look, workers);
  std::vector<Image> images;
  if (look.bare) {
    for (const Panel& panel : panels) images.push_back(drawBare(panel));
    return images;
  }
  const int perRow = panelsPerRow(look.view, panels.size());
  images.push_back(drawSheet({.title = std::string(kTitles[static_cast<std::size_t>(look.view)]),
                              .subtitle = look.view == View::Before ? "as surveyed" : subtitleOf(scene),
                              .panels = std::move(panels),
                              .panelsPerRow = perRow,
                              .legend = legendOf(scene, look.view, look.overlays)}));
  return images;
}
}  // namespace seam
