// One line of UTF-8 text in DejaVu Sans.
#pragma once
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "preview/draw/canvas.h"

namespace seam {
enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
  int size = 14;  // pixels to the em
  Rgb colour = theme::kInk;
  Align align = Align::Left;
  int tracking = 0;  // extra pixels between letters
};

[[nodiscard]] int textWidth(std::string_view text, const TextStyle& style);

/// `baseline` is the y on which the letters stand; `x` is their left, middle or right, as the style aligns.
void drawText(const Canvas& canvas, int x, int baseline, std::string_view text, const TextStyle& style);

/// The text on a dark tag, centred on a point, so that it can be read over a map.
void drawTag(const Canvas& canvas, Point centre, std::string_view text, const TextStyle& style);

/// "12,345".
[[nodiscard]] std::string withCommas(std::int64_t value);

/// "1 ruin", "1,200 ruins".
template <std::integral Count>
[[nodiscard]] std::string counted(Count count, std::string_view noun) {
  return withCommas(static_cast<std::int64_t>(count)) + " " + std::string(noun) + (count == 1 ? "" : "s");
}
}  // namespace seam
