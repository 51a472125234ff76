#include <fmt/core.h>

#include <cstring>

#include "preview/draw/text.h"
#include "preview/map/data_colours.h"
#include "preview/map/land_colours.h"
#include "preview/map/lines.h"
#include "preview/map/map.h"
#include "preview/map/ruin_marks.h"
#include "preview/map/symbols.h"

namespace seam {
namespace {
using Symbol = LegendEntry::Symbol;

template <class Test>
bool anyLand(const Scene& scene, Test test) {
  return std::ranges::any_of(scene.lands, test);
}

bool holds(const Grid<Keep>& keep, Keep wanted) {
  return std::memchr(keep.values().data(), static_cast<int>(wanted), keep.values().size()) != nullptr;
}

bool hasHoles(const Land& land) {
  std::int64_t generated = 0;
  for (const Keep keep : land.keep.values()) generated += keep != Keep::NotGenerated ? 1 : 0;
  return generated < land.bounds.area();
}

LegendEntry waterEntry(std::string label, const Tints& tints) {
  const auto at = [&](int depth) {
    return underWater(blockSwatch("sand").colour, tints[Tint::Water], depth);
  };
  return {Symbol::Fill, {at(1), at(3), at(8), at(24)}, std::move(label)};
}

LegendSection landSection() {
  const Tints plains = biomeTints("");
  return {"Land",
          {{Symbol::Fill,
            {plains[Tint::Grass], blockSwatch("sand").colour, blockSwatch("stone").colour},
            "Ground"},
           {Symbol::Fill, {plains[Tint::Foliage]}, "Standing trees"},
           waterEntry("Water, by depth", plains)}};
}

LegendSection seamSection(const Scene& scene, Overlays overlays) {
  const Figures& figures = scene.figures;
  const Tints tints = overlays.has(Overlay::Biome) && figures.biome > 0 ? seamTints() : biomeTints("");
  LegendSection section{"Seam"};
  if (figures.water > 0) section.entries.push_back(waterEntry("Lagoon and pools", tints));
  if (figures.falls > 0)
    section.entries.push_back({Symbol::Disc, {kFoam}, "Falls", withCommas(figures.falls)});
  if (figures.belt > 0) {
    section.entries.push_back(
        {Symbol::Fill, {mix(tints[Tint::Grass], tints[Tint::Foliage], kBeltShare)}, "Forest belt"});
  }
  constexpr std::array kKinds{"Jungle trees", "Bushes", "Ley bonsai", "Weeping figs", "Native trees"};
  for (std::size_t code = 0; code < kKinds.size(); ++code) {
    const auto kind = static_cast<Tree::Kind>(code);
    std::int64_t count = 0;
    for (const PlannedLand& planned : scene.lands)
      count += std::ranges::count(planned.plan.trees, kind, &Tree::kind);
    if (count > 0)
      section.entries.push_back(
          {Symbol::Disc, {crownColour({kind}, tints)}, kKinds[code], withCommas(count)});
  }
  return section;
}

LegendSection levelSection(const Figures& figures) {
  constexpr std::size_t kMostRows = 24;
  LegendSection section{"Water levels, in columns"};
  if (figures.levels.size() > kMostRows) {
    LegendEntry ramp{Symbol::Ramp, {}, "y of the water"};
    for (const auto& [level, area] : figures.levels) ramp.colours.push_back(levelColour(figures, level));
    ramp.ticks = {std::to_string(figures.levels.begin()->first),
                  std::to_string(figures.levels.rbegin()->first)};
    section.entries.push_back(ramp);
  } else {
    for (auto level = figures.levels.rbegin(); level != figures.levels.rend(); ++level) {
      section.entries.push_back({Symbol::Fill,
                                 {levelColour(figures, level->first)},
                                 fmt::format("y {}", level->first),
                                 withCommas(level->second)});
    }
  }
  section.entries.push_back({Symbol::Fill, {kPlainWater}, "The land's own water"});
  return section;
}

LegendSection cutFillSection(const Figures& figures) {
  LegendEntry ramp{Symbol::Ramp, {kCutFillColours.begin(), kCutFillColours.end()}, "Cut", "Fill"};
  for (const int stop : kCutFillStops) ramp.ticks.push_back(std::to_string(std::abs(stop)));
  return {"Change, in blocks",
          {ramp,
           {.label = "Deepest cut", .value = withCommas(figures.deepestCut)},
           {.label = "Highest fill", .value = withCommas(figures.highestFill)}}};
}

LegendSection lineSection(const Scene& scene, View view, Overlays overlays) {
  LegendSection section{"Borders", {{Symbol::Outline, {kBaseLine}, "Base"}}};
  if (anyLand(scene, [&](const PlannedLand& planned) {
        return holds(view == View::Before ? planned.land.keep : planned.plan.keep, Keep::Protected);
      })) {
    section.entries.push_back({Symbol::Outline, {kProtectedLine}, "Protected"});
  }
  if (overlays.has(Overlay::Biome) && view != View::Before && scene.figures.biome > 0) {
    section.entries.push_back({Symbol::Outline, {kBiomeLine, seamTints()[Tint::Grass]}, "Seam biome"});
    const std::optional<ForestMix>& kinds = scene.lands.front().plan.mix;
    for (std::size_t i = 0; kinds && i < kinds->kinds.size(); ++i) {
      const ForestKind& kind = kinds->kinds[i];
      section.entries.push_back(
          {Symbol::Fill, {rgb(kind.colours[0]), rgb(kind.colours[1])}, fmt::format("{:.40}", kind.id)});
    }
  }
  if (overlays.has(Overlay::Contours)) {
    section.entries.push_back(
        {Symbol::Outline, {kContourLine, kPlainLand}, fmt::format("Contours, every {}", kContourStep)});
  }
  if (overlays.has(Overlay::Chunks))
    section.entries.push_back({Symbol::Outline, {kChunkLine, kPlainLand}, "Chunks"});
  if (anyLand(scene, [](const PlannedLand& planned) { return hasHoles(planned.land); })) {
    section.entries.push_back({Symbol::Hatch, {}, "Not generated"});
  }
  return section;
}

LegendSection figureSection(const Figures& figures) {
  LegendSection section{"Figures",
                        {{.label = "Blocks cut", .value = withCommas(figures.cut)},
                         {.label = "Blocks filled", .value = withCommas(figures.fill)}}};
  if (figures.water > 0) {
    section.entries.push_back({.label = "Columns of water", .value = withCommas(figures.water)});
    section.entries.push_back({.label = "Water at y", .value = figures.levelRange()});
  }
  return section;
}
}  // namespace

LegendSection zoneKey(const Figures& figures) {
  constexpr std::array kLabels{"",     "Lip",         "Terrace",  "Lagoon",  "Islet",
                               "Bank", "Outer slope", "Pinnacle", "Buttress"};
  LegendSection section{"Zones, in columns"};
  for (std::size_t code = 1; code < kLabels.size(); ++code) {
    if (figures.zones[code] == 0) continue;
    section.entries.push_back(
        {Symbol::Fill, {kZoneColours[code]}, kLabels[code], withCommas(figures.zones[code])});
    if (static_cast<Zone>(code) == Zone::Terrace)
      section.entries.push_back({Symbol::Fill, {kShelfColour}, "   dry shelf"});
    if (static_cast<Zone>(code) == Zone::Lagoon)
      section.entries.push_back({Symbol::Fill, {kChannelColour}, "   channel"});
  }
  section.entries.push_back({Symbol::Fill, {kPlainLand}, "Untouched"});
  return section;
}

Legend mapLegend(const Scene& scene, View view, Overlays overlays) {
  Legend legend;
  if (view == View::Plan) legend.push_back(seamSection(scene, overlays));
  if (view == View::Plan || view == View::Before) legend.push_back(landSection());
  if (view == View::Zones) legend.push_back(zoneKey(scene.figures));
  if (view == View::Levels) legend.push_back(levelSection(scene.figures));
  if (view == View::CutFill) legend.push_back(cutFillSection(scene.figures));
  if (view != View::Before && overlays.has(Overlay::Ruins)) legend.push_back(ruinKey(scene.figures));
  if (view != View::Before && overlays.has(Overlay::Rejected)) legend.push_back(rejectionKey(scene.figures));
  legend.push_back(lineSection(scene, view, overlays));
  if (view != View::Before) legend.push_back(figureSection(scene.figures));
  return legend;
}
}  // namespace seam
