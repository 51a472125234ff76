// The small notation in which this folder's tables are written.
#pragma once
#include <algorithm>
#include <string_view>

#include "libsurvey/word_list.h"

namespace seam {
/// Whether the first of the patterns that fits `name` has no "!" before it. A pattern is a name, "*ending"
/// or "beginning*", and spaces part them.
[[nodiscard]] inline bool fitsPatterns(std::string_view name, std::string_view patterns) {
  while (!patterns.empty()) {
    std::string_view pattern = patterns.substr(0, patterns.find(' '));
    patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
    const bool excluded = pattern.starts_with('!');
    if (excluded) pattern.remove_prefix(1);
    if (pattern.starts_with('*') ? name.ends_with(pattern.substr(1))
        : pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                 : name == pattern) {
      return !excluded;
    }
  }
  return false;
}

inline constexpr std::string_view kVanilla = "minecraft:";

[[nodiscard]] constexpr bool isVanilla(std::string_view name) { return name.starts_with(kVanilla); }
}  // namespace seam
