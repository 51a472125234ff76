#include "preview/unfilter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <vector>

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
enum class Filter : std::uint8_t { None, Sub, Up, Average, Paeth };

// A pixel's samples side by side: each pixel waits for the one before it, so they are all there is to share.
using Samples = std::int16_t __attribute__((vector_size(16)));
using ByteLanes = std::uint8_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));

template <std::size_t Size>
Samples load(const std::uint8_t* pixel) {
  std::uint32_t word = pixel[0] | std::uint32_t{pixel[1]} << 8U | std::uint32_t{pixel[2]} << 16U;
  if constexpr (Size == 4) word |= std::uint32_t{pixel[3]} << 24U;
  return reinterpret_cast<Samples>(__builtin_shufflevector(reinterpret_cast<ByteLanes>(Words{word}),
                                                           ByteLanes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                                           21, 6, 22, 7, 23));
}

template <std::size_t Size>
void store(Samples samples, std::uint8_t* pixel) {
  using Half = std::uint8_t __attribute__((vector_size(8)));
  const auto word = reinterpret_cast<std::uint64_t>(__builtin_convertvector(samples, Half));
  std::memcpy(pixel, &word, Size);
}

/// Whichever of the three is nearest to left + above - corner. The specification's distances come down to
/// where one value lies against the two sides.
Samples paeth(Samples left, Samples above, Samples corner) {
  const Samples pivot = (3 * corner - above) - left;
  const Samples low = left < above ? left : above;
  const Samples high = left > above ? left : above;
  return pivot > low ? (high > pivot ? corner : low) : high;
}

Samples predict(Filter filter, Samples left, Samples above, Samples corner) {
  if (filter == Filter::Paeth) return paeth(left, above, corner);
  if (filter == Filter::Average) return (left + above) >> 1;
  return filter == Filter::Sub ? left : filter == Filter::Up ? above : Samples{};
}

/// Each pixel waits for the one before it, so rows are taken several at once, each a pixel behind the last.
constexpr std::size_t kRowsAtOnce = 4;

/// `rows` starts at the first one's filter byte, and `previous` at the pixels of the row before.
template <std::size_t Size>
void unfilterTogether(std::span<std::uint8_t> rows, std::size_t stride, const std::uint8_t* previous) {
  const std::size_t count = rows.size() / stride;
  const std::size_t width = stride / Size;
  std::array<Filter, kRowsAtOnce> filters{};
  for (std::size_t row = 0; row < count; ++row) filters[row] = Filter{rows[row * stride]};
  std::array<Samples, kRowsAtOnce> left{};
  std::array<Samples, kRowsAtOnce> corner{};
  for (std::size_t step = 0; step < width + count; ++step) {
#pragma GCC unroll 4
    for (std::size_t fromLast = 1; fromLast <= kRowsAtOnce; ++fromLast) {
      const std::size_t row = kRowsAtOnce - fromLast;
      const std::size_t x = step - row;
      if (row >= count || x >= width) continue;
      const Samples above = row == 0 ? load<Size>(previous + x * Size) : left[row - 1];
      std::uint8_t* const pixel = &rows[row * stride + 1 + x * Size];
      left[row] = (load<Size>(pixel) + predict(filters[row], left[row], above, corner[row])) & 0xFF;
      store<Size>(left[row], pixel);
      corner[row] = above;
    }
  }
}
}  // namespace

bool unfilterRows(std::span<std::uint8_t> rows, std::size_t first, std::size_t stride,
                  std::size_t pixelBytes) {
  for (std::size_t at = first; at < rows.size(); at += stride) {
    if (Filter{rows[at]} > Filter::Paeth) return false;
  }
  const std::vector<std::uint8_t> blank(stride);
  for (std::size_t at = first; at < rows.size();) {
    const std::uint8_t* previous = at == 0 ? blank.data() : &rows[at - stride + 1];
    const Filter filter{rows[at]};
    const bool alone = filter == Filter::None || filter == Filter::Up;
    const std::span<std::uint8_t> part =
        rows.subspan(at, std::min(rows.size() - at, (alone ? 1 : kRowsAtOnce) * stride));
    vectorised([=] {
      if (!alone)
        return pixelBytes == 3 ? unfilterTogether<3>(part, stride, previous)
                               : unfilterTogether<4>(part, stride, previous);
      if (filter == Filter::Up)
        std::transform(part.begin() + 1, part.end(), previous, part.begin() + 1, std::plus<std::uint8_t>());
    });
    at += part.size();
  }
  return true;
}
}  // namespace seam
