#include "libplanner/noise/noise.h"

#include "libplanner/field/curves.h"
#include "libplanner/field/lattice.h"

namespace seam {
namespace {
/// Turned by an angle of its own, so that no octave lines up with the chunks or with another octave.
Octave makeOctave(Dice dice, double wavelength, float amplitude) {
  constexpr double kSkew = 0.36602540378;  // (sqrt 3 - 1) / 2
  constexpr double kCellsAWave = 1.2;
  const double tangent = 0.1 + 0.8 * dice.with("turn").unit();  // of half the angle
  const double scale = 65536 * kCellsAWave / wavelength / (1 + tangent * tangent);
  const double cosine = (1 - tangent * tangent) * scale;
  const double sine = 2 * tangent * scale;
  const auto fixed = [](double value) { return static_cast<std::int32_t>(value); };
  const auto any = [&](std::string_view purpose) {
    return static_cast<std::int32_t>(dice.with(purpose).bits());
  };
  const double skewX = (cosine + sine) * kSkew;
  const double skewZ = (cosine - sine) * kSkew;
  return {fixed(cosine + skewX),
          fixed(skewZ - sine),
          any("u"),
          fixed(sine + skewX),
          fixed(cosine + skewZ),
          any("v"),
          any("salt"),
          amplitude};
}
}  // namespace

Noise::Noise(Dice dice, float wavelength, int octaves, const Workers& workers)
    : target_(workers.vectorTarget()) {
  constexpr float kPersistence = 0.45F;
  float amplitude = octaves == 1 ? 1.F : 0.9F;
  for (int i = 0; i < octaves; ++i, wavelength /= 2, amplitude *= kPersistence) {
    octaves_.push_back(makeOctave(dice.with(i), wavelength, amplitude));
  }
  const float finest = 2 * wavelength;
  step_ = finest >= 48 ? 8 : finest >= 16 ? 4 : 2;
}

TileFloats Noise::tile(TilePos at) const {
  TileFloats values;
  interpolateTile(this->at(nodesAround(at, step_)), step_, values);
  return values;
}

std::vector<float> Noise::at(std::span<const Column> columns) const {
  const std::size_t padded = (columns.size() + kSimplexBatch - 1) / kSimplexBatch * kSimplexBatch;
  std::vector<std::int32_t> xs(padded);
  std::vector<std::int32_t> zs(padded);
  std::ranges::transform(columns, xs.begin(), &Column::x);
  std::ranges::transform(columns, zs.begin(), &Column::z);
  std::vector<float> values(padded);
  for (const Octave& octave : octaves_)
    addSimplex(target_, octave, xs.data(), zs.data(), padded, values.data());
  values.resize(columns.size());
  for (float& value : values) value = std::min(std::max(value, -1.F), 1.F);
  return values;
}
}  // namespace seam
