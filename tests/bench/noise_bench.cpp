// Times one octave of 2D simplex noise on one thread. Prints a name and nanoseconds a point for each kernel.
#include <fmt/core.h>

#include <chrono>
#include <numeric>

#include "libplanner/noise/row_noise.h"

namespace {
using namespace seam;
constexpr int kNoiseRows = 4096;
constexpr double kNoiseFrequency = 0.013;

/// The baseline: the textbook algorithm, a point at a time, with a table of gradients and an integer hash.
[[gnu::noinline]] float plainSimplex(float x, float z) {
  constexpr float kSkew = 0.3660254F;
  constexpr float kUnskew = 0.21132487F;
  static constexpr float kGradients[8][2] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1},
                                             {1, 0}, {-1, 0}, {0, 1},  {0, -1}};
  const auto down = [](float value) { return static_cast<int>(value) - (value < 0 ? 1 : 0); };
  const int i = down(x + (x + z) * kSkew);
  const int j = down(z + (x + z) * kSkew);
  const auto corner = [&](int u, int v) {
    const float unskew = static_cast<float>(u + v) * kUnskew;
    const float dx = x - static_cast<float>(u) + unskew;
    const float dz = z - static_cast<float>(v) + unskew;
    const float fade = 0.5F - dx * dx - dz * dz;
    if (fade <= 0) return 0.F;
    const std::uint32_t hash =
        (static_cast<std::uint32_t>(u) * 0x9e3779b1U ^ static_cast<std::uint32_t>(v) * 0x85ebca77U) *
        0x2c1b3c6dU;
    const float* gradient = kGradients[hash >> 29];
    return fade * fade * fade * fade * (gradient[0] * dx + gradient[1] * dz);
  };
  const bool alongX = x - static_cast<float>(i) > z - static_cast<float>(j);
  return 70 * (corner(i, j) + (alongX ? corner(i + 1, j) : corner(i, j + 1)) + corner(i + 1, j + 1));
}

template <class FillRow>
void timeNoise(std::string_view name, FillRow fillRow) {
  using Clock = std::chrono::steady_clock;
  DensityRow x, z, out;
  std::iota(x.begin(), x.end(), -100);
  auto best = Clock::duration::max();
  double sum = 0;
  for (int round = 0; round < 15; ++round) {
    const Clock::time_point start = Clock::now();
    for (int row = 0; row < kNoiseRows; ++row) {
      z.fill(row);
      fillRow(PointRows{x, z, z}, out);
      sum += out[7];
    }
    best = std::min(best, Clock::now() - start);
  }
  fmt::print("{} {} {}\n", name,
             std::chrono::duration<double, std::nano>(best).count() / (kNoiseRows * kRowLength), sum);
}
}  // namespace

int main() {
  timeNoise("scalar", [](PointRows at, DensityRow& out) {
    for (std::size_t i = 0; i < kRowLength; ++i)
      out[i] = plainSimplex(static_cast<float>(at.x[i] * kNoiseFrequency),
                            static_cast<float>(at.z[i] * kNoiseFrequency));
  });
  const Fractal fractal(Dice(1, "bench"), {kNoiseFrequency, 0, kNoiseFrequency}, 1, 2, 0.5);
  for (const VectorTarget target : usableVectorTargets()) {
    if (target < VectorTarget::Avx2 && target != bestVectorTarget()) continue;
    constexpr std::array kNames{"baseline", "SSE4", "AVX2", "AVX-512"};
    timeNoise(kNames[static_cast<std::size_t>(target)],
              [&](PointRows at, DensityRow& out) { simplex2(fractal, at, target, out); });
  }
}
