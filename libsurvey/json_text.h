#pragma once
#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace seam {
inline constexpr int kMaxJsonDepth = 64;

enum class RepeatedKeys { LastWins, Refuse };

/// Parses JSON as people save it: a BOM and comments are fine.
/// Throws InputError, naming `file` and the line, for bad syntax or nesting past `maxDepth`.
[[nodiscard]] nlohmann::json parseJson(std::string_view text, const std::string& file,
                                       RepeatedKeys repeats = RepeatedKeys::LastWins,
                                       int maxDepth = kMaxJsonDepth);

/// Whether a key is one that people add as a comment: "_note", "//" or "$comment".
[[nodiscard]] bool isRemark(std::string_view key);

/// JSON as text; bytes that are not UTF-8 become U+FFFD. A negative indent gives one line.
[[nodiscard]] std::string toText(const nlohmann::json& value, int indent = -1);
/// The text, with U+FFFD for bytes that are not UTF-8.
[[nodiscard]] std::string validUtf8(std::string_view text);

/// Text as a JSON string, with its quotes.
[[nodiscard]] std::string quoteJson(std::string_view text);
}  // namespace seam
