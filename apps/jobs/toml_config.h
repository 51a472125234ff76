#pragma once
#include <string>
#include <string_view>

#include "libplanner/config/layers.h"

namespace seam {
/// The knobs in the [folds] table; other tables are not ours. A file without that table may hold knobs at
/// its top. Throws InputError.
[[nodiscard]] ConfigLayer parseTomlLayer(std::string_view text, const std::string& file);
}  // namespace seam
