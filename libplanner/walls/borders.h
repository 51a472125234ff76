// What each border between two chunks says: whether its two sides were generated together.
#pragma once
#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "libsurvey/chunk_rim.h"

namespace seam {
/// The log of the odds that two generators made the two sides, in sixteenths.
using Evidence = int;
inline constexpr Evidence kOneNat = 16;

struct Border {
  ChunkPos at;                   // the chunk to its west or north
  Facing facing = Facing::East;  // or South
  std::uint8_t biomeChanges = 0;
  bool versionChanges = false;
  bool worked = false;      // one side alone is dead level or bare rock, as a quarry or a platform is
  bool submerged = false;   // at its tallest step
  Height top = 0;           // the higher surface there
  std::int16_t relief = 0;  // the Evidence of the heights alone, which mending takes away
  std::array<std::uint32_t, 2> chunks{};          // the two, as places in ChunkGraph::chunks
  std::array<std::uint16_t, kRimLength> steps{};  // of the ground or of the surface, whichever is more

  /// All the Evidence: biomes and versions show where two lands meet even if their heights agree.
  [[nodiscard]] Evidence evidence() const;
  /// Its two ends, each as the chunk to the south-east of that corner.
  [[nodiscard]] std::array<ChunkPos, 2> corners() const;
};

struct ChunkNote {
  ChunkFacts facts;
  bool builtOn = false;
  bool betaSea = false;  // water stands at y 63, as the sea did before Beta 1.8
};

/// A world's finished chunks and the borders between them, both in the order of ChunkPos.
struct ChunkGraph {
  std::vector<ChunkNote> chunks;
  std::vector<Border> borders;
};

/// Takes chunks in any order, and holds a rim only until the chunk beside it has come.
class BorderCollector {
 public:
  void add(const ChunkFacts& facts, const Rims& rims, bool builtOn);
  [[nodiscard]] ChunkGraph finish() &&;

 private:
  ChunkGraph graph_;
  std::map<std::pair<ChunkPos, Facing>, Rim> waiting_;
};
}  // namespace seam
