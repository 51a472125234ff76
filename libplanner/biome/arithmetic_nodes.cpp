// Nodes that work on their inputs' values.
#include <fmt/core.h>

#include "libplanner/biome/curve.h"
#include "libplanner/field/series.h"

namespace seam {
namespace {
// As in the game, NaN wins.
constexpr auto kLesser = [](double a, double b) { return ((b < a) | std::isnan(b)) ? b : a; };
constexpr auto kGreater = [](double a, double b) { return ((b > a) | std::isnan(b)) ? b : a; };

Term lesserOf(Density& density, const Term& a, const Term& b) { return density.mapRising(kLesser, a, b); }
Term greaterOf(Density& density, const Term& a, const Term& b) { return density.mapRising(kGreater, a, b); }
Term sumOf(Density& density, const Term& a, const Term& b) { return density.sum(a, b); }

Term productOf(Density& density, const Term& a, const Term& b) {
  // The game stops at the first 0, so that a mask hides infinity too.
  const auto times = [](double first, double second) { return first == 0 ? 0 : first * second; };
  const auto by = [&](double end) {
    return Interval::spanning(times(end, b.bounds.low), times(end, b.bounds.high));
  };
  return density.map(by(a.bounds.low).joined(by(a.bounds.high)), times, a, b);
}

template <Term (*Combine)(Density&, const Term&, const Term&)>
Term readFolded(const DensityNode& node) {
  const std::vector<Term> inputs = node.inputs();
  Term all = inputs.empty() ? node.density.constant(0) : inputs.front();
  for (std::size_t i = 1; i < inputs.size(); ++i) all = Combine(node.density, all, inputs[i]);
  return all;
}

Interval readEnds(const DensityNode& node, std::string_view lowKey, std::string_view highKey) {
  const Interval ends{node[lowKey].number(0), node[highKey].number(1)};
  if (ends.empty()) {
    node.field.fail(fmt::format("{} {} is above {} {}", lowKey, ends.low, highKey, ends.high),
                    "swap them, and put an Inverter round the input to turn it over");
  }
  return ends;
}

/// A source range of no width is a step: infinite on both sides, and NaN on it. The game's own map needs
/// that.
Term readNormalizer(const DensityNode& node) {
  const Interval from = readEnds(node, "FromMin", "FromMax");
  const Interval to = readEnds(node, "ToMin", "ToMax");
  return node.density.mapRising(
      [=](double a) { return (a - from.low) / (from.high - from.low) * (to.high - to.low) + to.low; },
      node.input());
}

Term readClamp(const DensityNode& node) {
  const Interval walls = Interval::spanning(node["WallA"].number(0), node["WallB"].number(0));
  return node.density.mapRising(
      [=](double a) { return a < walls.low    ? walls.low
                             : a > walls.high ? walls.high
                                              : a; }, node.input());
}

Term readMix(const DensityNode& node) {
  const std::vector<Term> in = node.inputs();
  if (in.size() != 3) return node.density.constant(0);
  return node.density.map(
      in[0].bounds.joined(in[1].bounds),
      [](double a, double b, double c) {
        const double mixed = a * (1 - c) + b * c;
        return c <= 0 ? a : c >= 1 ? b : mixed;
      },
      in[0], in[1], in[2]);
}

Term readAbs(const DensityNode& node) {
  const Term input = node.input();
  Interval bounds = Interval::spanning(std::abs(input.bounds.low), std::abs(input.bounds.high));
  if (input.bounds.contains(0)) bounds.low = 0;
  return node.density.map(bounds, [](double a) { return std::abs(a); }, input);
}

Term readPow(const DensityNode& node) {
  const double exponent = node["Exponent"].number(1);
  const Term input = node.input();
  if (exponent == 2) return node.density.mapRising([](double a) { return a * std::abs(a); }, input);
  const auto raised = [exponent](double a) { return a < 0 ? -power(-a, exponent) : power(a, exponent); };
  return exponent > 0 ? node.density.mapRising(raised, input) : node.density.map({}, raised, input);
}

Term readSqrt(const DensityNode& node) {
  return node.density.mapRising([](double a) { return std::copysign(std::sqrt(std::abs(a)), a); },
                                node.input());
}

template <Term (*Combine)(Density&, const Term&, const Term&)>
Term readLimit(const DensityNode& node) {
  const Term input = node.input();
  return Combine(node.density, input, node.density.constant(node["Limit"].number(0)));
}

Term readImported(const DensityNode& node) {
  return node.reader.read(node.reader.context.assets.exported(AssetKind::Density, node["Name"]),
                          node.sampling);
}

Term readAsItIs(const DensityNode& node) { return node.input(); }

constexpr auto kArithmeticNodes = std::to_array<NodeType>({
    {"Constant", [](const DensityNode& n) { return n.density.constant(n["Value"].number(0)); }},
    {"Imported", readImported},
    {"Exported", readAsItIs, true},
    {"Cache", readAsItIs, true},
    {"Sum", readFolded<sumOf>},
    {"Multiplier", readFolded<productOf>},
    {"Min", readFolded<lesserOf>},
    {"Max", readFolded<greaterOf>},
    {"Mix", readMix},
    {"Normalizer", readNormalizer, true},
    {"Clamp", readClamp, true},
    {"Floor", readLimit<greaterOf>, true},
    {"Ceiling", readLimit<lesserOf>, true},
    {"Abs", readAbs, true},
    {"Pow", readPow, true},
    {"Sqrt", readSqrt, true},
    {"Inverter", [](const DensityNode& n) { return n.density.scaled(n.input(), -1); }, true},
    {"AmplitudeConstant",
     [](const DensityNode& n) { return n.density.scaled(n.input(), n["Value"].number(0)); }, true},
    {"CurveMapper", [](const DensityNode& n) { return applyCurve(n.reader, n["Curve"], n.input()); }, true},
});
}  // namespace

std::span<const NodeType> arithmeticNodes() { return kArithmeticNodes; }
}  // namespace seam
