#include "libsurvey/block_state.h"

#include <algorithm>

namespace seam {
BlockState BlockState::parse(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    if (c != ' ' && c != ']') plain += 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  std::size_t end = std::min(plain.find('['), plain.size());
  BlockState state{plain.substr(0, end), {}};
  if (!state.name.contains(':')) state.name.insert(0, "minecraft:");
  while (end + 1 < plain.size()) {
    const std::size_t start = end + 1;
    end = std::min(plain.find(',', start), plain.size());
    const std::string_view pair = std::string_view(plain).substr(start, end - start);
    if (const std::size_t equals = pair.find('='); equals != std::string_view::npos) {
      state.properties.emplace(pair.substr(0, equals), pair.substr(equals + 1));
    }
  }
  return state;
}

std::string BlockState::text() const {
  std::string text = name;
  char separator = '[';
  for (const auto& [key, value] : properties) {
    text.append(1, separator).append(key).append(1, '=').append(value);
    separator = ',';
  }
  if (!properties.empty()) text += ']';
  return text;
}
}  // namespace seam
