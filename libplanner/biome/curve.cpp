#include "libplanner/biome/curve.h"

#include <fmt/core.h>

namespace seam {
namespace {
struct CurvePoint {
  double in;
  double out;
  double slope = 0;  // on to the next
};

std::vector<CurvePoint> readCurve(GraphContext& context, const Field& curve) {
  constexpr std::array<std::string_view, 2> kTypes{"Manual", "Imported"};
  if (!curve) return {};
  const GraphContext::Visit visit(context, curve);
  if (curve["Type"] && typeOf(curve, kTypes, "curve") == 1)
    return readCurve(context, context.assets.exported(AssetKind::Curve, curve["Name"]));
  std::map<double, double> sorted;
  for (const Field& point : curve["Points"].items(0, kMostAssetItems)) {
    context.charge(point);
    const std::vector<Field> pair =
        point.isTable() ? std::vector{point["In"], point["Out"]} : point.items(2, 2);
    if (!sorted.emplace(pair[0].number(0), pair[1].number(0)).second)
      point.fail(fmt::format("an earlier point also has In {}", pair[0].number(0)),
                 "move or remove one of them");
  }
  std::vector<CurvePoint> points;
  for (const auto& [in, out] : sorted) {
    if (!points.empty()) points.back().slope = (out - points.back().out) / (in - points.back().in);
    points.push_back({in, out});
  }
  return points;
}

/// `before` is what the earlier points gave.
double onwardFrom(CurvePoint point, double value, double before) {
  const double along = point.slope == 0 ? point.out : point.out + (value - point.in) * point.slope;
  return value >= point.in ? along : before;
}

Interval boundsOfCurve(const std::vector<CurvePoint>& points, Interval input) {
  const auto at = [&](double value) {
    double out = points.front().out;
    for (const CurvePoint& point : points) out = onwardFrom(point, value, out);
    return out;
  };
  Interval bounds = Interval::spanning(at(input.low), at(input.high));
  for (const CurvePoint& point : points) {
    if (input.contains(point.in)) bounds = bounds.joined({point.out, point.out});
  }
  return bounds;
}
}  // namespace

Term applyCurve(GraphReader& reader, const Field& curve, const Term& input) {
  const std::vector<CurvePoint> points = readCurve(reader.context, curve);
  if (points.empty()) return reader.density.constant(0);
  Term out = reader.density.output({input}, boundsOfCurve(points, input.bounds));
  reader.density.add(out, [=](const Density::Rows& rows) {
    vectorised(rows.target, [&] {
      const DensityRow& values = rows[input];
      DensityRow curved;
      const double first = points.front().out;
      for (std::size_t i = 0; i < kRowLength; ++i) curved[i] = std::isnan(values[i]) ? 0 : first;
      for (const CurvePoint point : points) {
        for (std::size_t i = 0; i < kRowLength; ++i) curved[i] = onwardFrom(point, values[i], curved[i]);
      }
      rows[out] = curved;
    });
  });
  // A flat curve still counts as rising, so that what reads it is done at each height, after it.
  const bool falls = std::ranges::any_of(points, [](CurvePoint point) { return point.slope < 0; });
  const bool rises = !falls || std::ranges::any_of(points, [](CurvePoint point) { return point.slope > 0; });
  out.mayRise = (rises && input.mayRise) || (falls && input.mayFall);
  out.mayFall = (rises && input.mayFall) || (falls && input.mayRise);
  return out;
}
}  // namespace seam
