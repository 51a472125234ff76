#pragma once
#include <vector>

namespace seam {
/// The instruction sets that vector kernels are built for. All give the same results.
enum class VectorTarget { Baseline, Sse4, Avx2, Avx512 };

/// Those that this CPU can run, slowest first.
[[nodiscard]] std::vector<VectorTarget> usableVectorTargets();
/// The last of those, or the first if SEAM_BASELINE_VECTORS is set.
[[nodiscard]] VectorTarget bestVectorTarget();
}  // namespace seam
