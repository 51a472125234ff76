#pragma once
#include <string>

namespace seam {
/// A to Z become a to z, whatever the locale.
[[nodiscard]] inline std::string lowerCase(std::string text) {
  for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
  return text;
}
}  // namespace seam
