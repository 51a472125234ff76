#pragma once
#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace seam {
inline constexpr int kMaxJsonDepth = 64;

/// Parses JSON as people save it: a BOM and comments are fine.
/// Throws InputError, naming `file` and the line, for bad syntax or nesting past kMaxJsonDepth.
[[nodiscard]] nlohmann::json parseJson(std::string_view text, const std::string& file);

/// JSON as text; bytes that are not UTF-8 become U+FFFD. A negative indent gives one line.
[[nodiscard]] std::string toText(const nlohmann::json& value, int indent = -1);
}  // namespace seam
