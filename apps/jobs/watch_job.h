#pragma once
#include "apps/jobs/preview_job.h"

namespace seam {
/// Previews now, and again whenever the survey, a config or a ruin piece is saved, until the process is
/// ended. A bad save is reported and leaves the last picture. Throws InputError for what no save could mend.
[[noreturn]] void watchPreview(PreviewOptions options, const Workers& workers);
}  // namespace seam
