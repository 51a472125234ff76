#include "preview/unfilter.h"

#include <cstring>
#include <vector>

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

template <std::size_t Size, class Predict>
void addPrediction(std::span<std::uint8_t> row, const std::uint8_t* previous, Predict predict) {
  Samples left{};
  Samples corner{};
  for (std::size_t at = 0; at < row.size(); at += Size) {
    const Samples above = load<Size>(previous + at);
    left = (load<Size>(&row[at]) + predict(left, above, corner)) & 0xFF;
    store<Size>(left, &row[at]);
    corner = above;
  }
}

template <std::size_t Size>
bool unfilterRow(Filter filter, std::span<std::uint8_t> row, const std::uint8_t* previous) {
  switch (filter) {
    case Filter::None:
      return true;
    case Filter::Sub:
      addPrediction<Size>(row, previous, [](Samples left, Samples, Samples) { return left; });
      return true;
    case Filter::Up:
      for (std::size_t at = 0; at < row.size(); ++at) row[at] += previous[at];
      return true;
    case Filter::Average:
      addPrediction<Size>(row, previous,
                          [](Samples left, Samples above, Samples) { return (left + above) >> 1; });
      return true;
    case Filter::Paeth:
      addPrediction<Size>(row, previous, [](Samples left, Samples above, Samples corner) {
        return paeth(left, above, corner);
      });
      return true;
  }
  return false;
}
}  // namespace

bool unfilterRows(std::span<std::uint8_t> rows, std::size_t stride, std::size_t pixelBytes) {
  const std::vector<std::uint8_t> blank(stride);
  const std::uint8_t* previous = blank.data();
  for (std::size_t at = 0; at < rows.size(); at += stride) {
    const std::span<std::uint8_t> row = rows.subspan(at + 1, stride - 1);
    if (!(pixelBytes == 3 ? unfilterRow<3> : unfilterRow<4>)(Filter{rows[at]}, row, previous)) return false;
    previous = row.data();
  }
  return true;
}
}  // namespace seam
