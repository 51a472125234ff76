// Apart from simplex2, these are plain loops that choose without branching, so that they vectorise.
#include "libplanner/noise/row_noise.h"

#include <bit>
#include <cmath>

#include "libplanner/noise/simplex.h"
#include "libsurvey/vectorised.h"

namespace seam {
namespace {
template <class T>
struct alignas(64) Lanes : std::array<T, kRowLength> {};

/// Adding 1.5 * 2^n rounds a double to 52 - n binary places, and leaves it in the low bits. Unlike a cast,
/// this wraps, and is defined for every value.
constexpr double kToWhole = 0x1.8p52;
constexpr double kTo16Places = 0x1.8p36;
std::uint32_t lowBits(double value) {
  return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value));
}

/// A coordinate as its nearest whole number, and what is left over.
struct Split {
  explicit Split(double value)
      : cell(lowBits(value + kToWhole)), rest(static_cast<float>(value - (value + kToWhole - kToWhole))) {}
  std::uint32_t cell;
  float rest;
};

constexpr std::uint32_t kStrideX = 0x9e3779b1U;
constexpr std::uint32_t kStrideY = 0x85ebca77U;
constexpr std::uint32_t kStrideZ = 0xc2b2ae3dU;

std::uint32_t scramble(std::uint32_t key) {
  key = (key ^ key >> 15) * 0x2c1b3c6dU;
  key = (key ^ key >> 13) * 0x297a2d39U;
  return key ^ key >> 16;
}

/// Ten bits of a hash, as a number between -1 and 1 that is never 0.
float signedShare(std::uint32_t hash, int shift) {
  return (static_cast<float>(static_cast<int>(hash >> shift & 1023)) - 511.5F) * (1.F / 512);
}

/// Calls visit(hash, height) for the four corners of the simplex round a point: `height` is that corner's
/// part of the noise. Gustavson, "Simplex noise demystified", 2005.
template <class Visit>
void forEachCorner(const Fractal::Layer& layer, Vec3 point, Visit visit) {
  const Vec3 p{point.x * layer.frequency.x, point.y * layer.frequency.y, point.z * layer.frequency.z};
  const double skew = (p.x + p.y + p.z) * (1.0 / 3);
  const Split u(p.x + skew + layer.shift.x);
  const Split v(p.y + skew + layer.shift.y);
  const Split w(p.z + skew + layer.shift.z);
  const std::uint32_t key = u.cell * kStrideX + v.cell * kStrideY + w.cell * kStrideZ + layer.salt;
  const auto corner = [&](bool alongU, bool alongV, bool alongW) {
    const float du = u.rest + (alongU ? -0.5F : 0.5F);
    const float dv = v.rest + (alongV ? -0.5F : 0.5F);
    const float dw = w.rest + (alongW ? -0.5F : 0.5F);
    const float unskew = (du + dv + dw) * (1.F / 6);
    const float x = du - unskew;
    const float y = dv - unskew;
    const float z = dw - unskew;
    const std::uint32_t hash =
        scramble(key + (alongU ? kStrideX : 0) + (alongV ? kStrideY : 0) + (alongW ? kStrideZ : 0));
    // A gradient towards one of a cube's twelve edges: two of the axes, each with a sign.
    const int pick = static_cast<int>(hash & 1023);
    const float first = pick < 341 ? y : x;
    const float second = pick < 683 ? z : y;
    const float slope = ((hash & 1024) != 0 ? first : -first) + ((hash & 2048) != 0 ? second : -second);
    const float room = 0.6F - (x * x + y * y + z * z);
    const float fade = room > 0 ? room * room : 0;
    visit(hash, 32 * fade * fade * slope);
  };
  const bool uv = u.rest >= v.rest;
  const bool uw = u.rest >= w.rest;
  const bool vw = v.rest >= w.rest;
  corner(false, false, false);
  corner(uv & uw, !uv & vw, !uw & !vw);
  corner(uv | uw, !uv | vw, !uw | !vw);
  corner(true, true, true);
}

void storeWithinOne(const Lanes<float>& sums, DensityRow& out) {
  for (std::size_t i = 0; i < kRowLength; ++i) out[i] = sums[i] < -1 ? -1 : sums[i] > 1 ? 1 : sums[i];
}

float measureCells(CellMeasure measure, float value, float first, float second) {
  switch (measure) {
    case CellMeasure::Value:
      return value;
    case CellMeasure::First:
      return first - 1;
    case CellMeasure::Second:
      return second - 1;
    case CellMeasure::Sum:
      return (first + second) / 2 - 1;
    case CellMeasure::Difference:
      return second - first - 1;
    case CellMeasure::Product:
      return first * second / 2 - 1;
    default:
      return first / second - 1;
  }
}

void addCellLayer(const Cells& cells, const Fractal::Layer& layer, PointRows at, DensityRow& sums) {
  Lanes<float> x, y, z, first, second;
  Lanes<std::uint32_t> keys, nearest{};
  const int rise = cells.solid ? 1 : 0;
  for (std::size_t i = 0; i < kRowLength; ++i) {
    const Split u(at.x[i] * layer.frequency.x);
    const Split v(at.y[i] * layer.frequency.y * rise);
    const Split w(at.z[i] * layer.frequency.z);
    x[i] = u.rest, y[i] = v.rest, z[i] = w.rest;
    keys[i] = u.cell * kStrideX + v.cell * kStrideY + w.cell * kStrideZ + layer.salt;
    first[i] = second[i] = 1e30F;
  }
  const float jitter = cells.jitter;
  forEachBlock({{-1, -rise, -1}, {1, rise, 1}}, [&](BlockPos step) {
    const auto along = [](int count, std::uint32_t stride) {
      return static_cast<std::uint32_t>(count) * stride;
    };
    const std::uint32_t onward = along(step.x, kStrideX) + along(step.y, kStrideY) + along(step.z, kStrideZ);
    for (std::size_t i = 0; i < kRowLength; ++i) {
      const std::uint32_t hash = scramble(keys[i] + onward);
      const float a = signedShare(hash, 0);
      const float b = signedShare(hash, 10) * static_cast<float>(rise);
      const float c = signedShare(hash, 20);
      const float length = jitter / std::sqrt(a * a + b * b + c * c);
      const float dx = static_cast<float>(step.x) + a * length - x[i];
      const float dy = static_cast<float>(step.y) + b * length - y[i];
      const float dz = static_cast<float>(step.z) + c * length - z[i];
      const float squared = dx * dx + dy * dy + dz * dz;
      const bool nearer = squared < first[i];
      const float runnerUp = nearer ? first[i] : squared;
      second[i] = runnerUp < second[i] ? runnerUp : second[i];
      nearest[i] = nearer ? hash : nearest[i];
      first[i] = nearer ? squared : first[i];
    }
  });
  const CellMeasure measure = cells.measure;
  for (std::size_t i = 0; i < kRowLength; ++i) {
    const float value = static_cast<float>(static_cast<std::int32_t>(scramble(nearest[i]))) * 0x1p-31F;
    sums[i] += layer.weight * measureCells(measure, value, std::sqrt(first[i]), std::sqrt(second[i]));
  }
}
}  // namespace

Fractal::Fractal(Dice dice, Vec3 frequency, int octaves, double lacunarity, double persistence) {
  double total = 0;
  for (int i = 0; i < octaves; ++i) total = total * persistence + 1;
  double weight = 1 / total;
  for (int i = 0; i < octaves; ++i, weight *= persistence) {
    const Dice own = dice.with(i);
    layers.push_back({frequency,
                      {own.with(0).unit(), own.with(1).unit(), own.with(2).unit()},
                      static_cast<std::uint32_t>(own.bits()),
                      static_cast<float>(weight)});
    frequency = {frequency.x * lacunarity, frequency.y * lacunarity, frequency.z * lacunarity};
  }
}

void simplex2(const Fractal& fractal, PointRows at, VectorTarget target, DensityRow& out) {
  constexpr double kSkew = 0.36602540378443865;  // (sqrt 3 - 1) / 2
  Lanes<float> sums{};
  Lanes<std::int32_t> us, vs;
  for (const Fractal::Layer& layer : fractal.layers) {
    vectorised(target, [&, layer] {
      for (std::size_t i = 0; i < kRowLength; ++i) {
        const double x = at.x[i] * layer.frequency.x;
        const double z = at.z[i] * layer.frequency.z;
        const double skew = (x + z) * kSkew;
        us[i] = static_cast<std::int32_t>(lowBits(x + skew + (layer.shift.x + kTo16Places)));
        vs[i] = static_cast<std::int32_t>(lowBits(z + skew + (layer.shift.z + kTo16Places)));
      }
    });
    const Octave asTheyAre{
        1, 0, 0, 0, 1, 0, static_cast<std::int32_t>(layer.salt), layer.weight, Gradients::Twelve};
    addSimplex(target, asTheyAre, us.data(), vs.data(), kRowLength, sums.data());
  }
  vectorised(target, [&] { storeWithinOne(sums, out); });
}

void simplex3(const Fractal& fractal, PointRows at, VectorTarget target, DensityRow& out) {
  vectorised(target, [&] {
    Lanes<float> sums{};
    for (const Fractal::Layer layer : fractal.layers) {
      for (std::size_t i = 0; i < kRowLength; ++i) {
        float sum = 0;
        forEachCorner(layer, {at.x[i], at.y[i], at.z[i]},
                      [&](std::uint32_t, float height) { sum += height; });
        sums[i] += layer.weight * sum;
      }
    }
    storeWithinOne(sums, out);
  });
}

void warp(const Fractal& fractal, double reach, VectorTarget target, DensityRow& x, DensityRow& y,
          DensityRow& z) {
  vectorised(target, [&] {
    Lanes<float> alongX, alongY, alongZ;
    for (const Fractal::Layer layer : fractal.layers) {
      for (std::size_t i = 0; i < kRowLength; ++i) {
        float dx = 0, dy = 0, dz = 0;
        forEachCorner(layer, {x[i], y[i], z[i]}, [&](std::uint32_t hash, float height) {
          const std::uint32_t way = hash * kStrideX;
          dx += height * signedShare(way, 2);
          dy += height * signedShare(way, 12);
          dz += height * signedShare(way, 22);
        });
        alongX[i] = dx, alongY[i] = dy, alongZ[i] = dz;
      }
      const double blocks = reach * layer.weight;
      for (std::size_t i = 0; i < kRowLength; ++i) x[i] += blocks * alongX[i];
      for (std::size_t i = 0; i < kRowLength; ++i) y[i] += blocks * alongY[i];
      for (std::size_t i = 0; i < kRowLength; ++i) z[i] += blocks * alongZ[i];
    }
  });
}

void cellNoise(const Cells& cells, PointRows at, VectorTarget target, DensityRow& out) {
  vectorised(target, [&] {
    DensityRow sums{};
    for (const Fractal::Layer layer : cells.fractal.layers) addCellLayer(cells, layer, at, sums);
    out = sums;
  });
}
}  // namespace seam
