#include "libworld/survey/thin_walls.h"

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
constexpr std::size_t kRow = 16;
constexpr auto kAlongX = static_cast<std::uint8_t>(WallAxis::X);
constexpr auto kAlongZ = static_cast<std::uint8_t>(WallAxis::Z);

/// All bits set where a column has neighbours to both west and east.
constexpr FormLayer kInner = [] {
  FormLayer inner{};
  for (std::size_t i = 0; i < kChunkArea; ++i)
    inner[i] = i % kRow == 0 || i % kRow == kRow - 1 ? 0 : UINT8_MAX;
  return inner;
}();

/// For each block, the axes along which it is the middle of three thin blocks. Returns whether there are any.
bool findRuns(const FormLayer& forms, FormLayer& runs) {
  static_assert(form::kWalling == form::kOpen << 1);
  std::array<std::uint8_t, kChunkArea + 2 * kRow> padded{};
  std::array<std::uint8_t, kChunkArea + 2 * kRow> thin{};
  std::ranges::copy(forms, padded.begin() + kRow);
  for (std::size_t i = kRow; i < kRow + kChunkArea; ++i) {
    const auto wall = static_cast<std::uint8_t>(padded[i] >> 1 & form::kOpen);
    const bool alongX = (wall & padded[i - kRow] & padded[i + kRow]) != 0;
    const bool alongZ = (wall & padded[i - 1] & padded[i + 1] & kInner[i - kRow]) != 0;
    thin[i] = static_cast<std::uint8_t>((alongX ? kAlongX : 0) | (alongZ ? kAlongZ : 0));
  }
  std::uint8_t any = 0;
  for (std::size_t i = kRow; i < kRow + kChunkArea; ++i) {
    const auto ends = (thin[i - 1] & thin[i + 1] & kInner[i - kRow] & kAlongX) |
                      (thin[i - kRow] & thin[i + kRow] & kAlongZ);
    any |= runs[i - kRow] = static_cast<std::uint8_t>(thin[i] & ends);
  }
  return any != 0;
}
}  // namespace

void forEachThinWall(std::span<const FormLayer> layers,
                     const std::function<void(std::size_t, std::size_t, WallAxis)>& visit) {
  constexpr std::size_t kHigh = 3;
  std::array<FormLayer, kHigh> runs;
  for (std::size_t top = 0; top + kHigh <= layers.size(); ++top) {
    // From the bottom up: a layer with no run rules out every patch that holds it.
    std::size_t unchecked = kHigh;
    vectorised([&] {
      while (unchecked > 0 && findRuns(layers[top + unchecked - 1], runs[unchecked - 1])) --unchecked;
    });
    if (unchecked > 0) {
      top += unchecked - 1;
      continue;
    }
    for (std::size_t column = 0; column < kChunkArea; ++column) {
      const auto axis = static_cast<WallAxis>(runs[0][column] & runs[1][column] & runs[2][column]);
      if (axis != WallAxis::X && axis != WallAxis::Z) continue;
      const std::size_t step = axis == WallAxis::X ? 1 : kRow;
      for (std::size_t layer = top; layer < top + kHigh; ++layer) {
        for (const std::size_t at : {column - step, column, column + step}) visit(layer, at, axis);
      }
    }
  }
}
}  // namespace seam
