#include "libworld/survey/protection.h"

#include <algorithm>
#include <map>

namespace seam {
namespace {
using Fate = Feature::Fate;

void keepColumn(Land& land, Column column, Mark mark) {
  const Slot slot = land.layout().slot(column);
  if (land.keep[slot] == Keep::NotGenerated) return;
  if (land.keep[slot] == Keep::Free) land.keep[slot] = Keep::Protected;
  land.marks[slot].set(mark);
}

void keepBox(Land& land, const Box& box, Mark mark) {
  forEachColumn(box.clippedTo(land.bounds), [&](Column column) { keepColumn(land, column, mark); });
}

/// Whether a plan could change any column of the box.
bool isExposed(const Land& land, const Box& box) {
  const Box part = box.clippedTo(land.bounds);
  for (int z = part.z0; z <= part.z1; ++z) {
    for (int x = part.x0; x <= part.x1; ++x) {
      const Slot slot = land.layout().slot({x, z});
      if (land.keep[slot] == Keep::Free || land.marks[slot].has(Mark::Wearable)) return true;
    }
  }
  return false;
}

/// A piece against the ground over it.
struct Cover {
  int columns = 0;  // generated ones
  int deep = 0;     // where it lies well below the ground
  int aloft = 0;    // where it lies above all blocks

  Cover(const Land& land, const BlockBox& box) {
    constexpr int kWellBelow = 8;
    forEachColumn(box.footprint().clippedTo(land.bounds), [&](Column column) {
      const int ground = land.ground[column];
      if (ground == kNoHeight) return;
      ++columns;
      deep += ground - box.max.y > kWellBelow;
      aloft += box.min.y > ground + land.canopy[column] + 1;
    });
  }
};

int blocksOf(const FoundStructure& structure) {
  int blocks = 0;
  for (const Piece& piece : structure.pieces) blocks += piece.blocks;
  return blocks;
}

/// A structure of natural blocks has none that count as built either, so only a speck or thin air is empty.
bool isEmptyMarker(const Piece& piece, const Cover& cover) {
  const std::int64_t volume = piece.box.footprint().area() * (piece.box.max.y - piece.box.min.y + 1);
  return piece.blocks == 0 && (volume < kLeastBuild || cover.aloft == cover.columns);
}

bool isLittle(const FoundStructure& structure, const Findings& findings, std::int64_t livedInTicks) {
  constexpr int kLargestFootprint = 16 * 16;
  const int blocks = blocksOf(structure);
  if (structure.underground || !structure.whole || structure.filled || blocks == 0 || blocks >= kLeastBuild)
    return false;
  std::int64_t footprint = 0;
  for (const Piece& piece : structure.pieces) {
    footprint += piece.box.footprint().area();
    if (findings.find(ChunkPos::of(piece.box.min.column()))->facts.inhabitedTicks > livedInTicks)
      return false;
  }
  return footprint <= kLargestFootprint;
}

/// Some of a build's cells, as one feature.
struct Part {
  BoxAround around;
  int blocks = 0;

  void add(const BuildCell& cell) {
    around.add(cell);
    blocks += cell.count();
  }
  [[nodiscard]] Box footprint() const { return around.box.footprint(); }
  [[nodiscard]] Feature feature(const Build& build, Fate fate) const {
    return {build.origin, fate, build.name, around.box, blocks};
  }
};

void keepSurface(Land& land, const Build& build, const Part& surface) {
  constexpr int kWidestHut = 48;
  const Mark mark = build.origin == Feature::Origin::Player ? Mark::Built : Mark::Structure;
  for (const BuildCell* cell : build.cells) {
    if (cell->depth > build.surfaceDepth) continue;
    cell->forEach(cell->blocks(), [&](BlockPos at) { keepColumn(land, at.column(), mark); });
  }
  const Box footprint = surface.footprint();
  if (build.plain && std::max(footprint.width(), footprint.depth()) <= kWidestHut)
    keepBox(land, footprint, mark);
  if (footprint.overlaps(land.bounds)) land.features.push_back(surface.feature(build, Fate::Kept));
}
}  // namespace

void protectStructure(Land& land, const FoundStructure& structure, const Findings& findings,
                      std::int64_t livedInTicks) {
  const bool little = isLittle(structure, findings, livedInTicks);
  for (const Piece& piece : structure.pieces) {
    const Cover cover(land, piece.box);
    if (cover.columns == 0 || isEmptyMarker(piece, cover)) continue;
    const Box footprint = piece.box.footprint();
    // Where the game has moved a piece, its blocks have raised its box. One with none may be out of date.
    const bool trusted = piece.blocks > 0 || !structure.name.starts_with("minecraft:");
    const bool buried = structure.underground || (trusted && cover.deep == cover.columns);
    const Fate fate = buried                                 ? Fate::Buried
                      : little && isExposed(land, footprint) ? Fate::Cleared
                                                             : Fate::Kept;
    if (fate == Fate::Kept) keepBox(land, footprint, Mark::Structure);
    land.features.push_back({Feature::Origin::Structure, fate, structure.name, piece.box, piece.blocks});
  }
}

void protectBuild(Land& land, const Build& build) {
  Part surface;
  std::map<BlockPos, Part> buried;  // by cubes of 16, to keep the boxes tight
  for (const BuildCell* cell : build.cells) {
    const BlockPos at = cell->origin;
    (cell->depth <= build.surfaceDepth ? surface : buried[{at.x >> 4, at.y >> 4, at.z >> 4}]).add(*cell);
  }
  if (build.little && !build.precious) {
    Part whole;
    for (const BuildCell* cell : build.cells) whole.add(*cell);
    if (isExposed(land, whole.footprint())) land.features.push_back(whole.feature(build, Fate::Cleared));
    return;
  }
  if (surface.blocks > 0) keepSurface(land, build, surface);
  for (const auto& [cube, part] : buried) {
    if (isExposed(land, part.footprint())) land.features.push_back(part.feature(build, Fate::Buried));
  }
}
}  // namespace seam
