// The compact form of a survey: sparse, checksummed and quick to load. docs/survey.md gives its layout.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>

#include "libsurvey/survey.h"
#include "libsurvey/workers.h"

namespace seam {
[[nodiscard]] bool isCompactForm(std::string_view bytes);

/// Throws InputError, naming no file.
[[nodiscard]] Survey decodeCompactForm(std::string_view bytes, const Workers& workers);
[[nodiscard]] std::string encodeCompactForm(const Survey& survey, const Workers& workers);

/// All of a Land but its layers, as this form stores it.
[[nodiscard]] std::string encodeFacts(const Land& land);
}  // namespace seam
