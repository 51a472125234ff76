#include "preview/markup.h"

#include <fmt/core.h>

#include "libsurvey/json_text.h"

namespace seam {
std::string escapeMarkup(std::string_view text) {
  std::string escaped;
  for (const char letter : validUtf8(text)) {
    if (std::string_view("<>&\"'").contains(letter)) {
      escaped += fmt::format("&#{};", int{letter});
    } else if (static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t') {
      escaped += "\uFFFD";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}
}  // namespace seam
