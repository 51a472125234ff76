// What the steps of one placement share. Columns are local: turned, and counted from the origin's.
#pragma once
#include "libplanner/structure/build.h"
#include "libplanner/structure/mask.h"
#include "libplanner/structure/placement.h"
#include "libplanner/structure/position_index.h"

namespace seam {
/// Where a floor block sits; the ground belongs just under it.
struct SupportCell {
  Column at;
  int y = 0;
  StateId state = kNoState;
  Tags tags = 0;
};

/// The three ways in which a kind of terrain work can meet what it may not change.
struct Collisions {
  Reason protectedBlock;
  Reason tile;
  Reason fluid;
};

/// Each step returns false once it has rejected the attempt.
class Attempt {
 public:
  Attempt(const Structure& placed, const BlockView& view, const PlacementRequest& asked);

  const Structure& structure;
  const Terrain& terrain;
  const BlockView& world;
  BlockTable& blocks;
  const PlacementRequest& request;
  BuiltTemplate build;               // cells are turned; markers are not
  std::vector<SupportCell> support;  // one a column, by z and then x
  AreaMask supportMask;
  BoxValues<int> shifts;  // how far conforming moves each column
  Placement result;

  [[nodiscard]] int originY() const { return result.origin.y; }
  /// A local column at a height of the world.
  [[nodiscard]] BlockPos worldPos(Column c, int y) const {
    return {request.at.x + c.x, y, request.at.z + c.z};
  }
  [[nodiscard]] BlockTraits traitsAt(Column c, int y) const {
    return blocks.traits(world.at(worldPos(c, y)));
  }
  [[nodiscard]] std::optional<int> surface(Column c, Sampler sampler);
  /// The turned positions of the markers of one role.
  [[nodiscard]] std::vector<BlockPos> marked(Marker::Role role) const;
  [[nodiscard]] AreaMask markedColumns(Marker::Role role) const;
  [[nodiscard]] int medianSupportY() const;
  /// Luck that belongs to a place in the structure, and so turns with it.
  [[nodiscard]] Dice luckAt(Column c) const { return terrainDice_.at(request.turn.inverse()(c)); }
  /// Whether a natural skirt leaves out this column of its outermost ring.
  [[nodiscard]] bool frays(Column c) const { return luckAt(c).chance(0.25); }
  /// `surfaceY` is the column's own.
  [[nodiscard]] BlockId draw(const Material& material, Column c, int y, int surfaceY) const;

  void note(std::string_view key, Detail::Value value) { result.details.push_back({key, value}); }
  bool reject(Reason reason, Column c, int y);
  bool reject(Reason reason) { return reject(reason, {}, originY()); }

  /// Rejects a block entity, bedrock, and a fluid unless `fluidAllowed`.
  bool checkHazards(Column c, int y, BlockTraits there, bool fluidAllowed, const Collisions& collisions);
  /// One write of terrain work, after testing what is there.
  bool writeTerrain(Column c, int y, BlockId block, const Clearing& clearing, const Collisions& collisions);
  bool checkBounds(Column c, int y);
  /// Later writes to a position win. Returns whether it is the first there.
  bool write(BlockPos at, BlockId block) {
    const std::size_t number = index_.add(at);
    if (number < result.writes.size()) {
      result.writes[number].block = block;
      return false;
    }
    result.writes.push_back({at, block});
    return true;
  }
  [[nodiscard]] int writeCount() const { return static_cast<int>(result.writes.size()); }
  int terrainOverlaps = 0;  // terrain writes that landed on earlier ones

  /// The box of the terrain writes since this was last called; nothing if there were none.
  [[nodiscard]] std::optional<BlockBox> takeWorkBounds() { return std::exchange(workBounds_, std::nullopt); }

 private:
  void findSupport();

  Dice terrainDice_;
  BoxValues<int> solidSurfaces_;  // most steps ask for the same few
  PositionIndex index_;
  std::optional<BlockBox> workBounds_;
};

/// Nothing if it is invalid.
[[nodiscard]] std::optional<AreaMask> resolveFootprint(const Footprint& footprint, const Attempt& attempt);

/// The support's heights against the ground.
struct Fit {
  std::vector<int> candidates;  // the origin's y that would rest each support cell on the ground
  int anchor = 0;
};

// The steps, in their order.
[[nodiscard]] std::optional<Fit> measureFit(Attempt& attempt);
[[nodiscard]] bool checkFit(Attempt& attempt, const Fit& fit);
[[nodiscard]] bool checkSite(Attempt& attempt);
[[nodiscard]] bool excavate(Attempt& attempt);
[[nodiscard]] bool layFoundation(Attempt& attempt);
[[nodiscard]] bool levelTerrace(Attempt& attempt);
[[nodiscard]] bool conformColumns(Attempt& attempt, const Fit& fit);

/// A column of a skirt, and its ring distance from the core.
struct SkirtColumn {
  Column at;
  int distance = 0;
};
/// By z and then x, with `more` added to them. Nothing if an authored mask is invalid.
[[nodiscard]] std::optional<std::vector<SkirtColumn>> resolveSkirt(const Skirt& skirt, const AreaMask& core,
                                                                   const Attempt& attempt,
                                                                   const AreaMask& more = {});
}  // namespace seam
