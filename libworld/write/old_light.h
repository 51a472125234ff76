// Before 1.14 the game trusts the light that a chunk stores, so a writer must work it out.
#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include "libworld/write/chunk_draft.h"

namespace seam {
/// The light along one side of a chunk, as [y][x or z], with sky light in the high nibble.
struct LightFace {
  std::size_t first = 0;  // the index at which `levels` starts; the light below has not changed
  std::vector<std::uint8_t> levels;
  std::uint8_t above = 0;
};

/// The order of a chunk's sides; side ^ 1 is the opposite one.
inline constexpr std::array<Column, 4> kChunkSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
using LightFaces = std::array<LightFace, 4>;
/// What shines in through each side; null where the neighbour does not change.
using LightFromOutside = std::array<const LightFace*, 4>;

/// Keeps its memory from one chunk to the next. One for each thread.
class OldLight {
 public:
  /// Floods sky and block light through the draft, from 15 below its changes upwards. Needs a changed block.
  void flood(const ChunkDraft& draft, const LightFromOutside& outside = {});

  /// These two give the result of the last flood.
  [[nodiscard]] LightFaces faces() const;
  void store(ChunkDraft& draft) const;

 private:
  using Volume = std::vector<std::uint8_t>;  // [y][z][x]

  void loadOldLight(const ChunkDraft& draft, int bottom);
  void lookUpOptics(const ChunkDraft& draft, int bottom, SectionCodes& optics);
  void loadSection(const ChunkDraft& draft, int bottom);
  void loadDownwards(const ChunkDraft& draft);
  void pourSky();
  void shineIn(const LightFromOutside& outside);
  void spread(Volume& light) const;

  std::vector<std::uint16_t> byNumber_;  // optics by the codes of before 1.13; 0 until one is met
  std::size_t first_ = 0;                // the range of cells that is flooded
  std::size_t end_ = 0;
  bool hasSky_ = true;
  Volume opacity_, sky_, block_, oldSky_, oldBlock_;
};
}  // namespace seam
