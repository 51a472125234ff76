#include "preview/draw/text.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <bit>
#include <cmath>
#include <vector>

namespace seam {
namespace {
const stbtt_fontinfo& typeface() {
  static const unsigned char kBytes[] = {
#include <font_bytes.inc>
  };
  static const stbtt_fontinfo kInfo = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, kBytes, 0);
    return info;
  }();
  return kInfo;
}

/// Takes one code point off the front. Bytes that are not UTF-8 give some letter or the missing glyph.
int takeCodePoint(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const int ones = std::countl_one(lead);
  int point = lead & (0x7f >> ones);
  text.remove_prefix(1);
  for (int i = 1; i < std::min(ones, 4) && !text.empty(); ++i, text.remove_prefix(1)) {
    point = point << 6 | (text.front() & 0x3f);
  }
  return point;
}

float scaleOf(const TextStyle& style) {
  return stbtt_ScaleForMappingEmToPixels(&typeface(), static_cast<float>(style.size));
}

/// Calls visit(glyph, x) for each letter, and returns the width of them all.
template <class Visit>
float layOut(std::string_view text, const TextStyle& style, Visit visit) {
  const float scale = scaleOf(style);
  float pen = 0;
  while (!text.empty()) {
    const int glyph = stbtt_FindGlyphIndex(&typeface(), takeCodePoint(text));
    visit(glyph, pen);
    int advance = 0;
    stbtt_GetGlyphHMetrics(&typeface(), glyph, &advance, nullptr);
    pen += static_cast<float>(advance) * scale + static_cast<float>(text.empty() ? 0 : style.tracking);
  }
  return pen;
}
}  // namespace

int textWidth(std::string_view text, const TextStyle& style) {
  return static_cast<int>(std::ceil(layOut(text, style, [](int, float) {})));
}

void drawText(const Canvas& canvas, int x, int baseline, std::string_view text, const TextStyle& style) {
  if (style.align != Align::Left) x -= textWidth(text, style) / (style.align == Align::Centre ? 2 : 1);
  const float scale = scaleOf(style);
  std::vector<unsigned char> ink;
  layOut(text, style, [&](int glyph, float pen) {
    const float shift = pen - std::floor(pen);
    int left = 0, top = 0, right = 0, bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&typeface(), glyph, scale, scale, shift, 0, &left, &top, &right, &bottom);
    const int width = right - left;
    ink.assign(static_cast<std::size_t>(width) * (bottom - top), 0);
    stbtt_MakeGlyphBitmapSubpixel(&typeface(), ink.data(), width, bottom - top, width, scale, scale, shift, 0,
                                  glyph);
    for (int i = 0; const int cover : ink) {
      // Thin light strokes on a dark ground look faint unless part cover is raised.
      const int opacity = cover + cover * (255 - cover) / 512 + cover / 255;
      canvas.blend(x + static_cast<int>(pen) + left + i % width, baseline + top + i / width, style.colour,
                   opacity);
      ++i;
    }
  });
}

void drawTag(const Canvas& canvas, Point centre, std::string_view text, const TextStyle& style) {
  const auto half = static_cast<float>(std::max(0, textWidth(text, style) - style.size / 2)) / 2;
  canvas.line({centre.x - half, centre.y}, {centre.x + half, centre.y}, static_cast<float>(style.size + 6),
              theme::kPaper, 200);
  drawText(canvas, static_cast<int>(centre.x), static_cast<int>(centre.y) + style.size * 3 / 8, text,
           {style.size, style.colour, Align::Centre, style.tracking});
}

std::string withCommas(std::int64_t value) {
  std::string digits = std::to_string(value);
  const std::size_t sign = value < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > sign + 3;) digits.insert(end -= 3, 1, ',');
  return digits;
}
}  // namespace seam
