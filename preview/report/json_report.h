#pragma once
#include <map>
#include <string>

#include "preview/scene.h"

namespace seam {
/// Milliseconds by stage.
using StageTimes = std::map<std::string, double>;

/// The text of `--report FILE.json`; docs/preview.md lists its keys.
[[nodiscard]] std::string jsonReport(const Scene& scene, const StageTimes& times);
}  // namespace seam
