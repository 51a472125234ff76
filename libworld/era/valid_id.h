#pragma once
#include <string>
#include <string_view>

#include "libsurvey/block_class.h"
#include "libsurvey/error.h"

namespace seam {
/// Throws InputError unless the game can parse `text` as an id, or as a property's name or value. Some
/// versions throw a whole chunk away over one that they cannot.
inline void requireValidId(std::string_view text) {
  constexpr std::size_t kLongest = 256;
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-./";
  const std::string_view path = withoutNamespace(text);
  const std::string_view space = text.substr(0, text.size() - path.size());
  if (!path.empty() && text.size() <= kLongest &&
      path.find_first_not_of(kLetters) == std::string_view::npos &&
      (space.empty() ||
       space.find_first_not_of(kLetters.substr(0, kLetters.size() - 1)) == space.size() - 1)) {
    return;
  }
  throw InputError({}, "the game cannot read the name " + plainName(text.substr(0, kLongest)),
                   "use only a-z, 0-9, \"_\", \"-\" and \".\", with one colon after the namespace");
}
}  // namespace seam
