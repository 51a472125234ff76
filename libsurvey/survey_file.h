#pragma once
#include <cstdint>
#include <filesystem>
#include <vector>

#include "libsurvey/survey.h"
#include "libsurvey/workers.h"

namespace seam {
/// Reads either form, told apart by content. Throws InputError.
[[nodiscard]] Survey readSurvey(const std::filesystem::path& path, const Workers& workers);

/// Writes the JSON form if the name ends in .json (one numbered file a grid), else the compact form.
/// Returns the files written.
std::vector<std::filesystem::path> writeSurvey(const Survey& survey, const std::filesystem::path& path,
                                               const Workers& workers);

/// The files that writeSurvey would write.
[[nodiscard]] std::vector<std::filesystem::path> surveyPaths(const Survey& survey,
                                                             const std::filesystem::path& path);

/// A hash of the contents, the same whichever form the survey came from.
[[nodiscard]] std::uint64_t hashSurvey(const Survey& survey, const Workers& workers);
}  // namespace seam
