#pragma once
#include "apps/jobs/preview_job.h"

namespace seam {
/// Whether `seam preview` was given a world, and not a survey.
[[nodiscard]] bool namesWorld(const std::string& input);

/// Draws the iso view of a world's real blocks, in the box that --crop gives. Throws InputError.
void previewWorld(const PreviewOptions& options, const Workers& workers);
}  // namespace seam
