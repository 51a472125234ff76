// Setting a command's options from somewhere other than the command line.
#pragma once
#include <span>
#include <string>
#include <string_view>

#include "apps/cli.h"
#include "libsurvey/error.h"

namespace seam {
/// Its last name without the dashes: "output" for "-o,--output".
[[nodiscard]] std::string_view longName(const Option& option);

/// Null if none has that long name.
[[nodiscard]] const Option* findOption(std::span<const Option> options, std::string_view name);

/// As if `text` followed it on the command line; a flag takes "true" or "false". Throws InputError.
void giveValue(const Option& option, const std::string& text, const Place& place);
}  // namespace seam
