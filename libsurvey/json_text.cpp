#include "libsurvey/json_text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libsurvey/error.h"

namespace seam {
using nlohmann::json;

json parseJson(std::string_view text, const std::string& file) {
  const auto limitDepth = [&](int depth, json::parse_event_t, json&) {
    if (depth <= kMaxJsonDepth) return true;
    throw InputError({file}, fmt::format("it nests more than {} deep", kMaxJsonDepth), "flatten it");
  };
  try {
    return json::parse(text, limitDepth, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const json::exception& error) {
    // The library's text is "[json.exception.KIND] parse error at line L, column C: CAUSE".
    constexpr std::size_t kLongestCause = 240;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    std::string within;
    if (const std::size_t line = cause.find("line "), end = cause.find(": "); line < end) {
      within = cause.substr(line, end - line);
      cause.remove_prefix(end + 2);
    }
    throw InputError({file, within}, fmt::format("not valid JSON: {}", cause.substr(0, kLongestCause)),
                     "look for a missing or extra comma, quote or bracket there, and save it as UTF-8");
  }
}

std::string toText(const json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}
}  // namespace seam
