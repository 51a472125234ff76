// What the commands share in declaring their options.
#pragma once
#include <initializer_list>

#include "apps/cli.h"

namespace seam {
[[nodiscard]] inline Option dimensionRow(std::string& dimension) {
  return {"--dimension", &dimension, "ID", "Such as the_end or mod:name; the default is the overworld"};
}

inline void appendRows(std::vector<Option>& rows, std::initializer_list<std::vector<Option>> groups) {
  for (const std::vector<Option>& more : groups) rows.append_range(more);
}
}  // namespace seam
