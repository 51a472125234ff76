// The JSON form of a survey, which any tool can write. It holds one grid.
#pragma once
#include <string_view>

#include "libsurvey/files.h"
#include "libsurvey/survey.h"
#include "libsurvey/workers.h"

namespace seam {
/// Throws InputError, naming no file.
[[nodiscard]] Land parseJsonForm(std::string_view text, const Workers& workers);

/// Throws InputError if the grid has too many columns for this form.
void writeJsonForm(const Land& land, OutputFile& file);
}  // namespace seam
