#pragma once
#include <string>

#include "libsurvey/workers.h"
#include "preview/scene.h"

namespace seam {
/// The text of `--report FILE.html`: configs/report/page.html with a scene's pictures and columns in it.
[[nodiscard]] std::string htmlReport(const Scene& scene, const Workers& workers);
}  // namespace seam
