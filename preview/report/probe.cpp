#include "preview/report/probe.h"

#include <fmt/format.h>

#include "libplanner/dress/surface.h"
#include "libsurvey/error.h"

namespace seam {
namespace {
using Words = std::vector<std::string>;

template <class Flag>
void addWords(Words& words, Flags<Flag> flags, std::initializer_list<std::pair<Flag, const char*>> meanings) {
  for (const auto& [flag, meaning] : meanings) {
    if (flags.has(flag)) words.emplace_back(meaning);
  }
}

std::string waterOver(int ground, int water) {
  return water > ground ? fmt::format("water at y {} ({} deep)", water, water - ground) : "dry";
}

Words surveyed(const Land& land, Column at) {
  const int ground = land.ground[at];
  Words words{fmt::format("ground at y {}", ground), waterOver(ground, land.water[at])};
  if (land.top[at] != 0) words.push_back(land.blockNames[land.top[at]]);
  if (land.biome[at] != 0) words.push_back("in " + land.biomeNames[land.biome[at]]);
  if (land.canopy[at] != 0) words.push_back(fmt::format("leaves up to y {}", ground + land.canopy[at]));
  addWords(words, land.marks[at],
           {{Mark::Trunk, "a trunk"}, {Mark::Frozen, "ice"}, {Mark::Snowy, "snow"}, {Mark::Lava, "lava"}});
  return words;
}

Words kept(const Landscape& after, Column at) {
  constexpr std::array kMeanings{"free to reshape", "base", "protected", "not generated"};
  Words words{kMeanings[static_cast<std::size_t>(after.keep(at))]};
  addWords(words, after.land.marks[at],
           {{Mark::Built, "a player's build"},
            {Mark::Structure, "a structure"},
            {Mark::Damaged, "a damaged chunk"}});
  addWords(words, after.plan.traits[at], {{Trait::Worn, "margin that wore away"}});
  if (after.keep(at) == Keep::Protected && after.land.keep[at] == Keep::Free)
    words.emplace_back("by the planner's margin");
  return words;
}

Words zoned(const Landscape& after, Column at) {
  const Zone zone = after.plan.zone[at];
  Words words{std::string(kZoneNames[static_cast<std::size_t>(zone)])};
  if (zone == Zone::Terrace && after.water(at) == kNoHeight) words.emplace_back("a dry shelf");
  addWords(words, after.plan.traits[at], {{Trait::Channel, "in the channel"}});
  return words;
}

Words shaped(const Landscape& after, Column at) {
  const int ground = after.ground(at);
  const int change = ground - after.land.ground[at];
  Words words{
      fmt::format(
          "ground at y {} ({})", ground,
          change == 0 ? "unchanged" : fmt::format("{} {}", change < 0 ? "cut" : "filled", std::abs(change))),
      waterOver(ground, after.water(at))};
  addWords(words, after.plan.traits[at],
           {{Trait::Embanked, "raised to hold water"},
            {Trait::Fall, "a fall pours off it"},
            {Trait::Plunge, "a fall lands here"}});
  return words;
}

Words dressed(const Scene& scene, const PlannedLand& planned, Column at) {
  const Surface surface = SurfaceRule(scene.config)(planned.landscape(), SnowCover(planned.land), at);
  Words words{surface == Surface::Own ? "the land's own top block"
                                      : std::string(kSurfaceBlocks[static_cast<std::size_t>(surface)])};
  addWords(words, planned.plan.traits[at],
           {{Trait::Belt, "in the forest belt"}, {Trait::Biome, "in the seam's biome"}});
  if (planned.land.canopy[at] != 0)
    addWords(words, planned.plan.traits[at], {{Trait::Felled, "its leaves felled"}});
  for (const Tree& tree : planned.plan.trees) {
    if (tree.foot.column() == at) words.push_back(fmt::format("a new tree {} tall", tree.height));
  }
  for (const Ruin& ruin : planned.ruins.placed) {
    if (std::ranges::contains(ruin.footprint, at)) words.push_back("under the ruin " + ruin.piece);
  }
  for (const RejectedRuin& tried : planned.ruins.rejected) {
    if (tried.at.column() == at)
      words.push_back(fmt::format("the ruin {} was rejected: {}", tried.piece, tried.reason));
  }
  return words;
}

std::string describe(const Scene& scene, const PlannedLand& planned, Column at) {
  const Plan& plan = planned.plan;
  const Landscape after = planned.landscape();
  std::string text =
      fmt::format("column {},{} (chunk {},{})", at.x, at.z, ChunkPos::of(at).x, ChunkPos::of(at).z);
  const auto line = [&](std::string_view step, const Words& words) {
    text += fmt::format("\n  {:<9} {}", step, fmt::join(words, ", "));
  };
  if (planned.land.ground[at] != kNoHeight) line("survey", surveyed(planned.land, at));
  line("keep", kept(after, at));
  if (planned.land.ground[at] == kNoHeight) return text;
  if (plan.zone[at] != Zone::None) {
    line("distance", {fmt::format("{:.1f} blocks from the base, {:.1f} once warped", plan.distance[at],
                                  plan.warped[at])});
    if (plan.edge[at] != kNoHeight)
      line("edge", {fmt::format("the base's edge nearby is at y {}", plan.edge[at])});
    line("level",
         {plan.level[at] == kNoHeight ? "no lagoon"
                                      : fmt::format("the lagoon nearby is at y {}", plan.level[at])});
  }
  line("zone", zoned(after, at));
  line("plan", shaped(after, at));
  line("surface", dressed(scene, planned, at));
  return text;
}
}  // namespace

std::string probe(const Scene& scene, Column at) {
  // The boxes of grids may overlap; the land of only one is there.
  const PlannedLand* found = nullptr;
  for (const PlannedLand& planned : scene.lands) {
    if (planned.land.bounds.contains(at) && (!found || planned.land.ground[at] != kNoHeight))
      found = &planned;
  }
  if (!found) throw outsideOf(scene, "--probe", fmt::format("column {},{}", at.x, at.z));
  return describe(scene, *found, at);
}
}  // namespace seam
