#include "preview/unfilter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <utility>
#include <vector>

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
enum class Filter : std::uint8_t { None, Sub, Up, Average, Paeth };

// One pixel of each of four rows, a word each.
using Samples = std::uint8_t __attribute__((vector_size(16)));
using Pixels = std::uint32_t __attribute__((vector_size(16)));
constexpr std::size_t kRowsAVector = 4;

Samples gapBetween(Samples a, Samples b) { return (a > b ? a : b) - (a < b ? a : b); }

/// Whichever of the three is nearest to left + above - corner, in bytes. The corner can be that only if it
/// lies between the other two.
Samples paeth(Samples left, Samples above, Samples corner) {
  const Samples toLeft = gapBetween(above, corner);
  const Samples toAbove = gapBetween(left, corner);
  const Samples toCorner = gapBetween(toLeft, toAbove);
  const Samples toSide = toLeft < toAbove ? toLeft : toAbove;
  const auto isCorner = ((left >= corner) ^ (above >= corner)) & ~(toSide <= toCorner);
  return isCorner ? corner : toSide == toLeft ? left : above;
}

/// Four rows being unfiltered, each a pixel behind the one above it.
struct Stair {
  Samples filters{};
  Samples left{};
  Samples corner{};

  /// `overhead` holds, as its last, the pixel above the first row's.
  Pixels step(Pixels filtered, Pixels overhead) {
    const auto above = reinterpret_cast<Samples>(
        __builtin_shufflevector(overhead, reinterpret_cast<Pixels>(left), 3, 4, 5, 6));
    const auto only = [&](Filter filter, Samples guess) {
      return reinterpret_cast<Samples>(filters == std::to_underlying(filter)) & guess;
    };
    const Samples mean = (left & above) + ((left ^ above) >> 1);
    const Samples guess = only(Filter::Sub, left) | only(Filter::Up, above) | only(Filter::Average, mean) |
                          only(Filter::Paeth, paeth(left, above, corner));
    corner = above;
    left = reinterpret_cast<Samples>(filtered) + guess;
    return reinterpret_cast<Pixels>(left);
  }
};

/// Each pixel waits for the one before it, so rows are taken several at once.
constexpr std::size_t kRowsAtOnce = 2 * kRowsAVector;

/// `rows` starts at the first one's filter byte, and `previous` at the pixels of the row before.
template <std::size_t Size>
void unfilterTogether(std::span<std::uint8_t> rows, std::size_t stride, const std::uint8_t* previous) {
  const std::size_t count = rows.size() / stride;
  const std::size_t width = stride / Size;
  std::array<Stair, 2> stairs;
  for (std::size_t lane = 0; lane < count * sizeof(std::uint32_t); ++lane)
    stairs[lane / sizeof(Samples)].filters[lane % sizeof(Samples)] =
        rows[lane / sizeof(std::uint32_t) * stride];

  // Away from the rows' ends, every pixel is there, and a whole word may be read at it.
  const auto advance = [&]<bool NearEnd>(std::size_t step) {
    const auto has = [&](std::size_t row) { return !NearEnd || (row < count && step - row < width); };
    const auto pixel = [&](std::size_t row) { return rows.data() + 1 + step * Size + row * (stride - Size); };
    const auto word = [](const std::uint8_t* at) {
      std::uint32_t value = 0;
      std::memcpy(&value, at, NearEnd ? Size : sizeof value);
      return value;
    };
    const auto load = [&](std::size_t row) { return has(row) ? word(pixel(row)) : 0; };
    const auto between = reinterpret_cast<Pixels>(stairs[0].left);
    const Pixels top = Pixels{} + (has(0) ? word(previous + step * Size) : 0);
    const std::array done{stairs[0].step(Pixels{load(0), load(1), load(2), load(3)}, top),
                          stairs[1].step(Pixels{load(4), load(5), load(6), load(7)}, between)};
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kRowsAtOnce; ++row) {
      const std::uint32_t value = done[row / kRowsAVector][row % kRowsAVector];
      if (has(row)) std::memcpy(pixel(row), &value, Size);
    }
  };
  std::size_t step = 0;
  for (; step < kRowsAtOnce; ++step) advance.template operator()<true>(step);
  for (; count == kRowsAtOnce && step + 1 < width; ++step) advance.template operator()<false>(step);
  for (; step < width + count; ++step) advance.template operator()<true>(step);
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
