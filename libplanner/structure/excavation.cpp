#include "libplanner/structure/attempt.h"

namespace seam {
namespace {
constexpr Collisions kExcavationCollisions{Reason::ExcavationProtectedBlock, Reason::ExcavationTileCollision,
                                           Reason::ExcavationFluidCollision};
constexpr int kMaxColumnHeight = 64;

/// Gathers the distinct cells of the volumes: local columns, world heights.
class Digging {
 public:
  explicit Digging(Attempt& attempt) : attempt_(attempt) {}

  [[nodiscard]] const std::vector<BlockPos>& cells() const { return cells_; }

  bool operator()(const Excavation::Extrusion& extrusion) {
    const std::optional<AreaMask> mask = resolveFootprint(extrusion.footprint, attempt_);
    if (!mask || mask->empty()) return attempt_.reject(Reason::ExcavationInvalidVolume);
    for (const Column c : mask->columns()) {
      if (!checkLoaded(c, attempt_.originY())) return false;
      const std::optional<int> from = resolve(extrusion.from, c);
      const std::optional<int> to = resolve(extrusion.to, c);
      if (!from || !to || *from > *to || *to - *from >= kMaxColumnHeight) {
        return attempt_.reject(Reason::ExcavationInvalidVolume, c, from.value_or(attempt_.originY()));
      }
      if (!addColumn(c, *from, *to)) return false;
    }
    return true;
  }

  bool operator()(const BlockBox& authored) {
    const BlockBox box = attempt_.request.turn(authored);
    const AreaMask mask = AreaMask::filling(box.footprint());
    return std::ranges::all_of(mask.columns(), [&](Column c) {
      return addColumn(c, attempt_.originY() + box.min.y, attempt_.originY() + box.max.y);
    });
  }

  bool operator()(const Excavation::Cells& authored) {
    return std::ranges::all_of(authored,
                               [&](BlockPos cell) { return addLocal(attempt_.request.turn(cell)); });
  }

  bool operator()(Excavation::ClearanceMarkers) {
    const std::vector<BlockPos> marked = attempt_.marked(Marker::Role::Clearance);
    if (marked.empty()) return attempt_.reject(Reason::ExcavationInvalidVolume);
    return std::ranges::all_of(marked, [&](BlockPos cell) { return addLocal(cell); });
  }

 private:
  std::optional<int> resolve(Excavation::Bound bound, Column c) {
    if (!bound.fromSurface) return attempt_.originY() + bound.offset;
    const std::optional<int> surface = attempt_.surface(c, attempt_.terrain.surface);
    return surface ? std::optional(*surface - 1 + bound.offset) : std::nullopt;
  }

  bool checkLoaded(Column c, int y) {
    return attempt_.world.loaded(attempt_.worldPos(c, y).column()) ||
           attempt_.reject(Reason::ExcavationUnreadable, c, y);
  }

  bool addLocal(BlockPos cell) {
    return addColumn(cell.column(), attempt_.originY() + cell.y, attempt_.originY() + cell.y);
  }

  bool addColumn(Column c, int from, int to) {
    if (!checkLoaded(c, from)) return false;
    for (int y = from; y <= to; ++y) {
      if (!attempt_.world.heights().contains(y))
        return attempt_.reject(Reason::ExcavationInvalidVolume, c, y);
      if (index_.add({c.x, y, c.z}) == cells_.size()) cells_.push_back({c.x, y, c.z});
      if (std::ssize(cells_) > attempt_.terrain.excavation->clearing.maxBlocks)
        return attempt_.reject(Reason::ExcavationTooLarge, c, y);
    }
    return true;
  }

  Attempt& attempt_;
  PositionIndex index_{256};
  std::vector<BlockPos> cells_;
};
}  // namespace

bool excavate(Attempt& attempt) {
  const Excavation& excavation = *attempt.terrain.excavation;
  Digging digging(attempt);
  for (const Excavation::Volume& volume : excavation.volumes) {
    if (!std::visit(digging, volume)) return false;
  }
  attempt.note("excavationVolumeCells", static_cast<int>(digging.cells().size()));
  int preserved = 0;
  for (const BlockPos cell : digging.cells()) {
    const BlockTraits there = attempt.traitsAt(cell.column(), cell.y);
    if (there.has(BlockTrait::Air)) continue;
    if (isFluid(there) && !there.has(BlockTrait::Entity) &&
        excavation.clearing.fluids == Clearing::Fluids::Preserve) {
      ++preserved;
    } else if (!attempt.writeTerrain(cell.column(), cell.y, BlockId::Air, excavation.clearing,
                                     kExcavationCollisions)) {
      return false;
    }
  }
  attempt.note("excavationRemoved", attempt.writeCount());
  attempt.note("excavationPreserved", preserved);
  std::ignore = attempt.takeWorkBounds();
  return true;
}
}  // namespace seam
