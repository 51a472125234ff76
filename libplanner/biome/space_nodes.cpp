// Nodes that read the point at which they are sampled, or move it.
#include "libplanner/biome/curve.h"
#include "libplanner/field/series.h"

namespace seam {
namespace {
double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Term differenceOf(Density& density, const Term& a, const Term& b) {
  return density.sum(a, density.scaled(b, -1));
}

Term shifted(Density& density, const Term& term, double by) {
  return by == 0 ? term : density.sum(term, density.constant(by));
}

/// Nothing if a scale is 0.
std::optional<Spot> shrunk(Density& density, const Spot& at, Vec3 scale) {
  if (scale.x == 0 || scale.y == 0 || scale.z == 0) return std::nullopt;
  const auto over = [&](const Term& term, double by) {
    const double size = std::abs(by);
    const Term part = size == 1 ? term : density.mapRising([size](double a) { return a / size; }, term);
    return density.scaled(part, by < 0 ? -1 : 1);
  };
  return Spot{over(at.x, scale.x), over(at.y, scale.y), over(at.z, scale.z)};
}

/// Rodrigues' formula, about an axis of length 1.
Vec3 turnedAbout(Vec3 axis, double sine, double cosine, Vec3 p) {
  const double along = dot(axis, p) * (1 - cosine);
  return {p.x * cosine + (axis.y * p.z - axis.z * p.y) * sine + axis.x * along,
          p.y * cosine + (axis.z * p.x - axis.x * p.z) * sine + axis.y * along,
          p.z * cosine + (axis.x * p.y - axis.y * p.x) * sine + axis.z * along};
}

/// Tilts y onto the node's NewYAxis, then spins about y.
Spot rotated(const DensityNode& node, const Spot& at, double degrees) {
  const Vec3 up = readVector(node["NewYAxis"], node["NewYAxis"] ? Vec3() : Vec3{0, 1, 0});
  const double aside = std::sqrt(up.x * up.x + up.z * up.z);
  const double length = std::sqrt(dot(up, up));
  if (aside == 0 && up.y >= 0 && degrees == 0) return at;
  const auto turn = [&](Vec3 p) {
    if (aside > 0) p = turnedAbout({up.z / aside, 0, -up.x / aside}, aside / length, up.y / length, p);
    if (aside == 0 && up.y < 0) p = {-p.x, -p.y, -p.z};
    return turnedAbout({0, 1, 0}, sineOfDegrees(degrees), sineOfDegrees(degrees + 90), p);
  };
  const std::array images{std::pair{at.x, turn({1, 0, 0})}, std::pair{at.y, turn({0, 1, 0})},
                          std::pair{at.z, turn({0, 0, 1})}};
  const auto along = [&](double Vec3::* axis) {
    Term sum = node.density.constant(0);
    for (const auto& [term, image] : images) {
      if (image.*axis != 0) sum = node.density.sum(sum, node.density.scaled(term, image.*axis));
    }
    return sum;
  };
  return {along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)};
}

Term curveOfDistance(const DensityNode& node, const Spot& at) {
  const Term distance = node.density.map(
      {0, kEndless}, [](double x, double y, double z) { return std::sqrt(x * x + y * y + z * z); }, at.x,
      at.y, at.z);
  return applyCurve(node.reader, node["Curve"], distance);
}

Term readEllipsoid(const DensityNode& node) {
  const Spot turned = rotated(node, node.sampling.at, node["Spin"].number(0));
  const std::optional<Spot> at = shrunk(node.density, turned, readVector(node["Scale"], {1, 1, 1}));
  return at ? curveOfDistance(node, *at) : node.density.constant(0);
}

Term readScale(const DensityNode& node) {
  const std::optional<Spot> at =
      shrunk(node.density, node.sampling.at, readVector(node.field, {1, 1, 1}, "Scale"));
  return at ? node.inputAt(*at) : node.density.constant(0);
}

Term readSlider(const DensityNode& node) {
  const Vec3 slide = readVector(node.field, {}, "Slide");
  const Spot& at = node.sampling.at;
  return node.inputAt({shifted(node.density, at.x, -slide.x), shifted(node.density, at.y, -slide.y),
                       shifted(node.density, at.z, -slide.z)});
}

Term readAnchor(const DensityNode& node) {
  if (!node.sampling.anchor) return node.input();
  const double way = node["Reversed"].flag(false) ? 1 : -1;
  const auto moved = [&](Term Spot::* axis) {
    return node.density.sum(node.sampling.at.*axis, node.density.scaled(*node.sampling.anchor.*axis, way));
  };
  return node.inputAt({moved(&Spot::x), moved(&Spot::y), moved(&Spot::z)});
}

template <Term Spot::* kAxis>
Term readOverride(const DensityNode& node) {
  Spot at = node.sampling.at;
  at.*kAxis = node.density.constant(node["Value"].number(0));
  return node.inputAt(at);
}

Term readBaseHeight(const DensityNode& node) {
  const std::map<std::string, double>& constants = node.reader.context.constants;
  const auto found = node["BaseHeightName"] ? constants.find(node["BaseHeightName"].text()) : constants.end();
  if (found == constants.end()) return node.density.constant(0);
  return node["Distance"].flag(false) ? shifted(node.density, node.sampling.at.y, -found->second)
                                      : node.density.constant(found->second);
}

Spot readVectorProvider(const DensityNode& node, const Field& provider) {
  constexpr std::array<std::string_view, 2> kTypes{"Constant", "DensityGradient"};
  Density& density = node.density;
  if (typeOf(provider, kTypes, "vector provider") == 0) {
    const Vec3 value = readVector(provider["Value"], {});
    return {density.constant(value.x), density.constant(value.y), density.constant(value.z)};
  }
  const Term here = node.reader.read(provider["Density"], node.sampling);
  const auto rise = [&](Term Spot::* axis) {
    Sampling onward = node.sampling;
    onward.at.*axis = shifted(density, onward.at.*axis, provider["SampleDistance"].number(1));
    return differenceOf(density, node.reader.read(provider["Density"], onward), here);
  };
  return {rise(&Spot::x), rise(&Spot::y), rise(&Spot::z)};
}

Term readAngle(const DensityNode& node) {
  const Vec3 fixed = readVector(node["Vector"], {});
  const bool isAxis = node["IsAxis"].flag(false);
  const Spot other = readVectorProvider(node, node["VectorProvider"]);
  return node.density.map(
      {0, 180},
      [=](double x, double y, double z) {
        const double cosine =
            dot(fixed, {x, y, z}) / std::sqrt(dot(fixed, fixed) * dot({x, y, z}, {x, y, z}));
        return 90 - arcSine(isAxis ? std::abs(cosine) : cosine) / kRadiansADegree;
      },
      other.x, other.y, other.z);
}

constexpr auto kSpaceNodes = std::to_array<NodeType>({
    {"XValue", [](const DensityNode& n) { return n.sampling.at.x; }},
    {"YValue", [](const DensityNode& n) { return n.sampling.at.y; }},
    {"ZValue", [](const DensityNode& n) { return n.sampling.at.z; }},
    {"BaseHeight", readBaseHeight},
    {"DistanceToBiomeEdge", [](const DensityNode&) { return Density::kEdgeDistance; }},
    {"Distance", [](const DensityNode& n) { return curveOfDistance(n, n.sampling.at); }},
    {"Ellipsoid", readEllipsoid},
    {"Angle", readAngle},
    {"XOverride", readOverride<&Spot::x>, true},
    {"YOverride", readOverride<&Spot::y>, true},
    {"ZOverride", readOverride<&Spot::z>, true},
    {"Scale", readScale, true},
    {"Slider", readSlider, true},
    {"Anchor", readAnchor, true},
    {"Rotator",
     [](const DensityNode& n) { return n.inputAt(rotated(n, n.sampling.at, n["SpinAngle"].number(0))); },
     true},
});
}  // namespace

std::span<const NodeType> spaceNodes() { return kSpaceNodes; }
}  // namespace seam
