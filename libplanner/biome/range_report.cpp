#include "libplanner/biome/range_report.h"

#include <numeric>

namespace seam {
namespace {
constexpr std::size_t kMostBins = 100;
constexpr double kLargestBinned = 1e15;

/// The density's span on a coarse lattice: the bins must be chosen before the columns are counted.
Interval probeDensity(const WorldStructure& structure, const Box& area, VectorTarget target) {
  constexpr int kSide = 64;
  DensitySampler sampler(structure.density, target);
  sampler[Density::kEdgeDistance].fill(structure.edgeReach());
  Interval span{kEndless, -kEndless};
  for (int point = 0; point < kSide * kSide;) {
    for (std::size_t i = 0; i < kRowLength; ++i, ++point) {
      const Column c = area.northWest() + Column{point % kSide * (area.width() - 1) / (kSide - 1),
                                                 point / kSide * (area.depth() - 1) / (kSide - 1)};
      sampler[Density::kX][i] = c.x;
      sampler[Density::kZ][i] = c.z;
    }
    for (const double value : sampler.sample()) {
      if (std::abs(value) < kLargestBinned) span = span.joined({value, value});
    }
  }
  return span.empty() ? Interval{0, 0} : span;
}

/// Bins of a round width, over the density and as much of the ranges as leaves it room.
DensityHistogram emptyHistogram(const WorldStructure& structure, Interval probed) {
  const double room = probed.high - probed.low > 1e-9 * (1 + std::abs(probed.low)) ? probed.high - probed.low
                                                                                   : 1 + std::abs(probed.low);
  Interval span{probed.low - room / 50, probed.high + room / 50};
  for (const BiomeRange& range : structure.ranges) {
    for (const double end : {range.span.low, range.span.high}) {
      if (Interval{probed.low - room, probed.high + room}.contains(end)) span = span.joined({end, end});
    }
  }
  // Far-off values that only mean "none of these" must not squeeze the ranges into one bin.
  Interval ranged{kEndless, -kEndless};
  for (const BiomeRange& range : structure.ranges) ranged = ranged.joined(range.span);
  if (const double width = ranged.high - ranged.low;
      width > room / 1e6 && width < room / 8 && !ranged.clippedTo(probed).empty())
    span = span.clippedTo({ranged.low - width / 2, ranged.high + width / 2});
  for (double decade = 1e12;; decade /= 10) {
    for (const double binsAUnit : {decade, decade / 2, decade / 2.5, decade / 5}) {
      const double first = std::floor(span.low * binsAUnit);
      const double bins = std::floor(span.high * binsAUnit) + 1 - first;
      if (bins <= kMostBins)
        return {first, binsAUnit, std::vector<std::int64_t>(static_cast<std::size_t>(bins))};
    }
  }
}

/// Calls visit(first, count) for runs of the tile's columns that lie in the area.
template <class Visit>
void forEachRunIn(const Box& area, TilePos at, Visit visit) {
  const Box part = at.box().clippedTo(area);
  const bool whole = part.width() == kTileSide;
  for (int z = part.z0; z <= (whole ? part.z0 : part.z1); ++z)
    visit(std::size_t{TileLayout::withinTile({part.x0, z})},
          static_cast<std::size_t>(whole ? part.area() : part.width()));
}

/// The parts of `span` that none of the ranges holds. `ranges` are sorted by their low ends.
std::vector<Interval> uncovered(Interval span, const std::vector<Interval>& ranges) {
  std::vector<Interval> parts;
  for (const Interval range : ranges) {
    if (range.clippedTo(span).empty()) continue;
    if (range.low > span.low) parts.push_back({span.low, range.low});
    if (range.high >= span.high) return parts;
    span.low = range.high;
  }
  if (!span.empty()) parts.push_back(span);
  return parts;
}

void judgeRanges(const WorldStructure& structure, RangeReport& report) {
  const Interval possible = structure.density.result.bounds;
  Interval judged = report.histogram.seen;
  std::vector<Interval> earlier;
  for (std::size_t i = 0; i < structure.ranges.size(); ++i) {
    const Interval span = structure.ranges[i].span;
    for (std::size_t winner = 0; winner < i && report.overlaps.size() < RangeReport::kMostListed; ++winner) {
      const Interval other = structure.ranges[winner].span;
      if (other.low < span.high && span.low < other.high)
        report.overlaps.push_back({winner, i, span.clippedTo(other)});
    }
    if (span.clippedTo(possible).empty()) {
      report.idle.push_back({i, IdleRange::Cause::Beyond});
    } else if (uncovered(span.clippedTo(possible), earlier).empty()) {
      report.idle.push_back({i, IdleRange::Cause::Hidden});
    } else if (uncovered(span.clippedTo(report.histogram.seen), earlier).empty()) {
      report.idle.push_back({i, IdleRange::Cause::Unmet});
    }
    earlier.insert(std::ranges::upper_bound(earlier, span.low, {}, &Interval::low), span);
    judged = judged.joined(span);
  }
  // Where the graph sets no bound, an endless gap would say nothing.
  const auto boundOr = [](double bound, double fallback) {
    return std::abs(bound) < kLargestBinned ? bound : fallback;
  };
  report.gaps = uncovered({boundOr(possible.low, judged.low), boundOr(possible.high, judged.high)}, earlier);
}

void findSpawns(const WorldStructure& structure, VectorTarget target, RangeReport& report) {
  constexpr double kMostEffort = 1e6;
  const Box& area = report.area;
  report.spawnsLeftOut = structure.spawns.effort(area.width(), area.depth()) > kMostEffort;
  if (report.spawnsLeftOut) return;
  const Extent extent{Interval::spanning(area.x0, area.x1 + 1), Interval::spanning(area.z0, area.z1 + 1)};
  std::vector<Vec3> points;
  structure.spawns.gather(extent, target, points);
  std::erase_if(points, [&](const Vec3& p) {
    return !extent.x.contains(p.x) || !extent.z.contains(p.z) || p.x == extent.x.high || p.z == extent.z.high;
  });
  report.spawnsLeftOut = points.size() > RangeReport::kMostListed;
  if (report.spawnsLeftOut) points.resize(RangeReport::kMostListed);

  DensitySampler sampler(structure.density, target);
  sampler[Density::kEdgeDistance].fill(structure.edgeReach());
  std::array<BiomeCode, kRowLength> biomes;
  for (std::size_t first = 0; first < points.size(); first += kRowLength) {
    const std::size_t count = std::min(kRowLength, points.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      sampler[Density::kX][i] = std::floor(points[first + i].x);
      sampler[Density::kZ][i] = std::floor(points[first + i].z);
    }
    chooseBiomes(structure, sampler.sample(), target, biomes);
    for (std::size_t i = 0; i < count; ++i) report.spawns.push_back({points[first + i], biomes[i]});
  }
}

/// The least and greatest, NaN aside. Kept apart by lane until the end, so that the loop vectorises.
Interval spanOfValues(std::span<const double> values) {
  constexpr std::size_t kLanes = 32;
  std::array<double, kLanes> lows, highs;
  lows.fill(kEndless);
  highs.fill(-kEndless);
  for (std::size_t first = 0; first < values.size(); first += kLanes) {
    for (std::size_t i = 0, count = std::min(kLanes, values.size() - first); i < count; ++i) {
      const double value = values[first + i];
      lows[i] = value < lows[i] ? value : lows[i];
      highs[i] = value > highs[i] ? value : highs[i];
    }
  }
  return {std::ranges::min(lows), std::ranges::max(highs)};
}
}  // namespace

RangeCensus::RangeCensus(const WorldStructure& structure, const Box& area, VectorTarget target)
    : structure_(structure),
      target_(target),
      report_{area, std::vector<std::int64_t>(structure.biomes.size()),
              emptyHistogram(structure, probeDensity(structure, area, target))} {}

void RangeCensus::count(TilePos at, std::span<const double, kTileArea> density) {
  DensityHistogram& histogram = report_.histogram;
  const std::size_t bins = histogram.counts.size();
  // Below, the bins, above and NaN. Neighbours mostly share a bin, so they take turns among several tallies.
  constexpr std::size_t kTallies = 8;
  std::array<std::array<std::uint32_t, kTallies>, kMostBins + 3> tallies{};
  Interval seen{kEndless, -kEndless};
  vectorised(target_, [&, scale = histogram.binsAUnit, start = histogram.first - 1,
                       above = static_cast<double>(bins + 1)] {
    forEachRunIn(report_.area, at, [&](std::size_t first, std::size_t count) {
      std::array<std::int32_t, kTileArea> places;
      for (std::size_t i = 0; i < count; ++i) {
        const double place = density[first + i] * scale - start;
        const double held = place < 0 ? 0 : place > above ? above : place;
        places[i] = static_cast<std::int32_t>(std::isnan(held) ? above + 1 : held);
      }
      for (std::size_t i = 0; i < count; ++i) ++tallies[static_cast<std::size_t>(places[i])][i % kTallies];
      seen = seen.joined(spanOfValues(density.subspan(first, count)));
    });
  });
  const auto total = [&](std::size_t place) {
    return std::reduce(tallies[place].begin(), tallies[place].end());
  };
  const std::scoped_lock lock(adding_);
  for (std::size_t bin = 0; bin < bins; ++bin) histogram.counts[bin] += total(bin + 1);
  histogram.below += total(0);
  histogram.above += total(bins + 1);
  histogram.undefined += total(bins + 2);
  // Adding 0 makes -0 into 0, so that the order of tiles cannot show.
  histogram.seen = histogram.seen.joined({seen.low + 0.0, seen.high + 0.0});
}

void RangeCensus::count(const Blend& blend) {
  for (const Blend::Share& share : blend.shares) {
    std::uint16_t columns = 0;
    vectorised(target_, [&, biome = share.biome] {
      forEachRunIn(report_.area, blend.tile.at, [&](std::size_t first, std::size_t count) {
        std::uint16_t sum = columns;
        for (const BiomeCode code : blend.biomes.subspan(first, count))
          sum = static_cast<std::uint16_t>(sum + (code == biome ? 1 : 0));
        columns = sum;
      });
    });
    const std::scoped_lock lock(adding_);
    report_.columns[share.biome] += columns;
  }
}

RangeReport RangeCensus::finish() {
  judgeRanges(structure_, report_);
  findSpawns(structure_, target_, report_);
  return std::move(report_);
}
}  // namespace seam
