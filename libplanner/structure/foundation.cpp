#include "libplanner/structure/attempt.h"

namespace seam {
namespace {
constexpr Collisions kFoundationCollisions{Reason::FoundationProtectedBlock, Reason::FoundationTileCollision,
                                           Reason::FoundationFluidCollision};

/// The end of the first run along x or z that is longer than `limit` and has no support.
std::optional<Column> findLongSpan(const AreaMask& core, const AreaMask& support, int limit) {
  BoxValues<int> alongX(core.box(), 0);
  BoxValues<int> alongZ(core.box(), 0);
  for (const Column c : core.columns()) {
    if (support.has(c)) continue;
    alongX[c] = alongX({c.x - 1, c.z}) + 1;
    alongZ[c] = alongZ({c.x, c.z - 1}) + 1;
    if (std::max(alongX[c], alongZ[c]) > limit) return c;
  }
  return std::nullopt;
}

class FoundationWork {
 public:
  explicit FoundationWork(Attempt& attempt)
      : attempt_(attempt),
        policy_(*attempt.terrain.foundation),
        floor_(attempt.originY() + attempt.medianSupportY()) {}

  bool run() {
    const std::optional<AreaMask> core = resolveFootprint(policy_.footprint, attempt_);
    if (!core || core->empty()) return attempt_.reject(Reason::FoundationInvalidFootprint);
    attempt_.note("foundationCoreCells", core->size());
    if (policy_.maxUnsupportedSpan > 0) {
      if (const auto end = findLongSpan(*core, attempt_.supportMask, policy_.maxUnsupportedSpan)) {
        return attempt_.reject(Reason::FoundationInvalidFootprint, *end, floor_);
      }
    }
    if (!fillCore(*core)) return false;
    const int coreWrites = writes_;
    const auto edge = resolveSkirt(policy_.edge, *core, attempt_);
    if (!edge) return attempt_.reject(Reason::FoundationInvalidFootprint);
    if (!std::ranges::all_of(*edge, [&](SkirtColumn column) { return fillEdge(column); })) return false;
    attempt_.note("foundationCoreWrites", coreWrites);
    attempt_.note("foundationEdgeWrites", writes_ - coreWrites);
    attempt_.note("foundationMaximumDepth", deepest_);
    if (const auto bounds = attempt_.takeWorkBounds()) attempt_.note("foundationBounds", *bounds);
    return writes_ <= policy_.clearing.maxBlocks || attempt_.reject(Reason::TerrainMutationBudget);
  }

 private:
  bool write(Column c, int y, const Material& material, int surface) {
    ++writes_;
    return attempt_.writeTerrain(c, y, attempt_.draw(material, c, y, surface), policy_.clearing,
                                 kFoundationCollisions);
  }

  /// Ground that stands above the floor needs no fill, and is left for the structure to overwrite.
  bool fillCore(const AreaMask& core) {
    BoxValues<int> floors(attempt_.supportMask.box(), floor_);
    for (const SupportCell& cell : attempt_.support) floors[cell.at] = attempt_.originY() + cell.y;
    int resting = 0;
    for (const Column c : core.columns()) {
      const int floor = floors(c);
      const std::optional<int> surface = attempt_.surface(c, attempt_.terrain.surface);
      if (!surface) return attempt_.reject(Reason::TerrainUnreadable, c, floor);
      const int start = std::min(floor, *surface + std::min(attempt_.terrain.verticalOffset, 0));
      if (floor - start > policy_.maxDepth) return attempt_.reject(Reason::FoundationTooDeep, c, start);
      deepest_ = std::max(deepest_, floor - start);
      resting += *surface >= floor ? 1 : 0;
      for (int y = start; y < floor; ++y) {
        if (!write(c, y, y == floor - 1 ? policy_.cap : policy_.fill, *surface)) return false;
      }
    }
    return resting / static_cast<double>(core.size()) >= policy_.requireSupportRatio ||
           attempt_.reject(Reason::TerrainSupport);
  }

  /// The edge is optional: a column of it that would be deeper than maxDepth is left out.
  bool fillEdge(SkirtColumn column) {
    const Column c = column.at;
    const std::optional<int> surface = attempt_.surface(c, attempt_.terrain.surface);
    if (!surface) return attempt_.reject(Reason::TerrainUnreadable, c, floor_);
    const int end =
        floor_ - (policy_.edge.type == Skirt::Type::Authored ? 0 : (column.distance - 1) * policy_.edge.step);
    if (end - *surface > policy_.maxDepth) return true;
    for (int y = *surface; y < end; ++y) {
      const BlockTraits there = attempt_.traitsAt(c, y);
      if (there.has(BlockTrait::Structural) ||
          (isFluid(there) && policy_.clearing.fluids == Clearing::Fluids::Preserve))
        continue;
      if (!write(c, y, policy_.edgeMaterial, *surface)) return false;
    }
    return true;
  }

  Attempt& attempt_;
  const Foundation& policy_;
  int floor_;
  int writes_ = 0;
  int deepest_ = 0;
};
}  // namespace

bool layFoundation(Attempt& attempt) { return FoundationWork(attempt).run(); }
}  // namespace seam
