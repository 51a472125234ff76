#include "libplanner/biome/graph_reader.h"

namespace seam {
namespace {
constexpr IntRange kOctaveCounts{1, 32};

double readRatio(const Field& field, double fallback) {
  constexpr double kLargest = 1e6;
  const double ratio = field.number(fallback);
  if (ratio < 0 || ratio > kLargest) field.expected("a number from 0 to 1000000");
  return ratio;
}

/// The game takes a scale; its description and some tools give a Frequency instead.
double readFrequency(const DensityNode& node, std::string_view scaleKey) {
  const Field scale = node[scaleKey];
  if (!scale) return node["Frequency"].number(1);
  if (scale.number() == 0) scale.expected("a size in blocks above 0");
  return 1 / scale.number();
}

template <bool kSolid>
Term readSimplex(const DensityNode& node) {
  const double across = readFrequency(node, kSolid ? "ScaleXZ" : "Scale");
  const Fractal fractal(node.reader.context.dice(node.field),
                        {across, kSolid ? readFrequency(node, "ScaleY") : 0, across},
                        node["Octaves"].integer(kOctaveCounts, 1), readRatio(node["Lacunarity"], 1),
                        readRatio(node["Persistence"], readRatio(node["Gain"], 1)));
  const Spot at = node.sampling.at;
  const Term out = node.density.output({at.x, kSolid ? at.y : at.x, at.z}, {-1, 1});
  node.density.add(out, [=](const Density::Rows& rows) {
    (kSolid ? simplex3 : simplex2)(fractal, at.in(rows), rows.target, rows[out]);
  });
  return node.density.scaled(out, node["Amplitude"].number(1));
}

template <bool kSolid>
Term readCellNoise(const DensityNode& node) {
  const Vec3 frequency{readFrequency(node, "ScaleX"), kSolid ? readFrequency(node, "ScaleY") : 0,
                       readFrequency(node, "ScaleZ")};
  const Cells cells{
      {node.reader.context.dice(node.field), frequency, node["Octaves"].integer(kOctaveCounts, 1), 2, 0.5},
      kSolid,
      static_cast<float>(readRatio(node["Jitter"], 0.5)),
      node["CellType"].choice(kCellMeasureNames, CellMeasure::Value)};
  const Spot at{node.sampling.at.x, kSolid ? node.sampling.at.y : node.density.constant(0),
                node.sampling.at.z};
  const double highest = cells.measure == CellMeasure::Value   ? 1
                         : cells.measure == CellMeasure::Ratio ? 0
                                                               : kEndless;
  const Term out = node.density.output({at.x, at.y, at.z}, {-1, highest});
  node.density.add(out,
                   [=](const Density::Rows& rows) { cellNoise(cells, at.in(rows), rows.target, rows[out]); });
  return out;
}

Term readWarp(const DensityNode& node) {
  const double frequency = readFrequency(node, "WarpScale");
  const Fractal fractal(node.reader.context.dice(node.field), {frequency, frequency, frequency},
                        node["WarpOctaves"].integer(kOctaveCounts, 1), readRatio(node["WarpLacunarity"], 2),
                        readRatio(node["WarpPersistence"], 0.5));
  const double reach = node["WarpFactor"].number(1);
  const Spot from = node.sampling.at;
  const auto moved = [&] { return node.density.output({from.x, from.y, from.z}); };
  const Spot to{moved(), moved(), moved()};
  node.density.add(to.x, [=](const Density::Rows& rows) {
    for (Term Spot::* axis : {&Spot::x, &Spot::y, &Spot::z}) rows[to.*axis] = rows[from.*axis];
    warp(fractal, reach, rows.target, rows[to.x], rows[to.y], rows[to.z]);
  });
  return node.inputAt(to);
}

constexpr auto kNoiseNodes = std::to_array<NodeType>({
    {"SimplexNoise2D", readSimplex<false>},
    {"SimplexNoise3D", readSimplex<true>},
    {"CellNoise2D", readCellNoise<false>},
    {"CellNoise3D", readCellNoise<true>},
    {"PositionsCellNoise", readPositionsCellNoise},
    {"FastGradientWarp", readWarp, true},
});
}  // namespace

std::span<const NodeType> noiseNodes() { return kNoiseNodes; }
}  // namespace seam
