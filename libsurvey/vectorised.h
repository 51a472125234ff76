// Plain loops, compiled once for each width of vector and chosen at run time.
#pragma once
#include "libsurvey/vector_target.h"

namespace seam {
namespace detail {
#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2,bmi2"), gnu::flatten]] void withAvx2(Work& work) {
  work();
}

template <class Work>
[[gnu::target("avx2,bmi2,avx512f,avx512vl,avx512dq,avx512bw"), gnu::flatten]] void withAvx512(Work& work) {
  work();
}
#endif
}  // namespace detail

/// Calls work() with all that it calls inlined, so that the compiler vectorises its loops for the target.
/// The results are the same on each, as no float operation is fused or reordered.
template <class Work>
void vectorised([[maybe_unused]] VectorTarget target, Work work) {
#ifdef __x86_64__
  if (target == VectorTarget::Avx512) return detail::withAvx512(work);
  if (target == VectorTarget::Avx2) return detail::withAvx2(work);
#endif
  work();
}

/// For the best target, where no Workers is at hand.
template <class Work>
void vectorised(Work work) {
  vectorised(bestVectorTarget(), work);
}
}  // namespace seam
