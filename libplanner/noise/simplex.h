#pragma once
#include <cstddef>
#include <cstdint>

#include "libsurvey/vector_target.h"

namespace seam {
enum class Gradients : std::uint8_t {
  Any,     // of every direction and length; the noise may pass 1
  Twelve,  // Perlin's, towards a cube's edges; the noise stays within 1
};

/// One octave of simplex noise. Its matrix takes a column to the skewed lattice in 16.16 fixed point,
/// wrapping as it goes, so the noise is as fine at the world's border as at its middle.
struct Octave {
  std::int32_t ux, uz, u0;
  std::int32_t vx, vz, v0;
  std::int32_t salt;
  float amplitude;
  Gradients gradients = Gradients::Any;
};

/// The kernel works on this many points at a time.
inline constexpr std::size_t kSimplexBatch = 16;

/// Adds the octave's value at (xs[i], zs[i]) to sums[i]. `count` is a multiple of kSimplexBatch.
/// Perlin, "Noise Hardware", 2001.
void addSimplex(VectorTarget target, const Octave& octave, const std::int32_t* xs, const std::int32_t* zs,
                std::size_t count, float* sums);
}  // namespace seam
