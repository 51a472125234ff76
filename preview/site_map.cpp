#include "preview/site_map.h"

#include <fmt/core.h>

#include "libplanner/structure/results.h"
#include "preview/draw/sheet.h"
#include "preview/draw/text.h"
#include "preview/map/ruin_marks.h"
#include "preview/palette.h"

namespace seam {
namespace {
constexpr int kPanelSide = 1200;
constexpr Rgb kAccepted = rgb(0xffffff);

/// White is for what was accepted, so the reasons skip it.
Rgb colourOfRank(std::size_t rank) {
  const Rgb colour = reasonColour(rank);
  return colour == kAccepted ? rgb(0xe0435a) : colour;
}

/// Paints rows of a world's top blocks, lit from the north-west and dimmed so that marks stand out.
class Ground {
 public:
  explicit Ground(const BlockView& world) : world_(world) {}

  [[nodiscard]] std::optional<Rgb> colourAt(Column c) {
    const std::optional<int> surface = sampleSurface(world_, c, Sampler::World);
    if (!surface) return std::nullopt;
    const BlockId block = world_.at({c.x, *surface - 1, c.z});
    const auto [known, isNew] = colours_.try_emplace(block);
    if (isNew) known->second = blockSwatch(world_.blocks().name(block)).in(biomeTints("minecraft:plains"));
    const int rise = *surface - sampleSurface(world_, c - Column{1, 1}, Sampler::World).value_or(*surface);
    return mix(lit(known->second, 230 + 14 * std::clamp(rise, -3, 3)), theme::kPaper, 90);
  }

 private:
  const BlockView& world_;
  std::map<BlockId, Rgb> colours_;
};

void drawGround(const Canvas& canvas, const Viewport& viewport, const BlockView& world,
                const Workers& workers) {
  constexpr int kRowsPerTask = 64;
  canvas.hatch({0, 0, viewport.width(), viewport.height()});
  workers.parallelFor(
      static_cast<std::size_t>(viewport.box.depth() / kRowsPerTask + 1), [&](std::size_t task) {
        const int north = viewport.box.z0 + static_cast<int>(task) * kRowsPerTask;
        Ground ground(world);
        forEachColumn(
            viewport.box.clippedTo({viewport.box.x0, north, viewport.box.x1, north + kRowsPerTask - 1}),
            [&](Column c) {
              const Rect pixels = viewport.rectOf(Box::spanning(c, c));
              if (const std::optional<Rgb> colour = pixels.empty() ? std::nullopt : ground.colourAt(c))
                canvas.fill(pixels, *colour);
            });
      });
}

void drawSites(const Canvas& canvas, const Viewport& viewport, const AreaTrial& trial,
               const std::vector<ReasonTally>& tallies) {
  const float radius = std::clamp(static_cast<float>(viewport.scale) * 3.5F, 1.5F, 8.0F);
  for (const TriedSite& site : trial.sites) {
    if (!site.rejection) continue;
    const auto rank = static_cast<std::size_t>(
        std::ranges::find(tallies, *site.rejection, &ReasonTally::reason) - tallies.begin());
    const Point at = viewport.centreOf(site.at.column());
    canvas.disc(at, radius + 1, theme::kPaper);
    canvas.disc(at, radius, colourOfRank(rank));
    if (radius >= 7)
      drawText(canvas, static_cast<int>(at.x), static_cast<int>(at.y) + 4, std::to_string(rank + 1),
               {12, rgb(0), Align::Centre});
  }
  for (const TriedSite& site : trial.sites) {
    if (site.rejection) continue;
    canvas.frame(viewport.rectOf(site.box).grown(3), theme::kPaper);
    canvas.frame(viewport.rectOf(site.box).grown(2), kAccepted, 2);
  }
}

Legend legendOf(const AreaTrial& trial, const std::vector<ReasonTally>& tallies) {
  using Symbol = LegendEntry::Symbol;
  const auto accepted = std::ranges::count(trial.sites, std::optional<Reason>(), &TriedSite::rejection);
  Legend legend{{"Sites",
                 {{Symbol::None, {}, "Tried", std::to_string(trial.sites.size())},
                  {Symbol::Outline, {kAccepted}, "Accepted", std::to_string(accepted)}}},
                {"Rejected"}};
  for (std::size_t rank = 0; rank < tallies.size(); ++rank) {
    const ReasonTally& tally = tallies[rank];
    legend.back().entries.push_back({Symbol::Disc,
                                     {colourOfRank(rank)},
                                     fmt::format("{}  {}", rank + 1, nameOf(tally.reason)),
                                     std::to_string(tally.count)});
    legend.back().entries.push_back({Symbol::None, {}, "", "first at " + describe(tally.first->rejectedAt)});
  }
  return legend;
}
}  // namespace

Image drawSiteMap(const AreaTrial& trial, const BlockView& world, const std::string& subtitle,
                  const Workers& workers) {
  const Viewport viewport = Viewport::fitting(trial.area, kPanelSide);
  const std::vector<ReasonTally> tallies = tallyRejections(trial.sites);
  const auto draw = [&](const Canvas& canvas) {
    drawGround(canvas, viewport, world, workers);
    drawSites(canvas, viewport, trial, tallies);
  };
  return drawSheet({.title = "Placement sites",
                    .subtitle = fmt::format("{}  ·  seed {}", subtitle, trial.seed),
                    .panels = {{viewport.width(), viewport.height(), draw, viewport}},
                    .legend = legendOf(trial, tallies)});
}
}  // namespace seam
