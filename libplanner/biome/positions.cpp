#include "libplanner/biome/positions.h"

#include <fmt/core.h>

#include <memory>

#include "libsurvey/json_text.h"

namespace seam {
namespace {
using Points = std::vector<Vec3>;

Positions readPointList(GraphContext& context, const Field& provider) {
  Points listed;
  for (const Field& point : provider["Positions"].items(0, kMostAssetItems)) {
    context.charge(point);
    listed.push_back(readVector(point, {}));
  }
  return {[listed](const Extent&, VectorTarget, Points& out) { out.append_range(listed); },
          [count = static_cast<double>(listed.size())](double, double) { return count; }};
}

/// The x and z of a random direction in space. Marsaglia, "Choosing a Point from the Surface of a Sphere",
/// 1972.
Vec3 randomDirection(Dice dice) {
  for (;; dice = dice.with(2)) {
    const double a = 2 * dice.with(0).unit() - 1;
    const double b = 2 * dice.with(1).unit() - 1;
    if (const double rest = 1 - a * a - b * b; rest > 0)
      return {2 * a * std::sqrt(rest), 0, 2 * b * std::sqrt(rest)};
  }
}

Positions readMesh(GraphContext& context, const Field& provider) {
  const Field mesh = provider["PointGenerator"];
  if (!mesh) return {};
  (void)typeOf(mesh, std::array<std::string_view, 1>{"Mesh"}, "point generator");
  const double jitter = mesh["Jitter"].number(0.35);
  if (jitter < 0 || jitter > 0.5) mesh["Jitter"].expected("a number from 0 to 0.5");
  const Vec3 scale = readVector(mesh, {40, 40, 40}, "Scale");
  if (scale.x <= 0 || scale.z <= 0)
    mesh[scale.x <= 0 ? "ScaleX" : "ScaleZ"].expected("a size in blocks above 0");
  const auto gather = [=, y = provider["PointsY"].number(0), dice = context.dice(mesh)](
                          const Extent& extent, VectorTarget, Points& out) {
    constexpr double kLastCell = 1e9;
    const auto cell = [&](double value) {
      return static_cast<int>(std::clamp(value, -kLastCell, kLastCell));
    };
    const Box cells{cell(std::floor(extent.x.low / scale.x)), cell(std::floor(extent.z.low / scale.z)),
                    cell(std::ceil(extent.x.high / scale.x)), cell(std::ceil(extent.z.high / scale.z))};
    forEachColumn(cells, [&](Column c) {
      const Vec3 way = randomDirection(dice.at(c));
      out.push_back({(c.x + jitter * way.x) * scale.x, y, (c.z + jitter * way.z) * scale.z});
    });
  };
  return {gather,
          [scale](double width, double depth) { return (width / scale.x + 3) * (depth / scale.z + 3); }};
}

Positions readOffset(GraphContext& context, const Field& provider) {
  const Positions inner = readPositions(context, provider["Positions"]);
  const Vec3 by = readVector(provider["Offset"], readVector(provider, {}, "Offset"));
  return {[by, gather = inner.gather](const Extent& extent, VectorTarget target, Points& out) {
            const std::size_t first = out.size();
            gather({{extent.x.low - by.x, extent.x.high - by.x}, {extent.z.low - by.z, extent.z.high - by.z}},
                   target, out);
            for (Vec3& p : std::span(out).subspan(first)) p = {p.x + by.x, p.y + by.y, p.z + by.z};
          },
          inner.effort};
}

Positions readUnion(GraphContext& context, const Field& provider) {
  const auto parts = std::make_shared<std::vector<Positions>>();
  for (const Field& part : provider["Positions"].items(0, kMostAssetItems))
    parts->push_back(readPositions(context, part));
  return {[parts](const Extent& extent, VectorTarget target, Points& out) {
            for (const Positions& part : *parts) part.gather(extent, target, out);
          },
          [parts](double width, double depth) {
            double sum = 0;
            for (const Positions& part : *parts) sum += part.effort(width, depth);
            return sum;
          }};
}

/// Keeps, from `first` on, the points whose density lies in one of the ranges.
void keepWithin(DensitySampler sampler, const std::vector<Interval>& ranges, std::size_t first,
                Points& points) {
  std::size_t kept = first;
  for (; first < points.size(); first += kRowLength) {
    const std::size_t count = std::min(kRowLength, points.size() - first);
    for (std::size_t i = 0; i < kRowLength; ++i) {
      const Vec3& point = points[first + std::min(i, count - 1)];
      sampler[Density::kX][i] = point.x;
      sampler[Density::kY][i] = point.y;
      sampler[Density::kZ][i] = point.z;
    }
    const DensityRow& values = sampler.sample();
    for (std::size_t i = 0; i < count; ++i) {
      const auto holds = [&](Interval range) { return range.low <= values[i] && values[i] < range.high; };
      if (std::ranges::any_of(ranges, holds)) points[kept++] = points[first + i];
    }
  }
  points.resize(kept);
}

Positions readFiltered(GraphContext& context, const Field& provider) {
  constexpr int kMostNested = 3;  // the work multiplies with each
  const Positions inner = readPositions(context, provider["Positions"]);
  std::vector<Interval> ranges;
  for (const Field& range : provider["Delimiters"].items(0, kMostAssetItems))
    ranges.push_back({range["Min"].number(0), range["Max"].number(0)});
  if (++context.filters > kMostNested) {
    provider.fail(fmt::format("more than {} FieldFunction densities lie one inside the other", kMostNested),
                  "simplify the graph");
  }
  const auto density = std::make_shared<const Density>(compileDensity(context, provider["FieldFunction"]));
  --context.filters;
  return {[=, gather = inner.gather](const Extent& extent, VectorTarget target, Points& out) {
            const std::size_t first = out.size();
            gather(extent, target, out);
            if (out.size() > first) keepWithin({*density, target}, ranges, first, out);
          },
          inner.effort};
}

Positions readImportedPositions(GraphContext& context, const Field& provider) {
  return readPositions(context, context.assets.exported(AssetKind::Positions, provider["Name"]));
}

Positions readFrameworkPositions(GraphContext& context, const Field& provider) {
  const Field name = provider["Name"];
  const auto found = context.positions.find(name.text());
  if (found == context.positions.end()) {
    name.fail(fmt::format("the Framework has no positions named {:.80}", quoteJson(name.text())),
              "add them to an entry of type Positions there");
  }
  return readPositions(context, found->second);
}

Positions readCachedPositions(GraphContext& context, const Field& provider) {
  return readPositions(context, provider["Positions"]);
}
}  // namespace

Positions readPositions(GraphContext& context, const Field& provider) {
  constexpr std::array<std::string_view, 8> kTypes{"List",          "Mesh2D",   "Offset",    "Union",
                                                   "FieldFunction", "Imported", "Framework", "Cache"};
  constexpr std::array kReaders{
      readPointList,          readMesh,           readOffset, readUnion, readFiltered, readImportedPositions,
      readFrameworkPositions, readCachedPositions};
  if (!provider || provider.isList() || provider["Skip"].flag(false)) {
    (void)provider["Type"];  // refuses a list that is not empty
    return {};
  }
  const GraphContext::Visit visit(context, provider);
  return kReaders[typeOf(provider, kTypes, "position provider")](context, provider);
}
}  // namespace seam
