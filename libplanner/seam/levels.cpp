#include "libplanner/seam/levels.h"

#include <map>
#include <set>

#include "libplanner/field/curves.h"
#include "libplanner/seam/level_regions.h"

namespace seam {
namespace {
constexpr int kStretchLength = 8;

// What a level costs, for each block of edge and each block of height.
constexpr float kEarthworks = 0.25F;    // between the bank and the land
constexpr float kSteepSlope = 1;        // more of that than the band has room for
constexpr float kRampart = 2.5F;        // a bank too high to slope down before the open sea
constexpr float kCliff = 0.65F;         // more drop than the terraces take up
constexpr float kShallowDrop = 1.5F;    // less drop than was asked for
constexpr float kShallowToJoin = 0.4F;  // the same, to join water that is there
constexpr float kAboveTheLip = 6;
// What it costs to differ from the water that is there, for each sample of it.
constexpr float kBuriedRiver = 5;
constexpr float kBuriedSea = 200;
constexpr float kCutOffInlet = 12;  // water in the base's edge
constexpr int kDam = 3;             // for each kStretchLength of its length and block of its height

/// What lies along one stretch of edge, and in the ring outside it.
struct Shore {
  float edgeColumns = 0;
  float edgeSum = 0;
  float samples = 0;
  float landSum = 0;
  float coastCeiling = kHighestY;  // the highest level that could slope down before the open sea
  std::map<Height, float> waters;  // the cost of not being at each level
};

constexpr std::size_t kNone = ~std::size_t{0};

struct Ring {
  std::vector<std::size_t> stretchOf;  // by node, for nodes on the edge
  std::vector<Shore> shores;
  std::vector<EdgeStretch> stretches;
};

int ringWidth(const Config& config) {
  return config.lipWidth + config.maxTerraces * config.terraceWidth / 2 + config.lagoonWidth +
         config.bankWidth;
}

/// Where a ravine or a pit cuts the edge, the water's level follows its rim, or the ring would be a crater.
float heightOverChasms(const Draft& draft, const EdgeColumn& column) {
  constexpr int kShallowest = 8;
  if (column.smoothed >= real(draft.land.seaSurface)) return column.smoothed;
  int rim = kLowestY;
  for (const Column side : kSides) {
    int inBase = kLowestY;
    int opposite = kLowestY;
    for (const int away : {5, 10, 15}) {
      const Column step{side.x * away, side.z * away};
      const Slot slot = draft.layout->slot(column.at + step);
      if (draft.plan.keep[slot] == Keep::Base && !draft.marks[slot].has(Mark::Built))
        inBase = std::max<int>(inBase, draft.surface(slot));
      opposite = std::max<int>(opposite, draft.surface(draft.layout->slot(column.at - step)));
    }
    rim = std::max(rim, std::min(inBase, opposite));
  }
  return real(rim) >= column.smoothed + kShallowest ? real(rim) : column.smoothed;
}

void sampleEdge(const Draft& draft, const Edge& edge, const Lattice& lattice, Ring& ring) {
  ring.stretchOf.assign(lattice.size(), kNone);
  for (const EdgeColumn& column : edge.columns()) {
    std::size_t& stretch = ring.stretchOf[lattice.nodeAt(column.at)];
    if (stretch == kNone) {
      stretch = ring.shores.size();
      ring.shores.emplace_back();
    }
    Shore& shore = ring.shores[stretch];
    ++shore.edgeColumns;
    shore.edgeSum += heightOverChasms(draft, column);
    if (column.water != kNoHeight) shore.waters[column.water] += kCutOffInlet;
  }
  ring.stretches.resize(ring.shores.size());
}

void addDam(Ring& ring, std::size_t a, std::size_t b) {
  if (a != b) ring.stretches[b].dams[a] = ring.stretches[a].dams[b] += kDam;
}

/// For each node, the highest level from which a bank or a dam could slope down before it buries open sea.
std::vector<float> coastCeilings(const Draft& draft, const Lattice& lattice) {
  constexpr float kRisePerNode = 0.36F * kStretchLength;
  std::vector<float> ceilings(lattice.size(), kHighestY);
  lattice.forEachNode(draft.workers, [&](Lattice::Node node) {
    const Slot slot = draft.layout->slot(lattice.middle(node));
    if (draft.offshore[slot] > Draft::kOpenSea && draft.changeable[slot] != 0)
      ceilings[node] = real(draft.land.seaSurface) - kRisePerNode;
  });
  std::vector<Lattice::Node> reached;
  for (Lattice::Node node = 0; node < lattice.size(); ++node) {
    if (ceilings[node] < kHighestY) reached.push_back(node);
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Lattice::Node beside : lattice.neighbours(reached[next])) {
      if (ceilings[beside] < kHighestY) continue;
      ceilings[beside] = std::min(ceilings[reached[next]] + kRisePerNode, kHighestY - 1.F);
      reached.push_back(beside);
    }
  }
  return ceilings;
}

/// The land at the middle of a node.
struct LandSample {
  std::size_t stretch = kNone;  // that it faces, if it lies in the ring
  Height surface = kNoHeight;   // none if it is not generated
  Height water = kNoHeight;
  bool openSea = false;
};

std::vector<LandSample> readRing(const Draft& draft, const Lattice& lattice, const Ring& ring) {
  const float width = real(std::min(ringWidth(draft.config), draft.config.bandWidth));
  std::vector<LandSample> samples(lattice.size());
  lattice.forEachNode(draft.workers, [&](Lattice::Node node) {
    const Column c = lattice.middle(node);
    const Slot slot = draft.layout->slot(c);
    if (draft.plan.distance[slot] == 0 || draft.plan.distance[slot] > width) return;
    samples[node] = {ring.stretchOf[lattice.nodeAt(draft.base[slot].from(c))], draft.surface(slot),
                     draft.plan.water[slot], draft.offshore[slot] > Draft::kOpenSea};
  });
  return samples;
}

void sampleLand(const Draft& draft, const Edge& edge, const Lattice& lattice, Ring& ring) {
  const std::vector<float> ceilings = coastCeilings(draft, lattice);
  const std::vector<LandSample> samples = readRing(draft, lattice, ring);
  for (Lattice::Node node = 0; node < lattice.size(); ++node) {
    const auto [stretch, surface, water, openSea] = samples[node];
    if (stretch == kNone || surface == kNoHeight) continue;
    Shore& shore = ring.shores[stretch];
    shore.coastCeiling = std::min(shore.coastCeiling, std::max(ceilings[node], real(draft.land.seaSurface)));
    ++shore.samples;
    shore.landSum += real(surface);
    if (water != kNoHeight) shore.waters[water] += openSea ? kBuriedSea : kBuriedRiver;
    const auto [west, east, north, south] = lattice.neighbours(node);
    for (const Lattice::Node next : {east, south}) {
      if (samples[next].stretch != kNone) addDam(ring, stretch, samples[next].stretch);
    }
  }
  // A stretch in a nook may face no sample, and still has neighbours along the edge.
  for (const EdgeColumn& column : edge.columns()) {
    for (const Column step : {Column{1, -1}, Column{1, 0}, Column{1, 1}, Column{0, 1}}) {
      const Lattice::Node next = lattice.nodeAt(column.at + step);
      if (next == Lattice::kNoNode || ring.stretchOf[next] >= ring.shores.size()) continue;
      const std::size_t here = ring.stretchOf[lattice.nodeAt(column.at)];
      if (!ring.stretches[here].dams.contains(ring.stretchOf[next])) addDam(ring, here, ring.stretchOf[next]);
    }
  }
}

/// The levels of waters that are large enough to be worth joining.
std::set<Height> naturalLevels(std::span<const Shore> shores) {
  constexpr float kWorthJoining = 24 * kBuriedRiver;
  std::map<Height, float> totals;
  for (const Shore& shore : shores) {
    for (const auto& [level, cost] : shore.waters) totals[level] += cost;
  }
  std::set<Height> levels;
  for (const auto& [level, cost] : totals) {
    if (cost >= kWorthJoining) levels.insert(level);
  }
  return levels;
}

/// Highest first. A tier within two of a natural level merges with it.
std::vector<Height> candidateLevels(const Draft& draft, const Edge& edge, const std::set<Height>& natural) {
  constexpr int kLongestCliff = 64;
  const Config& config = draft.config;
  const int step = config.levelStep;
  const auto [low, high] = std::ranges::minmax(edge.columns(), {}, &EdgeColumn::smoothed);
  const int lowest = std::max(draft.lowestGround + 2, toHeight(low.smoothed) - config.lagoonDrop -
                                                          (config.maxTerraces + 1) * step - kLongestCliff);
  std::vector<Height> levels(natural.begin(), natural.end());
  for (int level = floorDiv(toHeight(high.smoothed), step) * step; level >= lowest; level -= step) {
    if (std::ranges::none_of(natural, [&](Height other) { return std::abs(other - level) <= 2; })) {
      levels.push_back(toHeight(level));
    }
  }
  if (levels.empty()) levels.push_back(toHeight(lowest));
  std::ranges::sort(levels, std::greater());
  return levels;
}

float costOf(Height level, bool natural, const Shore& shore, const Config& config) {
  const auto excess = [](float value) { return std::max(value, 0.F); };
  const float edge = shore.edgeSum / shore.edgeColumns;
  const float drop = edge - real(level);
  const float least =
      real(config.lagoonDrop + std::min(config.minTerraces, config.maxTerraces) * config.levelStep);
  const float most = real(config.lagoonDrop + (config.maxTerraces + 1) * config.levelStep - 1);
  float cost = (natural ? kShallowToJoin : kShallowDrop) * excess(least - drop) +
               kAboveTheLip * excess(-drop) + kCliff * excess(drop - most) +
               kRampart * excess(real(level) - shore.coastCeiling);
  cost *= (shore.edgeColumns + shore.samples) / 2;

  const float bankAboveLand = shore.samples > 0 ? real(level + 1) - shore.landSum / shore.samples : 0;
  const float roomToFall = excess(real(config.bandWidth - ringWidth(config))) / 3;
  cost += shore.samples *
          (kEarthworks * std::abs(bankAboveLand) + kSteepSlope * excess(bankAboveLand - roomToFall));
  for (const auto& [water, differing] : shore.waters) {
    // Below other water is worse than above it: that water must be dammed as well.
    if (water != level) cost += water > level ? 1.5F * differing : differing;
  }
  return cost;
}
}  // namespace

Levels::Levels(const Draft& draft, const Edge& edge)
    : lattice_(draft.layout, kStretchLength), levels_(lattice_.size(), kNoHeight) {
  if (edge.columns().empty()) return;
  Ring ring;
  sampleEdge(draft, edge, lattice_, ring);
  sampleLand(draft, edge, lattice_, ring);
  const std::set<Height> natural = naturalLevels(ring.shores);
  const std::vector<Height> candidates = candidateLevels(draft, edge, natural);
  draft.workers.parallelFor(ring.shores.size(), [&](std::size_t i) {
    for (const Height level : candidates) {
      const float cost = costOf(level, natural.contains(level), ring.shores[i], draft.config);
      ring.stretches[i].costs.push_back(static_cast<std::int64_t>(cost));
    }
  });

  const std::vector<std::size_t> choices = shareLevels(std::move(ring.stretches), candidates);
  for (std::size_t node = 0; node < levels_.size(); ++node) {
    if (ring.stretchOf[node] < choices.size()) levels_[node] = candidates[choices[ring.stretchOf[node]]];
  }
}
}  // namespace seam
