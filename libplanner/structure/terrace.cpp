#include "libplanner/structure/attempt.h"

namespace seam {
namespace {
constexpr Collisions kTerraceCollisions{Reason::TerraceProtectedBlock, Reason::TerraceTileCollision,
                                        Reason::TerraceFluidCollision};

class TerraceWork {
 public:
  explicit TerraceWork(Attempt& attempt)
      : attempt_(attempt),
        policy_(*attempt.terrain.terrace),
        grade_(attempt.originY() + attempt.medianSupportY() - 1) {}

  bool run() {
    if (!findArea() || !aim()) return false;
    if (const auto step = findStep(area_, aims_, policy_.transition.step)) {
      return attempt_.reject(Reason::TerraceGradeLimit, area_.columns()[*step], aims_[*step]);
    }
    for (std::size_t i = 0; i < aims_.size(); ++i) {
      if (!checkExposedFaces(area_.columns()[i], tops_[i], aims_[i])) return false;
    }
    for (std::size_t i = 0; i < aims_.size(); ++i) {
      if (!reshape(area_.columns()[i], tops_[i], aims_[i])) return false;
    }
    attempt_.note("terraceCutBlocks", cut_);
    attempt_.note("terraceFillBlocks", filled_);
    if (const auto bounds = attempt_.takeWorkBounds()) attempt_.note("terraceBounds", *bounds);
    return writes_ <= policy_.clearing.maxBlocks || attempt_.reject(Reason::TerrainMutationBudget);
  }

 private:
  bool findArea() {
    const std::optional<AreaMask> core = resolveFootprint(policy_.footprint, attempt_);
    if (!core || core->empty()) return attempt_.reject(Reason::TerraceInvalidFootprint);
    const auto transition =
        resolveSkirt(policy_.transition, *core, attempt_,
                     policy_.blendMarkers ? attempt_.markedColumns(Marker::Role::Blend) : AreaMask());
    if (!transition) return attempt_.reject(Reason::TerraceInvalidFootprint);
    attempt_.note("terraceCoreCells", core->size());
    attempt_.note("terraceTransitionCells", static_cast<int>(transition->size()));
    std::vector<Column> columns = core->columns();
    for (const SkirtColumn column : *transition) columns.push_back(column.at);
    area_ = AreaMask(columns);
    distances_ = {area_.box(), 0};
    for (const SkirtColumn column : *transition) distances_[column.at] = column.distance;
    return true;
  }

  [[nodiscard]] int aimFor(int top, int distance) const {
    const Skirt& transition = policy_.transition;
    if (distance == 0 || transition.type == Skirt::Type::Stepped) {
      return std::clamp(top, grade_ - distance * transition.step, grade_ + distance * transition.step);
    }
    const int reach = transition.step * std::max(1, transition.radius - distance + 1);
    return std::clamp(grade_, top - reach, top + reach);
  }

  bool aim() {
    for (const Column c : area_.columns()) {
      const std::optional<int> surface = attempt_.surface(c, attempt_.terrain.surface);
      if (!surface) return attempt_.reject(Reason::TerrainUnreadable, c, grade_);
      const int top = tops_.emplace_back(*surface - 1);
      const int aim = aims_.emplace_back(aimFor(top, distances_(c)));
      if (aim - top > policy_.maxFillDepth) return attempt_.reject(Reason::TerraceFillLimit, c, top);
      if (top - aim > policy_.maxCutDepth) return attempt_.reject(Reason::TerraceCutLimit, c, top);
    }
    return true;
  }

  bool checkExposedFaces(Column c, int top, int aim) {
    const bool fluidAllowed = policy_.clearing.fluids != Clearing::Fluids::Reject;
    for (const Column step : kSideSteps) {
      const Column side = c + step;
      for (int y = aim + 1; y <= top && !area_.has(side); ++y) {
        if (!attempt_.checkHazards(side, y, attempt_.traitsAt(side, y), fluidAllowed, kTerraceCollisions))
          return false;
      }
    }
    return true;
  }

  bool reshape(Column c, int top, int aim) {
    const auto write = [&](int y, BlockId block) {
      ++writes_;
      return attempt_.writeTerrain(c, y, block, policy_.clearing, kTerraceCollisions);
    };
    for (int y = top; y > aim; --y) {
      if (!write(y, BlockId::Air)) return false;
    }
    for (int y = top + 1; y < aim; ++y) {
      if (!write(y, attempt_.draw(policy_.fill, c, y, top + 1))) return false;
    }
    (aim < top ? cut_ : filled_) += std::abs(aim - top);
    return aim == top || write(aim, attempt_.draw(policy_.top, c, aim, top + 1));
  }

  Attempt& attempt_;
  const Terrace& policy_;
  int grade_;  // the y of the pad's top block
  AreaMask area_;
  BoxValues<int> distances_;
  std::vector<int> tops_;  // by column of the area: the old top block, and the new
  std::vector<int> aims_;
  int writes_ = 0;
  int cut_ = 0;
  int filled_ = 0;
};
}  // namespace

bool levelTerrace(Attempt& attempt) { return TerraceWork(attempt).run(); }
}  // namespace seam
