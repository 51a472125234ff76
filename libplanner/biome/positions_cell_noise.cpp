// Cell noise round a provider's points. A row's candidates are gathered once, and most are ruled out for the
// whole row before any is measured against each of its points.
#include <fmt/core.h>

#include <ranges>

#include "libplanner/biome/curve.h"
#include "libplanner/biome/positions.h"

namespace seam {
namespace {
/// The game's distance to a point that is not there: the root of the largest double.
constexpr double kNoCore = 1.3407807929942596e154;
constexpr double kMostCandidates = 40'000;

/// The two nearest cores of each point.
struct NearestCores {
  Term first;
  Term second;
  Spot core;  // the nearest; the origin if there is none
};

class CoreSearch {
 public:
  CoreSearch(Positions positions, double reach, bool manhattan)
      : positions_(std::move(positions)), reach_(reach), manhattan_(manhattan) {}

  void run(const Density::Rows& rows, const Spot& at, const NearestCores& out) const {
    Found found;
    found.first.fill(kEndless);
    found.second.fill(kEndless);
    for (DensityRow* row : {&found.x, &found.y, &found.z}) row->fill(0);
    search(at.in(rows), 0, kRowLength, rows.target, found);
    vectorised(rows.target, [&] {
      for (DensityRow* row : {&found.first, &found.second}) {
        for (double& raw : *row) raw = raw == kEndless ? kNoCore : std::sqrt(raw);
      }
    });
    rows[out.first] = found.first;
    rows[out.second] = found.second;
    rows[out.core.x] = found.x;
    rows[out.core.y] = found.y;
    rows[out.core.z] = found.z;
  }

 private:
  struct Found {
    DensityRow first, second, x, y, z;
  };

  /// Squared if Euclidean. The game takes the root of this either way.
  [[nodiscard]] double rawDistance(double x, double y, double z) const {
    return manhattan_ ? std::abs(x) + std::abs(y) + std::abs(z) : x * x + y * y + z * z;
  }

  static Interval spanOf(const DensityRow& row, std::size_t from, std::size_t to) {
    Interval span{kEndless, -kEndless};
    for (std::size_t i = from; i < to; ++i) {
      if (std::abs(row[i]) < kNoCore) span = span.joined({row[i], row[i]});
    }
    return span;
  }

  /// Drops the cores that are not among the two nearest for any point of the box.
  void prune(Interval x, Interval y, Interval z, std::vector<Vec3>& cores) const {
    const auto gap = [](Interval span, double at) { return std::max({span.low - at, at - span.high, 0.0}); };
    const auto far = [](Interval span, double at) { return std::max(at - span.low, span.high - at); };
    double best = kEndless;
    double next = kEndless;
    for (const Vec3& core : cores) {
      const Vec3 most{far(x, core.x), far(y, core.y), far(z, core.z)};
      if (std::max({most.x, most.y, most.z}) > reach_) continue;
      const double raw = rawDistance(most.x, most.y, most.z);
      next = std::min(next, std::max(best, raw));
      best = std::min(best, raw);
    }
    std::erase_if(cores, [&](const Vec3& core) {
      const Vec3 least{gap(x, core.x), gap(y, core.y), gap(z, core.z)};
      return std::max({least.x, least.y, least.z}) > reach_ ||
             rawDistance(least.x, least.y, least.z) > std::min(next, reach_ * reach_);
    });
  }

  void search(PointRows at, std::size_t from, std::size_t to, VectorTarget target, Found& found) const {
    const Interval x = spanOf(at.x, from, to);
    const Interval y = spanOf(at.y, from, to);
    const Interval z = spanOf(at.z, from, to);
    if (x.empty() || y.empty() || z.empty()) return;
    const double ofOne = positions_.effort(2 * reach_, 2 * reach_);
    if (positions_.effort(x.high - x.low + 2 * reach_, z.high - z.low + 2 * reach_) > 4 * ofOne + 64) {
      search(at, from, (from + to) / 2, target, found);
      search(at, (from + to) / 2, to, target, found);
      return;
    }
    std::vector<Vec3> cores;
    positions_.gather({{x.low - reach_, x.high + reach_}, {z.low - reach_, z.high + reach_}}, target, cores);
    prune(x, y, z, cores);
    vectorised(target, [&] {
      for (const Vec3& core : cores) measure(core, at, from, to, found);
    });
  }

  void measure(Vec3 core, PointRows at, std::size_t from, std::size_t to, Found& found) const {
    const double reach = reach_;
    DensityRow raws;
    for (std::size_t i = from; i < to; ++i) {
      const double x = core.x - at.x[i];
      const double y = core.y - at.y[i];
      const double z = core.z - at.z[i];
      const double raw = rawDistance(x, y, z);
      const bool near =
          (std::abs(x) <= reach) & (std::abs(y) <= reach) & (std::abs(z) <= reach) & (raw <= reach * reach);
      raws[i] = near ? raw : kEndless;
    }
    for (std::size_t i = from; i < to; ++i) {
      const bool nearest = raws[i] < found.first[i];
      const double runnerUp = nearest ? found.first[i] : raws[i];
      found.second[i] = runnerUp < found.second[i] ? runnerUp : found.second[i];
      found.first[i] = nearest ? raws[i] : found.first[i];
      found.x[i] = nearest ? core.x : found.x[i];
      found.y[i] = nearest ? core.y : found.y[i];
      found.z[i] = nearest ? core.z : found.z[i];
    }
  }

  Positions positions_;
  double reach_;
  bool manhattan_;
};

Term orWithNoCore(Density& density, const Term& value, const NearestCores& cores, double fallback) {
  return density.map(
      value.bounds.joined({fallback, fallback}),
      [fallback](double a, double first) { return first == kNoCore ? fallback : a; }, value, cores.first);
}

/// The first delimiter that holds the choice fills the cell with its density, anchored at the core.
Term readCellFilling(const DensityNode& node, const Field& type, const NearestCores& cores) {
  const Term choice = node.reader.read(type["ChoiceDensity"], node.sampling);
  Term value = node.density.constant(type["DefaultValue"].number(0));
  const std::vector<Field> delimiters = type["Delimiters"].items(0, kMostAssetItems);
  for (const Field& delimiter : std::views::reverse(delimiters)) {
    node.reader.context.charge(delimiter);
    const Interval range{delimiter["From"].number(0), delimiter["To"].number(0)};
    const Term own = node.reader.read(delimiter["Density"], {node.sampling.at, cores.core});
    value = node.density.map(
        value.bounds.joined(own.bounds),
        [range](double c, double a, double rest) { return ((c >= range.low) & (c < range.high)) ? a : rest; },
        choice, own, value);
  }
  return value;
}

Term measureCores(Density& density, CellMeasure measure, const NearestCores& cores, double reach) {
  if (reach == 0) return density.constant(0);
  const Term value = density.map(
      {-1, measure == CellMeasure::Ratio ? 1 : kEndless},
      [=](double first, double second) {
        const double doubled = measure == CellMeasure::First        ? 2 * first / reach
                               : measure == CellMeasure::Second     ? 2 * second / reach
                               : measure == CellMeasure::Sum        ? (first + second) / reach
                               : measure == CellMeasure::Difference ? 2 * (second - first) / reach
                               : measure == CellMeasure::Product    ? 2 * (first / reach) * (second / reach)
                                                                    : 2 * first / second;
        return doubled - 1;
      },
      cores.first, cores.second);
  return orWithNoCore(density, value, cores, measure == CellMeasure::Difference ? -1 : 1);
}

Term readReturnType(const DensityNode& node, const NearestCores& cores, double reach) {
  const Field type = node["ReturnType"];
  std::vector<std::string_view> names(kCellMeasureNames.begin(), kCellMeasureNames.end());
  names.insert(names.end(), {"Curve", "Density"});
  const std::size_t index = typeOf(type, names, "return type");
  if (names[index] == "Curve") return applyCurve(node.reader, type["Curve"], cores.first);
  const auto measure = static_cast<CellMeasure>(index);
  if (names[index] != "Density" && measure != CellMeasure::Value)
    return measureCores(node.density, measure, cores, reach);
  const Term value = measure == CellMeasure::Value
                         ? node.reader.read(type["Density"], {cores.core, node.sampling.anchor})
                         : readCellFilling(node, type, cores);
  return orWithNoCore(node.density, value, cores, type["DefaultValue"].number(0));
}
}  // namespace

Term readPositionsCellNoise(const DensityNode& node) {
  constexpr std::array<std::string_view, 2> kDistanceFunctions{"Euclidean", "Manhattan"};
  const double reach = node["MaxDistance"].number(0);
  if (reach < 0 || reach > kWorldReach) node["MaxDistance"].expected("a distance from 0 to 30000000 blocks");
  Positions positions = readPositions(node.reader.context, node["Positions"]);
  if (positions.effort(2 * reach, 2 * reach) > kMostCandidates) {
    node["MaxDistance"].fail(fmt::format("it takes in more than {} points", kMostCandidates),
                             "lower it to about the distance between two points");
  }
  const Field function = node["DistanceFunction"];
  const bool manhattan = function && typeOf(function, kDistanceFunctions, "distance function") == 1;

  const Spot at = node.sampling.at;
  const auto row = [&](Interval bounds) { return node.density.output({at.x, at.y, at.z}, bounds); };
  const NearestCores cores{row({0, kNoCore}), row({0, kNoCore}), {row({}), row({}), row({})}};
  node.density.add(cores.first, [=, search = CoreSearch(std::move(positions), reach, manhattan)](
                                    const Density::Rows& rows) { search.run(rows, at, cores); });
  return readReturnType(node, cores, reach);
}
}  // namespace seam
