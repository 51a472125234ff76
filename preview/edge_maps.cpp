#include "preview/edge_maps.h"

#include <fmt/core.h>

#include "libplanner/port/outline.h"
#include "preview/draw/sheet.h"
#include "preview/draw/text.h"
#include "preview/map/map.h"

namespace seam {
namespace {
using EntrySymbol = LegendEntry::Symbol;

/// Each twice the last. The colours darken evenly, so they keep their order without colour vision.
constexpr std::array kStepStops{0, 2, 4, 8, 16, 32};
constexpr std::array kStepColours{rgb(0xffffff), rgb(0xfff3a3), rgb(0xffc43d),
                                  rgb(0xff7a21), rgb(0xf5283c), rgb(0xc800c8)};
constexpr Rgb kKeptWash = rgb(0xfff6dc);
constexpr Rgb kBuildColour = rgb(0x5ef0ff);
constexpr Rgb kStructureColour = rgb(0xc9a7ff);

Rgb stepColour(int step) {
  const auto above = std::ranges::upper_bound(kStepStops, step);
  if (above == kStepStops.end()) return kStepColours.back();
  const auto index = static_cast<std::size_t>(above - kStepStops.begin());
  const int below = kStepStops[index - 1];
  return mix(kStepColours[index - 1], kStepColours[index], kOpaque * (step - below) / (*above - below));
}

LegendEntry stepRamp() {
  LegendEntry ramp{.symbol = EntrySymbol::Ramp, .colours = {kStepColours.begin(), kStepColours.end()}};
  for (const int stop : kStepStops) ramp.ticks.push_back(std::to_string(stop));
  return ramp;
}

/// The tallest go on top, as several may share a pixel.
void drawSteps(const Canvas& canvas, const Viewport& viewport, std::vector<EdgeStep> steps) {
  std::erase_if(steps, [&](const EdgeStep& step) { return !viewport.box.contains(step.inside); });
  std::ranges::stable_sort(steps, {}, &EdgeStep::surface);
  const auto pixels = [&](const EdgeStep& step, int by) {
    const Rect rect = viewport.rectOf(Box::spanning(step.inside, step.inside));
    return Rect{rect.x, rect.y, std::max(rect.width, 1), std::max(rect.height, 1)}.grown(by);
  };
  for (const EdgeStep& step : steps) canvas.fill(pixels(step, 3), theme::kPaper);
  for (const EdgeStep& step : steps) canvas.fill(pixels(step, 2), stepColour(step.surface));
}

void drawOutline(const Canvas& canvas, const Viewport& viewport, const ChunkSet& chunks, Rgb colour,
                 int wash) {
  for (const ChunkPos at : chunks) {
    if (!viewport.box.overlaps(at.box())) continue;
    canvas.fill(viewport.rectOf(at.box()), colour, wash);
    for (const Facing facing : kFacings) {
      if (chunks.contains(beside(at, facing))) continue;
      const Box side = Box::spanning(rimColumn(at, facing, 0), rimColumn(at, facing, kRimLength - 1));
      canvas.line(viewport.centreOf(side.northWest()), viewport.centreOf(side.southEast()), 1.5F, colour);
    }
  }
}

std::vector<EdgeStep> stepsOf(const ChunkGraph& graph, std::span<const Wall> walls) {
  std::vector<EdgeStep> steps;
  for (const Wall& wall : walls) {
    forEachColumn(Box::spanning(wall.from, wall.to), [&](Column c) {
      const auto key = std::pair(beside(ChunkPos::of(c), opposite(wall.facing)), wall.facing);
      const auto border = std::ranges::lower_bound(
          graph.borders, key, {}, [](const Border& other) { return std::pair(other.at, other.facing); });
      steps.push_back(
          {c, border->steps[static_cast<std::size_t>(wall.facing == Facing::East ? c.z : c.x) % kRimLength]});
    });
  }
  return steps;
}

void drawLandmarks(const Canvas& canvas, const Viewport& viewport, const PortSite& site,
                   const ChunkSet& ported) {
  for (const PortLand* land : {&site.old, &site.fresh}) {
    for (const Landmark& landmark : land->landmarks) {
      const auto shows = [&](ChunkPos at) { return ported.contains(at) == (land == &site.old); };
      if (std::ranges::none_of(landmark.chunks, shows)) continue;
      const Rect rect = viewport.rectOf(landmark.box).grown(2);
      const Rgb colour = landmark.origin == Feature::Origin::Player ? kBuildColour : kStructureColour;
      canvas.frame(rect, colour, landmark.surface.empty() ? 1 : 2, landmark.surface.empty() ? 130 : kOpaque);
    }
  }
}

/// Of the grid that has most of the viewport's land.
void addPlanPanel(Sheet& sheet, const Scene& scene, const Viewport& viewport, const Workers& workers) {
  const auto tilesShown = [&](const PlannedLand& planned) {
    return std::ranges::count_if(planned.land.layout().tiles(),
                                 [&](TilePos at) { return at.box().overlaps(viewport.box); });
  };
  const auto planned = std::ranges::max_element(scene.lands, {}, tilesShown);
  const Box box = planned == scene.lands.end() ? Box{} : viewport.box.clippedTo(planned->land.bounds);
  if (box.empty()) return;
  const Map map{scene, *planned, View::Plan, Look().overlays, {box, viewport.scale}};
  sheet.panels.push_back({map.viewport.width(), map.viewport.height(),
                          [map, &workers](const Canvas& canvas) { drawMap(canvas, map, workers); },
                          map.viewport, "After the fold"});
}
}  // namespace

Image drawWallMap(const Sketch& sketch, const ChunkGraph& graph, std::span<const Wall> walls,
                  const KeptSide& side, const std::string& subtitle, const Workers& workers) {
  constexpr std::size_t kNumbered = 10;
  const Viewport& viewport = sketch.viewport();
  const std::span<const Wall> worst = walls.first(std::min(walls.size(), kNumbered));
  const auto draw = [&](const Canvas& canvas) {
    sketch.draw(canvas, workers);
    drawOutline(canvas, viewport, {side.chunks.begin(), side.chunks.end()}, kKeptWash, 44);
    drawSteps(canvas, viewport, stepsOf(graph, walls));
    for (std::size_t i = worst.size(); i-- > 0;) {
      Point at = viewport.centreOf(worst[i].visit.column());
      (worst[i].facing == Facing::East ? at.x : at.y) += 18;
      drawTag(canvas, at, std::to_string(i + 1), {13, theme::kInk});
    }
  };
  Legend legend{{"Walls", {{EntrySymbol::None, {}, "Found", withCommas(std::ssize(walls))}}},
                {"Step, in blocks"},
                {"Worst: x, z and height"}};
  const auto offMap =
      std::ranges::count_if(walls, [&](const Wall& wall) { return !viewport.box.contains(wall.from); });
  if (offMap > 0) legend[0].entries.push_back({EntrySymbol::None, {}, "Off this map", withCommas(offMap)});
  if (!walls.empty()) {
    legend[0].entries.push_back({EntrySymbol::Outline, {kKeptWash}, "Side to keep"});
    legend[1].entries.push_back(stepRamp());
  }
  for (std::size_t i = 0; i < worst.size(); ++i) {
    legend[2].entries.push_back({EntrySymbol::None,
                                 {},
                                 fmt::format("{}.  {}, {}", i + 1, worst[i].visit.x, worst[i].visit.z),
                                 std::to_string(worst[i].height)});
  }
  return drawSheet({.title = "Chunk walls",
                    .subtitle = subtitle,
                    .panels = {{viewport.width(), viewport.height(), draw, viewport}},
                    .legend = legend});
}

Image drawPort(std::span<const Sketch> sketches, const PortSite& site, const ChunkSet& ported,
               const Scene* fold, const std::string& subtitle, const Workers& workers) {
  const std::vector<EdgeStep> steps = edgeSteps(site, ported);
  const EdgeFigures edge = measureEdge(steps);
  Sheet sheet{.title = "Port", .subtitle = subtitle};
  for (const Sketch& sketch : sketches) {
    const auto draw = [&](const Canvas& canvas) {
      sketch.draw(canvas, workers);
      drawOutline(canvas, sketch.viewport(), ported, kKeptWash, 30);
      drawOutline(canvas, sketch.viewport(), site.base, theme::kAccent, 40);
      drawLandmarks(canvas, sketch.viewport(), site, ported);
      drawSteps(canvas, sketch.viewport(), steps);
    };
    sheet.panels.push_back(
        {sketch.viewport().width(), sketch.viewport().height(), draw, sketch.viewport(), "What comes over"});
    if (fold) addPlanPanel(sheet, *fold, sketch.viewport(), workers);
  }
  while (sheet.panelsPerRow * sheet.panelsPerRow < std::ssize(sheet.panels))
    sheet.panelsPerRow = sheet.panelsPerRow / 2 * 2 + 2;
  const std::int64_t base = std::ssize(site.base);
  sheet.legend = {{"Chunks",
                   {{EntrySymbol::Outline, {theme::kAccent}, "Base", withCommas(base)},
                    {EntrySymbol::Outline, {kKeptWash}, "Margin", withCommas(std::ssize(ported) - base)}}},
                  {"On the land",
                   {{EntrySymbol::Outline, {kBuildColour}, "Players' build"},
                    {EntrySymbol::Outline, {kStructureColour}, "Structure"}}},
                  {"Step at the edge",
                   {stepRamp(),
                    {EntrySymbol::None, {}, "Median", fmt::format("{}", edge.median)},
                    {EntrySymbol::None, {}, "75th percentile", fmt::format("{}", edge.p75)},
                    {EntrySymbol::None, {}, "Tallest", std::to_string(edge.tallest)}}}};
  return drawSheet(sheet);
}
}  // namespace seam
