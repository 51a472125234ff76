#include "libsurvey/vector_target.h"

#include <cstdlib>

namespace seam {
std::vector<VectorTarget> usableVectorTargets() {
  std::vector<VectorTarget> targets{VectorTarget::Baseline};
#ifdef __x86_64__
  // The features that Highway compiles each of its targets for.
  if (!(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
        __builtin_cpu_supports("aes"))) {
    return targets;
  }
  targets.push_back(VectorTarget::Sse4);
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))) {
    return targets;
  }
  targets.push_back(VectorTarget::Avx2);
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    targets.push_back(VectorTarget::Avx512);
  }
#endif
  return targets;
}

VectorTarget bestVectorTarget() {
  static const VectorTarget kBest =
      std::getenv("SEAM_BASELINE_VECTORS") ? VectorTarget::Baseline : usableVectorTargets().back();
  return kBest;
}
}  // namespace seam
