#pragma once
#include <vector>

#include "apps/cli.h"

namespace seam {
/// In the order that help lists them.
[[nodiscard]] inline std::vector<Command> allCommands() { return {}; }
}  // namespace seam
