#include "preview/picture.h"

#include <fmt/core.h>

#include "libplanner/config/knobs.h"
#include "libsurvey/error.h"
#include "preview/map/map.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, kViewNames.size()> kTitles{
    "Seam plan",    "Before the seam",  "Zones",    "Water levels",
    "Cut and fill", "Before and after", "The seam", "Section"};

/// A grid, and the part of it that is drawn.
struct Subject {
  const PlannedLand& planned;
  Box box;
  std::string caption;
};

std::vector<Subject> subjectsOf(const Scene& scene, const Look& look) {
  std::vector<Subject> subjects;
  for (std::size_t i = 0; i < scene.lands.size(); ++i) {
    const Box& bounds = scene.lands[i].land.bounds;
    if (look.crop && !look.crop->overlaps(bounds)) continue;
    subjects.push_back({scene.lands[i], look.crop ? look.crop->clippedTo(bounds) : bounds,
                        scene.lands.size() > 1 ? fmt::format("Grid {}", i + 1) : ""});
  }
  if (subjects.empty()) throw outsideOf(scene, "--crop", "the box");
  return subjects;
}

int rootAbove(std::size_t count) {
  int root = 1;
  while (static_cast<std::size_t>(root) * root < count) ++root;
  return root;
}

/// One scale for all the panels, so that they can be compared.
double mapScale(const std::vector<Subject>& subjects, int side) {
  constexpr double kMostZoom = 16;
  double scale = kMostZoom;
  for (const Subject& subject : subjects) {
    // Detail is given up only when the picture would be half as large again.
    const double fitted = Viewport::fitting(subject.box, side).scale;
    scale = std::min(scale, fitted >= 1 ? fitted : Viewport::fitting(subject.box, side * 3 / 2).scale);
  }
  return scale;
}

Panel mapPanel(const Map& map, std::string caption, const Workers& workers) {
  return {.width = map.viewport.width(),
          .height = map.viewport.height(),
          .draw = [map, &workers](const Canvas& canvas) { drawMap(canvas, map, workers); },
          .map = map.viewport,
          .caption = std::move(caption)};
}

/// Two panels as one, with nothing between them.
Panel sideBySide(const Panel& left, const Panel& right) {
  return {left.width + right.width, left.height, [=](const Canvas& canvas) {
            left.draw(canvas.within({0, 0, left.width, left.height}));
            right.draw(canvas.within({left.width, 0, right.width, right.height}));
          }};
}
}  // namespace

std::vector<Panel> panelsOf(const Scene& scene, const Look& look, const Workers& workers, int side) {
  const std::vector<Subject> subjects = subjectsOf(scene, look);
  if (!look.bare && subjects.size() > 1) side = side * 3 / (2 * rootAbove(subjects.size()));
  if (look.view == View::Compare) side = side * 7 / 8;
  const double scale = look.scale > 0 ? look.scale : mapScale(subjects, side);
  std::vector<Panel> panels;
  for (const Subject& subject : subjects) {
    const auto panel = [&](View view, std::string caption) {
      return mapPanel({scene, subject.planned, view, look.overlays, {subject.box, scale}}, std::move(caption),
                      workers);
    };
    if (look.view != View::Compare) {
      panels.push_back(panel(look.view, subject.caption));
    } else if (look.bare) {
      panels.push_back(sideBySide(panel(View::Before, ""), panel(View::Plan, "")));
    } else {
      const bool alone = subject.caption.empty();
      panels.push_back(panel(View::Before, alone ? "Before" : subject.caption + ", before"));
      panels.push_back(panel(View::Plan, alone ? "After" : subject.caption + ", after"));
    }
  }
  return panels;
}

std::vector<Image> drawScene(const Scene& scene, const Look& look, const Workers& workers) {
  std::vector<Panel> panels = panelsOf(scene, look, workers);
  std::vector<Image> images;
  if (look.bare) {
    for (const Panel& panel : panels) images.push_back(drawBare(panel));
    return images;
  }
  const bool pairs = look.view == View::Compare;
  const int perRow = pairs ? 2 * rootAbove(panels.size() / 8) : rootAbove(panels.size());
  const Config& config = scene.config;
  const std::string subtitle =
      fmt::format("{} style  ·  seed {}", kStyleNames[static_cast<std::size_t>(config.style)], config.seed);
  images.push_back(drawSheet({.title = std::string(kTitles[static_cast<std::size_t>(look.view)]),
                              .subtitle = look.view == View::Before ? "as surveyed" : subtitle,
                              .panels = std::move(panels),
                              .panelsPerRow = perRow,
                              .legend = legendOf(scene, pairs ? View::Plan : look.view, look.overlays)}));
  return images;
}
}  // namespace seam
