#pragma once
#include <span>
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
/// In lower case, and without spaces.
[[nodiscard]] std::string tidied(std::string_view text);
/// Which of the `names` the text is. The error calls them `what`, such as "view".
[[nodiscard]] std::size_t choose(std::string_view text, std::span<const std::string_view> names,
                                 const std::string& flag, std::string_view what);
/// Text as one word of a command that the user may paste into a shell.
[[nodiscard]] std::string shellWord(std::string_view text);
}  // namespace seam
