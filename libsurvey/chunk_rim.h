// The outermost columns of a chunk, which is all that it takes to judge or to choose a line between chunks.
#pragma once
#include <array>
#include <cstdint>

#include "libsurvey/survey.h"

namespace seam {
inline constexpr std::size_t kRimLength = ChunkPos::kSide;

/// In the order of a chunk's rims.
enum class Facing : std::uint8_t { West, East, North, South };
inline constexpr std::array kFacings{Facing::West, Facing::East, Facing::North, Facing::South};

[[nodiscard]] constexpr Facing opposite(Facing facing) {
  return static_cast<Facing>(static_cast<int>(facing) ^ 1);
}

/// One column that way.
[[nodiscard]] constexpr Column stepTowards(Facing facing) {
  constexpr std::array<Column, 4> kRimSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  return kRimSteps[static_cast<std::size_t>(facing)];
}

[[nodiscard]] constexpr ChunkPos beside(ChunkPos at, Facing facing) {
  return {at.x + stepTowards(facing).x, at.z + stepTowards(facing).z};
}

/// A chunk's column `index` along one side, counted from the north or the west.
[[nodiscard]] constexpr Column rimColumn(ChunkPos at, Facing facing, std::size_t index) {
  const int along = static_cast<int>(index);
  const int across = facing == Facing::East || facing == Facing::South ? ChunkPos::kSide - 1 : 0;
  return at.origin() + (stepTowards(facing).x != 0 ? Column{across, along} : Column{along, across});
}

/// One side of a chunk, in the order of rimColumn.
struct Rim {
  std::array<Height, kRimLength> ground{};
  std::array<Height, kRimLength> water{};
  std::array<Height, kRimLength> behind{};  // the ground one column further in
  std::array<std::uint16_t, kRimLength> biome{};
  std::uint16_t built = 0;  // a bit for each column whose top block was placed by a builder
  std::uint16_t bare = 0;   // and for each whose top block is dry rock

  /// The top of the water, or else the ground.
  [[nodiscard]] Height surface(std::size_t index) const { return std::max(ground[index], water[index]); }
};

using Rims = std::array<Rim, kFacings.size()>;

[[nodiscard]] constexpr const Rim& rimOf(const Rims& rims, Facing facing) {
  return rims[static_cast<std::size_t>(facing)];
}
}  // namespace seam
