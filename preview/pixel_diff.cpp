#include "preview/pixel_diff.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <type_traits>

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

}  // namespace

PixelDiff comparePixels(const Raster& a, const Raster& b, int tolerance, const Workers& workers) {
  PixelDiff diff{.shared = {0, 0, std::min(a.width, b.width) - 1, std::min(a.height, b.height) - 1}};
  const std::size_t across = cellsIn(diff.shared.width());
  diff.marks.resize(across * static_cast<std::size_t>(diff.shared.depth()));
  const auto mark = withFormat(a.format, [&](auto one) {
    return withFormat(b.format, [](auto other) { return &markRow<decltype(one)::value, other()>; });
  });
  std::vector<Region> cells(across * cellsIn(diff.shared.depth()));
  workers.parallelFor(cellsIn(diff.shared.depth()), [&](std::size_t band) {
    const int top = static_cast<int>(band) * kCell;
    for (int y = top; y < std::min(top + kCell, diff.shared.depth()); ++y) {
      std::uint16_t* marks = &diff.marks[static_cast<std::size_t>(y) * across];
      mark(a.row(y), b.row(y), diff.shared.width(), tolerance, marks);
      addMarks({&cells[band * across], across}, marks, y);
    }
  });
  std::erase_if(cells, [](const Region& cell) { return cell.count == 0; });
  diff.regions = joinCells(std::move(cells));
  diff.overhangs = overhangs(a, b, diff.shared);
  for (const Box& box : diff.overhangs) {
    const Region strip{box, box.area()};
    diff.regions.insert(std::ranges::upper_bound(diff.regions, strip.count, std::greater(), &Region::count),
                        strip);
  }
  return diff;
}

}  // namespace seam
