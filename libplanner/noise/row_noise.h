// The noises of a density graph. Each takes a row of points anywhere in space, and lies from -1 to 1 unless
// it says otherwise. Coordinates are doubles, so that the noise is as fine at the world's border as at its
// middle.
#pragma once
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "libplanner/noise/dice.h"
#include "libsurvey/vector_target.h"

namespace seam {
/// How many points are worked on at once: four rows of a tile.
inline constexpr std::size_t kRowLength = 256;
struct alignas(64) DensityRow : std::array<double, kRowLength> {};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

struct PointRows {
  const DensityRow& x;
  const DensityRow& y;
  const DensityRow& z;
};

/// Octaves, each finer than the last by `lacunarity` and weaker by `persistence`. Their weights sum to 1.
struct Fractal {
  struct Layer {
    Vec3 frequency;  // cells a block
    Vec3 shift;      // in cells
    std::uint32_t salt;
    float weight;
  };

  Fractal(Dice dice, Vec3 frequency, int octaves, double lacunarity, double persistence);

  std::vector<Layer> layers;
};

/// Ignores y.
void simplex2(const Fractal& fractal, PointRows at, VectorTarget target, DensityRow& out);
void simplex3(const Fractal& fractal, PointRows at, VectorTarget target, DensityRow& out);

/// Moves points by up to about `reach` along each axis. Each octave moves them on from the last.
void warp(const Fractal& fractal, double reach, VectorTarget target, DensityRow& x, DensityRow& y,
          DensityRow& z);

/// What cell noise returns: a value for each cell, or one made of the distances to the two nearest points.
enum class CellMeasure : std::uint8_t { Value, First, Second, Sum, Difference, Product, Ratio };
inline constexpr std::array<std::string_view, 7> kCellMeasureNames{
    "CellValue", "Distance", "Distance2", "Distance2Add", "Distance2Sub", "Distance2Mul", "Distance2Div"};

struct Cells {
  Fractal fractal;
  bool solid;    // 3D; else y is ignored
  float jitter;  // how far each point is from its cell's middle, in cells
  CellMeasure measure;
};

/// The measures of distance may pass 1. Worley, "A Cellular Texture Basis Function", 1996.
void cellNoise(const Cells& cells, PointRows at, VectorTarget target, DensityRow& out);
}  // namespace seam
