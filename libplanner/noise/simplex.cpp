#include "libplanner/noise/simplex.h"

// Highway compiles the kernel once for each instruction set, by including this file again.
#define HWY_DISABLED_TARGETS HWY_SSSE3
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libplanner/noise/simplex.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seam::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kSimplexBatch>;
using Words = hn::RebindToUnsigned<Floats>;
using Float = hn::Vec<Floats>;
using Word = hn::Vec<Words>;

HWY_INLINE Float constant(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Word word(std::int64_t value) { return hn::Set(Words(), static_cast<std::uint32_t>(value)); }

/// The low 16 bits, as a share of 65536.
HWY_INLINE Float fraction(Word bits) {
  const auto low = hn::BitCast(hn::RebindToSigned<Floats>(), hn::And(bits, word(0xffff)));
  return hn::Mul(hn::ConvertTo(Floats(), low), constant(1.F / 65536));
}

/// The dot product of (x, z) and the gradient that the hash picks.
template <Gradients kGradients>
HWY_INLINE Float slopeOf(Word hash, Float x, Float z) {
  if constexpr (kGradients == Gradients::Any) {
    const Float half = constant(0.5F);
    return hn::Add(hn::Mul(hn::Sub(fraction(hash), half), x),
                   hn::Mul(hn::Sub(fraction(hn::ShiftRight<16>(hash)), half), z));
  } else {
    // Seen from above, a third lie along x, a third along z and a third between.
    const auto flipped = [](Float value, Word sign) {
      return hn::Xor(value, hn::BitCast(Floats(), hn::And(sign, word(0x80000000))));
    };
    const Float pick = fraction(hash);
    return hn::Add(hn::IfThenElseZero(hn::Lt(pick, constant(2.F / 3)), flipped(x, hash)),
                   hn::IfThenElseZero(hn::Gt(pick, constant(1.F / 3)), flipped(z, hn::ShiftLeft<1>(hash))));
  }
}

/// What the corner of the lattice under (u, v) adds at (x, z) from it. No MulAdd: it rounds differently by
/// target.
template <Gradients kGradients>
HWY_INLINE Float corner(Word u, Word v, Word salt, Float x, Float z) {
  Word hash = hn::Xor(hn::Or(hn::And(u, word(0xffff0000)), hn::ShiftRight<16>(v)), salt);
  hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<15>(hash)), word(0x2c1b3c6d));
  hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<13>(hash)), word(0x297a2d39));
  hash = hn::Xor(hash, hn::ShiftRight<16>(hash));
  const Float half = constant(0.5F);
  const Float fade = hn::Max(hn::Sub(half, hn::Add(hn::Mul(x, x), hn::Mul(z, z))), constant(0));
  const Float squared = hn::Mul(fade, fade);
  return hn::Mul(hn::Mul(squared, squared), slopeOf<kGradients>(hash, x, z));
}

template <Gradients kGradients>
HWY_INLINE void addOctaveOf(const Octave& octave, const std::int32_t* xs, const std::int32_t* zs,
                            std::size_t count, float* sums) {
  constexpr float kUnskew = 0.21132487F;  // (3 - sqrt 3) / 6
  constexpr float kToUnit =
      kGradients == Gradients::Any ? 200 : 70;  // makes the standard deviation about 0.45
  const Word salt = word(octave.salt);
  const Word cell = word(1 << 16);
  const Float one = constant(1);
  const auto load = [](const std::int32_t* from) { return reinterpret_cast<const std::uint32_t*>(from); };
  for (std::size_t i = 0; i < count; i += hn::Lanes(Floats())) {
    const Word x = hn::LoadU(Words(), load(xs + i));
    const Word z = hn::LoadU(Words(), load(zs + i));
    const Word u =
        hn::Add(hn::Add(hn::Mul(x, word(octave.ux)), hn::Mul(z, word(octave.uz))), word(octave.u0));
    const Word v =
        hn::Add(hn::Add(hn::Mul(x, word(octave.vx)), hn::Mul(z, word(octave.vz))), word(octave.v0));

    const Float skew = hn::Mul(hn::Add(fraction(u), fraction(v)), constant(kUnskew));
    const Float x0 = hn::Sub(fraction(u), skew);
    const Float z0 = hn::Sub(fraction(v), skew);
    const auto alongU = hn::Gt(x0, z0);
    const auto alongUWords = hn::RebindMask(Words(), alongU);
    const Float x1 = hn::Add(hn::Sub(x0, hn::IfThenElseZero(alongU, one)), constant(kUnskew));
    const Float z1 = hn::Add(hn::Sub(z0, hn::IfThenZeroElse(alongU, one)), constant(kUnskew));
    const Float back = constant(2 * kUnskew - 1);

    Float sum = corner<kGradients>(u, v, salt, x0, z0);
    sum = hn::Add(sum, corner<kGradients>(hn::Add(u, hn::IfThenElseZero(alongUWords, cell)),
                                          hn::Add(v, hn::IfThenZeroElse(alongUWords, cell)), salt, x1, z1));
    sum = hn::Add(sum, corner<kGradients>(hn::Add(u, cell), hn::Add(v, cell), salt, hn::Add(x0, back),
                                          hn::Add(z0, back)));
    hn::StoreU(hn::Add(hn::LoadU(Floats(), sums + i), hn::Mul(sum, constant(kToUnit * octave.amplitude))),
               Floats(), sums + i);
  }
}

void addOctave(const Octave& octave, const std::int32_t* xs, const std::int32_t* zs, std::size_t count,
               float* sums) {
  if (octave.gradients == Gradients::Any) return addOctaveOf<Gradients::Any>(octave, xs, zs, count, sums);
  addOctaveOf<Gradients::Twelve>(octave, xs, zs, count, sums);
}
}  // namespace seam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seam {
void addSimplex(VectorTarget target, const Octave& octave, const std::int32_t* xs, const std::int32_t* zs,
                std::size_t count, float* sums) {
  // In the order of VectorTarget; null where this build has no such kernel.
  constexpr decltype(&HWY_STATIC_DISPATCH(addOctave)) kKernels[] = {
      nullptr, HWY_CHOOSE_SSE4(addOctave), HWY_CHOOSE_AVX2(addOctave), HWY_CHOOSE_AVX3(addOctave)};
  const auto kernel = kKernels[static_cast<std::size_t>(target)];
  (kernel != nullptr ? kernel : &HWY_STATIC_DISPATCH(addOctave))(octave, xs, zs, count, sums);
}
}  // namespace seam
#endif
