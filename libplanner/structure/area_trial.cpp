#include "libplanner/structure/area_trial.h"

#include "libplanner/structure/harm.h"

namespace seam {
namespace {
constexpr int kDaylight = 15;
constexpr std::size_t kMaxSites = 4'000'000;

std::optional<Reason> failedCondition(const PlacementRule& rule, const BlockView& world, BlockPos at) {
  const std::string_view biome = withoutNamespace(world.biome(at));
  if ((!rule.biomes.empty() && !std::ranges::contains(rule.biomes, biome)) ||
      std::ranges::contains(rule.excludedBiomes, biome)) {
    return Reason::WrongBiome;
  }
  if (!rule.ground.empty() && !rule.ground.has(world.at(at - BlockPos{0, 1, 0}), world.blocks()))
    return Reason::InvalidGround;
  for (const auto& [trait, wanted] : rule.originCell) {
    if (world.blocks().traits(world.at(at)).has(trait) != wanted) return Reason::Blocked;
  }
  const bool sky = at.y >= *sampleSurface(world, at.column(), Sampler::World);
  const int light = sky ? kDaylight : 0;
  if (rule.sky.value_or(sky) != sky || light < rule.light.min || light > rule.light.max)
    return Reason::Blocked;
  return std::nullopt;
}

Placement tryAt(const PlacementRule& rule, const BlockView& world, Column c, Dice dice) {
  if (!world.loaded(c)) return rejectedPlacement(Reason::UnloadedChunk, {c.x, 0, c.z});
  const std::optional<int> y = rule.height(world, c, dice.with("height"));
  const BlockPos at{c.x, y.value_or(0), c.z};
  if (const auto reason = y ? failedCondition(rule, world, at) : Reason::OutOfBounds)
    return rejectedPlacement(*reason, at);
  return planPlacement(*rule.feature, world, {at, rule.feature->turn.draw(dice), dice, rule.site});
}

void runInChunk(AreaTrial& trial, const PlacementRule& rule, ChunkPos chunk, EditSet& edits) {
  const Dice dice = Dice(trial.seed, "placement").with(rule.key).with(rule.salt).at(chunk.origin());
  if (!dice.with("gate").chance(rule.probability)) return;
  const int attempts = dice.with("count").between(rule.attempts.min, rule.attempts.max) +
                       (dice.with("extra").chance(rule.extraChance) ? 1 : 0);
  for (int attempt = 0, placed = 0; attempt < attempts && placed < rule.successLimit; ++attempt) {
    const Dice own = dice.with(attempt);
    const auto offset = [&](int axis) {
      return own.with(axis).between(0, 15 / rule.gridSpacing) * rule.gridSpacing;
    };
    const Column c = chunk.origin() + Column{offset(0), offset(1)};
    if (!trial.area.contains(c)) continue;
    if (trial.sites.size() == kMaxSites)
      throw InputError({"--area"}, "it would take more than 4 million tries",
                       "give a smaller area, or fewer attempts");
    const Placement placement = tryAt(rule, edits, c, own);
    edits.apply(placement.writes);
    placed += placement.accepted() ? 1 : 0;
    trial.sites.push_back(TriedSite::of(rule.key, placement));
  }
}

/// A saved plan is older than what players may have built where it has yet to go.
std::optional<TriedSite> findBlockedPiece(const RegionalPlan& plan, const Box& area,
                                          const BlockView& untouched) {
  for (const RegionalPlan::Piece& piece : plan.pieces) {
    if (!piece.bounds.footprint().overlaps(area.grown(ChunkPos::kSide))) continue;
    std::vector<BlockWrite> due = piece.writes;
    std::erase_if(due, [&](const BlockWrite& write) {
      const ChunkPos chunk = ChunkPos::of(write.at.column());
      return !plan.unbuilt.contains(chunk) || !chunk.box().overlaps(area) ||
             !untouched.loaded(write.at.column());
    });
    if (const std::optional<BlockPos> harmed = findHarmedBuild(due, untouched))
      return TriedSite{piece.structure, piece.origin, Reason::Protected, *harmed};
  }
  return std::nullopt;
}

void planStarts(AreaTrial& trial, const Regional& regional, const BlockView& untouched) {
  std::set<ChunkPos> planned;
  for (const RegionalPlan& plan : trial.plans) {
    if (plan.key == regional.key) planned.insert(plan.start);
  }
  for (const ChunkPos start : regionalStarts(regional, trial.seed, trial.area.grown(regional.reach()))) {
    if (planned.contains(start)) continue;
    RegionalPlan plan = planRegional(regional, untouched, trial.seed, start, [&](const Placement& root) {
      if (trial.area.contains(root.origin.column())) trial.sites.push_back(TriedSite::of(regional.key, root));
    });
    if (!plan.pieces.empty()) trial.plans.push_back(std::move(plan));
  }
}
}  // namespace

void AreaTrial::run(const Declarations& declared, const BlockView& untouched, EditSet& edits) {
  for (const Regional& regional : declared.regionals()) {
    if (regional.allows(dimension)) planStarts(*this, regional, untouched);
  }
  for (RegionalPlan& plan : plans) {
    const auto found = std::ranges::find(declared.regionals(), plan.key, &Regional::key);
    const Regional* regional = found == declared.regionals().end() ? nullptr : &*found;
    if (plan.paused(regional, seed)) {
      paused.push_back(&plan);
      continue;
    }
    if (const std::optional<TriedSite> blocked = findBlockedPiece(plan, area, untouched)) {
      sites.push_back(*blocked);
      continue;
    }
    for (const RegionalPlan::Piece& piece : plan.pieces) {
      const Box box = piece.bounds.footprint();
      if (!box.overlaps(area)) continue;
      sites.push_back({.key = piece.structure,
                       .at = piece.origin,
                       .box = box,
                       .writes = static_cast<int>(piece.writes.size())});
      forEachSquare<ChunkPos>(box.clippedTo(area),
                              [&](ChunkPos chunk) { plan.build(chunk, regional, seed, edits); });
    }
  }
  for (const PlacementRule* rule : declared.orderedPlacements()) {
    if (rule->allows(dimension))
      forEachSquare<ChunkPos>(area, [&](ChunkPos chunk) { runInChunk(*this, *rule, chunk, edits); });
  }
}

int trialMargin(const Declarations& declared) {
  int reach = 0;
  for (const Regional& regional : declared.regionals())
    reach = std::max(reach, 2 * regional.reach() + ChunkPos::kSide);
  return std::max(reach, kPlacementRadius) + 1;
}

std::vector<ReasonTally> tallyRejections(std::span<const TriedSite> sites) {
  std::vector<ReasonTally> tallies(kReasonNames.size());
  for (const TriedSite& site : sites) {
    if (!site.rejection) continue;
    ReasonTally& tally = tallies[static_cast<std::size_t>(*site.rejection)];
    if (tally.count++ == 0) tally = {*site.rejection, 1, &site};
  }
  std::erase_if(tallies, [](const ReasonTally& tally) { return tally.count == 0; });
  std::ranges::sort(tallies, {},
                    [](const ReasonTally& tally) { return std::pair(-tally.count, tally.reason); });
  return tallies;
}
}  // namespace seam
