#pragma once
#include <string>
#include <string_view>

namespace seam {
/// Text that stays text in HTML or XML, inside an element or a quoted attribute. What XML cannot hold,
/// such as a control character or bytes that are not UTF-8, becomes U+FFFD.
[[nodiscard]] std::string escapeMarkup(std::string_view text);
}  // namespace seam
