#pragma once
#include <string>
#include <string_view>

#include "libsurvey/coords.h"

namespace seam {
/// "X0,Z0,X1,Z1": two opposite corners in either order. Errors name `flag`.
[[nodiscard]] Box parseBox(std::string_view text, const std::string& flag);
/// "X,Z".
[[nodiscard]] Column parseColumn(std::string_view text, const std::string& flag);
/// "X0,Z0,X1,Z1" as the two ends of a line, in the order given.
[[nodiscard]] std::pair<Column, Column> parseLine(std::string_view text, const std::string& flag);
/// Without the spaces at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);
}  // namespace seam
