#pragma once
#include <algorithm>
#include <string_view>
#include <vector>

namespace seam {
[[nodiscard]] inline std::vector<std::string_view> splitWords(std::string_view text, char separator = ' ') {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    words.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

/// A fixed set of lower-case names, written as one text with spaces between them. The text must outlive it.
class WordList {
 public:
  explicit WordList(std::string_view text) : words_(splitWords(text)) { std::ranges::sort(words_); }

  [[nodiscard]] bool has(std::string_view name) const { return std::ranges::binary_search(words_, name); }

  /// Whether `name` ends in one of the entries, as "oak_wall_sign" does in "sign" and "wall_sign".
  [[nodiscard]] bool hasEndOf(std::string_view name) const {
    for (std::size_t gap = 0; gap != std::string_view::npos; name.remove_prefix(gap + 1)) {
      if (has(name)) return true;
      gap = name.find('_');
    }
    return false;
  }

  /// Whether one of the entries is any run of the words of `name`.
  [[nodiscard]] bool hasPartOf(std::string_view name) const {
    for (std::size_t end = name.size(); end != std::string_view::npos; end = name.rfind('_')) {
      name = name.substr(0, end);
      if (hasEndOf(name)) return true;
    }
    return false;
  }

 private:
  std::vector<std::string_view> words_;
};
}  // namespace seam
