#include "libplanner/port/margin.h"

#include <cmath>
#include <optional>

#include "libplanner/port/min_cut.h"
#include "libplanner/port/outline.h"

namespace seam {
namespace {
/// The chunks that a margin may hold.
ChunkSet allowedAmong(ChunkSet chunks, const PortSite& site) {
  std::erase_if(chunks, [&](ChunkPos at) {
    return !site.old.rims.contains(at) || !site.fresh.rims.contains(at) || site.spared.contains(at);
  });
  for (const Landmark& landmark : site.fresh.landmarks) {
    if (landmark.origin != Feature::Origin::Player) continue;
    for (const ChunkPos at : landmark.chunks) chunks.erase(at);
  }
  return chunks;
}

/// Adds each patch of allowed chunks that the set encloses.
void swallowHoles(ChunkSet& chunks, ChunkSet allowed) {
  std::erase_if(allowed, [&](ChunkPos at) { return chunks.contains(at); });
  for (ChunkSet waiting = allowed; !waiting.empty();) {
    std::vector<ChunkPos> patch{waiting.extract(waiting.begin()).value()};
    bool enclosed = true;
    for (std::size_t next = 0; next < patch.size(); ++next) {
      for (const Facing facing : kFacings) {
        const ChunkPos at = beside(patch[next], facing);
        if (waiting.erase(at) != 0) patch.push_back(at);
        enclosed = enclosed && (allowed.contains(at) || chunks.contains(at));
      }
    }
    if (enclosed) chunks.insert_range(patch);
  }
}

ChunkSet allowedAnywhere(const PortSite& site) {
  ChunkSet chunks;
  for (const auto& [at, rims] : site.old.rims) chunks.insert(chunks.end(), at);
  return allowedAmong(std::move(chunks), site);
}

/// The chunks that join bases up to six chunks apart.
ChunkSet bridgesBetween(const ChunkSet& bases) {
  const ChunkSet joined = shrunk(shrunk(grown(bases, 3)));
  ChunkSet bridges = joined;
  for (const ChunkPos at : grown(bases, 1)) bridges.erase(at);
  bridges.merge(shrunk(joined));
  std::erase_if(bridges, [&](ChunkPos at) { return bases.contains(at); });
  bridges = grown(bridges, 1);
  std::erase_if(bridges, [&](ChunkPos at) { return !joined.contains(at); });
  return bridges;
}

/// Where a build or a structure of either world keeps a fold from moving the ground.
ChunkSet guardedChunks(const PortSite& site) {
  ChunkSet guarded = site.spared;
  for (const PortLand* land : {&site.old, &site.fresh}) {
    for (const Landmark& landmark : land->landmarks) guarded.insert_range(landmark.surface);
  }
  return guarded;
}

/// The choice of a margin as a graph: a node for each chunk that may go either way.
class MarginGraph {
 public:
  MarginGraph(const PortSite& site, const ChunkSet& open, const ChunkSet& core)
      : site_(site), guarded_(guardedChunks(site)) {
    for (const ChunkPos at : site.base) nodes_[at] = MinCut::kInside;
    for (const ChunkPos at : open) {
      if (nodes_.emplace(at, count_).second) ++count_;
    }
    for (const PortLand* land : {&site.old, &site.fresh}) {
      for (const Landmark& landmark : land->landmarks) tie(landmark);
    }
    const ChunkSet fringe = grown(core, 1);
    const ChunkSet bridges = bridgesBetween(core);
    // Between the base and a landmark of the new world, only a margin leaves ground that a fold may move.
    ChunkSet nearLandmarks = grown(site.spared, 1);
    for (const Landmark& landmark : site.fresh.landmarks) nearLandmarks.merge(grown(landmark.surface, 1));
    for (const auto& [at, node] : nodes_) {
      link(node, MinCut::kOutside, kChunkCost);
      if (bridges.contains(at) || (fringe.contains(at) && (nearLandmarks.contains(at) || banksBaseWater(at))))
        link(MinCut::kInside, node, kNeededCost);
      if (fringe.contains(at)) link(MinCut::kInside, node, kFringeCost);
      for (const Facing facing : kFacings) addBorder(at, facing);
    }
    cut_.emplace(count_, links_);
  }

  /// The cheapest outline when a step above `tolerated` costs extra.
  [[nodiscard]] ChunkSet cut(int tolerated) {
    std::vector<MinCut::Cost> costs = costs_;
    for (const StepLink& border : borders_) {
      for (std::size_t i = border.first; i < border.end; ++i)
        costs[border.link] +=
            steps_[i].surface > tolerated ? kOverCost * (tolerated + 2) * (tolerated + 2) : 0;
    }
    const std::vector<bool> inside = cut_->solve(costs);
    ChunkSet chunks;
    for (const auto& [at, node] : nodes_) {
      if (inside[node]) chunks.insert(chunks.end(), at);
    }
    return chunks;
  }

 private:
  // A step costs its square for each block of outline.
  static constexpr MinCut::Cost kChunkCost = 4;
  static constexpr MinCut::Cost kOverCost = 24;
  static constexpr MinCut::Cost kFringeCost = 600;  // for leaving no margin to wear
  static constexpr MinCut::Cost kNeededCost = 1'000'000'000;
  static constexpr MinCut::Cost kSplitCost = 1000 * kNeededCost;

  struct StepLink {
    std::size_t link;
    std::size_t first;  // its steps
    std::size_t end;
  };

  [[nodiscard]] MinCut::Node nodeOf(ChunkPos at) const {
    const auto found = nodes_.find(at);
    return found == nodes_.end() ? MinCut::kOutside : found->second;
  }

  /// Whether the new land there would stand as a straight bank or dike in the base's water, which a fold may
  /// not fill.
  [[nodiscard]] bool banksBaseWater(ChunkPos at) const {
    constexpr int kSheer = 3;
    std::vector<EdgeStep> steps;
    for (const Facing facing : kFacings) {
      if (site_.base.contains(beside(at, facing)))
        addEdgeSteps(site_, beside(at, facing), opposite(facing), steps);
    }
    return std::ranges::count_if(steps, [](const EdgeStep& step) {
             return step.weir || (step.bank && step.ground - step.surface >= kSheer);
           }) >= kSheer;
  }

  bool link(MinCut::Node from, MinCut::Node to, MinCut::Cost cost) {
    if (from == to || from == MinCut::kOutside || to == MinCut::kInside) return false;
    links_.push_back({from, to});
    costs_.push_back(cost);
    return true;
  }

  /// One node is inside if any of its chunks is, and another only if all are; parting those costs the split.
  void tie(const Landmark& landmark) {
    if (landmark.chunks.size() < 2) return;
    const MinCut::Node any = count_++;
    const MinCut::Node all = count_++;
    for (const ChunkPos at : landmark.chunks) {
      link(nodeOf(at), any, kSplitCost);
      link(all, nodeOf(at), kSplitCost);
    }
    link(any, all, kSplitCost);
  }

  void addBorder(ChunkPos at, Facing facing) {
    constexpr int kGuardedFactor = 2;  // a fold may not touch the ground round a landmark
    constexpr int kBareFactor = 4;     // nor the base, so with no margin it has only one side to work on
    const ChunkPos out = beside(at, facing);
    if (!link(nodeOf(at), nodeOf(out), 0)) return;
    const std::size_t first = steps_.size();
    addEdgeSteps(site_, at, facing, steps_);
    borders_.push_back({links_.size() - 1, first, steps_.size()});
    MinCut::Cost cost = 0;
    for (const EdgeStep& step : std::span(steps_).subspan(first))
      cost += 1 + step.surface * step.surface + step.ground * step.ground / 8;
    if (guarded_.contains(at) || guarded_.contains(out)) cost *= kGuardedFactor;
    costs_.back() = nodeOf(at) == MinCut::kInside ? kBareFactor * cost : cost;
  }

  const PortSite& site_;
  ChunkSet guarded_;
  std::map<ChunkPos, MinCut::Node> nodes_;  // the rest are outside
  MinCut::Node count_ = 2;
  std::vector<MinCut::Link> links_;
  std::vector<MinCut::Cost> costs_;
  std::vector<EdgeStep> steps_;
  std::vector<StepLink> borders_;
  std::optional<MinCut> cut_;
};

std::ptrdiff_t countSplit(const PortSite& site, const ChunkSet& chunks) {
  const auto split = [&](const Landmark& landmark) { return cutsThrough(chunks, landmark); };
  return std::ranges::count_if(site.old.landmarks, split) +
         std::ranges::count_if(site.fresh.landmarks, split);
}

/// The steps that lie on the base itself, shared over the whole outline. There the base cannot wear to a
/// wandering line, and keeps a box's.
double meanStepAtBase(const PortSite& site, const ChunkSet& chunks, const EdgeFigures& edge) {
  std::vector<EdgeStep> steps;
  for (const auto& [at, facing] : outlineOf(site.base)) {
    if (!chunks.contains(beside(at, facing))) addEdgeSteps(site, at, facing, steps);
  }
  double sum = 0;
  for (const EdgeStep& step : steps) sum += step.surface;
  return steps.empty() ? 0 : sum / static_cast<double>(edge.length);
}

/// The chunks within reach that leave a fold some generated land on their far side.
ChunkSet openChunks(const PortSite& site, const ChunkSet& core, int reach) {
  ChunkSet generated = site.base;
  for (const auto& [at, rims] : site.fresh.rims) generated.insert(at);
  generated = shrunk(generated);
  ChunkSet open = allowedAmong(withinReach(core, reach), site);
  std::erase_if(open, [&](ChunkPos at) { return !generated.contains(at); });
  return open;
}
}  // namespace

ChunkSet evenMargin(const PortSite& site) {
  ChunkSet chunks = allowedAmong(grown(site.base, 2), site);
  chunks.insert_range(site.base);
  swallowHoles(chunks, allowedAnywhere(site));
  return chunks;
}

ChunkSet agreeingMargin(const PortSite& site, int reach, bool toFold) {
  constexpr double kBareWeight = 1.5;
  ChunkSet core = site.base;
  core.insert_range(site.attached);
  const ChunkSet open = openChunks(site, core, reach);
  const ChunkSet allowed = allowedAnywhere(site);
  MarginGraph graph(site, open, core);

  // A cut minimises a sum, but what shows is the step that most of the outline stays under. So each bound on
  // that is tried, and the outlines are compared by what they leave.
  const ChunkSet even = evenMargin(site);
  const double baseline = measureEdge(edgeSteps(site, even)).p75;
  ChunkSet best;
  std::tuple<std::ptrdiff_t, bool, double> bestScore;
  double bestP75 = INFINITY;
  const auto consider = [&](ChunkSet chunks) {
    const EdgeFigures edge = measureEdge(edgeSteps(site, chunks));
    const std::tuple score(
        countSplit(site, chunks), edge.p75 > baseline,
        edge.p75 + edge.rootMeanSquare / 8 + kBareWeight * meanStepAtBase(site, chunks, edge));
    if (!best.empty() && score >= bestScore) return;
    best = std::move(chunks);
    bestScore = score;
    bestP75 = edge.p75;
  };
  ChunkSet fringe = grown(core, 1);
  for (const ChunkPos at : grown(guardedChunks(site), 1)) fringe.erase(at);
  const auto considerCut = [&](int tolerated) {
    ChunkSet chunks = graph.cut(tolerated);
    consider(chunks);
    std::ranges::copy_if(fringe, std::inserter(chunks, chunks.end()),
                         [&](ChunkPos at) { return open.contains(at); });
    consider(std::move(chunks));
  };
  considerCut(kHighestY - kLowestY);
  for (const int tolerated : {0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 32, 48, 64}) {
    if (tolerated < bestP75) considerCut(tolerated);
  }
  swallowHoles(best, allowed);
  const auto isOpen = [&](ChunkPos at) { return open.contains(at) || site.base.contains(at); };
  if (bestP75 > baseline && (std::ranges::all_of(even, isOpen) || (!toFold && reach >= 2))) consider(even);
  return best;
}
}  // namespace seam
