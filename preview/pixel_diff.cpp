#include "preview/pixel_diff.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
using Format = Raster::Format;
constexpr int kCell = RegionCell::kSide;
static_assert(kCell == 16, "one word of marks is one row of a cell");

template <class Word>
bool exceeds(Word a, Word b, int tolerance) {
  constexpr int kBits = 2 * sizeof(Word);
  constexpr Word kMask = (1 << kBits) - 1;
  for (int shift = 0; shift < 4 * kBits; shift += kBits) {
    const int gap = std::abs(static_cast<int>(a >> shift & kMask) - static_cast<int>(b >> shift & kMask));
    if (gap > (kBits == 8 ? tolerance : tolerance * kWiden)) return true;
  }
  return false;
}

/// For a whole row of a cell, a bit for each pixel in which any byte differs.
template <std::size_t Size>
unsigned markUnequal(const std::uint8_t* a, const std::uint8_t* b) {
  unsigned changed = 0;
#pragma GCC unroll 16
  for (std::size_t x = 0; x < kCell; ++x) {
    // A whole word is read round each pixel, and always from within the cell.
    const std::size_t start = std::min(x * Size, kCell * Size - sizeof(std::uint64_t));
    std::uint64_t one = 0;
    std::uint64_t other = 0;
    std::memcpy(&one, a + start, sizeof one);
    std::memcpy(&other, b + start, sizeof other);
    changed |= unsigned{(one ^ other) >> 8 * (x * Size - start) << (64 - 8 * Size) != 0} << x;
  }
  return changed;
}

template <Format A, Format B>
void markRow(const std::uint8_t* a, const std::uint8_t* b, int width, int tolerance, std::uint16_t* marks) {
  using Word = std::conditional_t<A == Format::Rgba16 || B == Format::Rgba16, std::uint64_t, std::uint32_t>;
  constexpr auto kSize = static_cast<std::size_t>(A);
  for (int first = 0; first < width; first += kCell, ++marks) {
    const int count = std::min(kCell, width - first);
    const std::size_t offset = static_cast<std::size_t>(first) * kSize;
    const bool whole = A == B && count == kCell;
    const bool equal = whole && std::memcmp(a + offset, b + offset, kCell * kSize) == 0;
    unsigned changed = 0;
    if (!equal && whole && tolerance == 0) {
      changed = markUnequal<kSize>(a + offset, b + offset);
    } else if (!equal) {
      for (int x = first + count - 1; x >= first; --x) {
        const Word one = pixelAt<Word, A>(a, x);
        const Word other = pixelAt<Word, B>(b, x);
        changed = 2 * changed + (tolerance == 0 ? one != other : exceeds(one, other, tolerance));
      }
    }
    *marks = static_cast<std::uint16_t>(changed);
  }
}

std::size_t cellsIn(int pixels) { return static_cast<std::size_t>((pixels + kCell - 1) / kCell); }

void addMarks(std::span<Region> cells, const std::uint16_t* marks, int y) {
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::uint16_t word = marks[cell];
    if (word == 0) continue;
    const int x = static_cast<int>(cell) * kCell;
    cells[cell].add(
        {{x + std::countr_zero(word), y, x + kCell - 1 - std::countl_zero(word), y}, std::popcount(word)});
  }
}

std::vector<Box> overhangs(const Raster& a, const Raster& b, const Box& shared) {
  const Raster& wider = a.width > b.width ? a : b;
  const Raster& taller = a.height > b.height ? a : b;
  std::vector<Box> strips{{shared.x1 + 1, 0, wider.width - 1, shared.z1},
                          {0, shared.z1 + 1, taller.width - 1, taller.height - 1}};
  std::erase_if(strips, [](const Box& strip) { return strip.empty(); });
  return strips;
}

class PixelMarker {
 public:
  /// Both must outlive this.
  PixelMarker(const Raster& a, const Raster& b, int tolerance)
      : a_(a),
        b_(b),
        tolerance_(tolerance),
        diff_{.shared = {0, 0, std::min(a.width, b.width) - 1, std::min(a.height, b.height) - 1}},
        across_(cellsIn(diff_.shared.width())),
        cells_(across_ * cellsIn(diff_.shared.depth())) {
    diff_.marks.resize(across_ * static_cast<std::size_t>(diff_.shared.depth()));
  }

  /// `first` starts a row of cells.
  void markRows(int first, int end, const Workers& workers) {
    end = std::min(end, diff_.shared.depth());
    const auto mark = withFormat(a_.format, [&](auto one) {
      return withFormat(b_.format, [](auto other) { return &markRow<decltype(one)::value, other()>; });
    });
    workers.parallelFor(cellsIn(std::max(end - first, 0)), [&](std::size_t band) {
      const int top = first + static_cast<int>(band) * kCell;
      for (int y = top; y < std::min(top + kCell, end); ++y) {
        std::uint16_t* marks = &diff_.marks[static_cast<std::size_t>(y) * across_];
        mark(a_.row(y), b_.row(y), diff_.shared.width(), tolerance_, marks);
        const std::span cells(&cells_[static_cast<std::size_t>(top / kCell) * across_], across_);
        vectorised([&] { addMarks(cells, marks, y); });  // for the instruction that counts bits
      }
    });
  }

  PixelDiff finish() && {
    std::erase_if(cells_, [](const Region& cell) { return cell.count == 0; });
    std::vector<Region>& regions = diff_.regions = joinCells(std::move(cells_));
    diff_.overhangs = overhangs(a_, b_, diff_.shared);
    for (const Box& box : diff_.overhangs) {
      const Region strip{box, box.area()};
      regions.insert(std::ranges::upper_bound(regions, strip.count, std::greater(), &Region::count), strip);
    }
    return std::move(diff_);
  }

 private:
  const Raster& a_;
  const Raster& b_;
  int tolerance_;
  PixelDiff diff_;
  std::size_t across_;
  std::vector<Region> cells_;
};
}  // namespace

PixelDiff comparePixels(const Raster& a, const Raster& b, int tolerance, const Workers& workers) {
  PixelMarker marker(a, b, tolerance);
  marker.markRows(0, a.height, workers);
  return std::move(marker).finish();
}

PixelDiff comparePixels(const PngFile& a, const PngFile& b, int tolerance, const Workers& workers) {
  constexpr int kPixelsAtOnce = 1 << 19;
  std::array<std::optional<PngRows>, 2> rows;
  workers.parallelFor(2, [&](std::size_t i) { rows[i].emplace(i == 0 ? a : b); });
  const Raster& one = rows[0]->raster();
  const Raster& other = rows[1]->raster();
  PixelMarker marker(one, other, tolerance);
  const int step =
      kCell * static_cast<int>(cellsIn(1 + (kPixelsAtOnce - 1) / std::max(one.width, other.width)));
  for (int first = 0; first < std::max(one.height, other.height); first += step) {
    workers.parallelFor(2, [&](std::size_t i) { rows[i]->readTo(first + step); });
    marker.markRows(first, first + step, workers);
  }
  return std::move(marker).finish();
}
}  // namespace seam
