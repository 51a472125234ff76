#include "libplanner/dress/hanging.h"

namespace seam::dress {
namespace {
constexpr BlockPos kCorner{1, 1, 1};
}  // namespace

std::span<const BlockPos> HangingGroups::groupOf(BlockPos seed) {
  if (isRooted(seed)) return {};
  settled_ = seen_.size();
  group_.clear();
  open_.clear();
  bool held = descendsToHold(seed);
  while (!held && !open_.empty()) {
    const BlockPos from = open_.back();
    open_.pop_back();
    forEachBlock({from - kCorner, from + kCorner}, [&](BlockPos p) { held = held || descendsToHold(p); });
  }
  return held || !wasCutLoose() ? std::span<const BlockPos>() : group_;
}

/// Most blocks stand on the bedding with no gap, which takes no search to tell.
bool HangingGroups::isRooted(BlockPos p) {
  Plot* plot = site_.plotOf(p.column());
  if (!plot || !reach_.contains(p.column())) return true;
  Height& top = rooted_[p.column()];
  while (top < p.y) {
    const BlockPos next = at(p.column(), top + 1);
    if (site_.habits(site_.at(*plot, next)).has(Habit::Air)) break;
    top = static_cast<Height>(site_.endOfRun(*plot, next, p.y));
  }
  return top >= p.y;
}

/// Adds the block and those straight below it. Going down first finds the ground in a few steps.
bool HangingGroups::descendsToHold(BlockPos p) {
  for (Habits block = site_.habits(p); !block.has(Habit::Air); block = site_.habits(p = p + kDown)) {
    if (p.y <= bedding_ || !reach_.contains(p.column()) || !site_.column(p.column()).free()) return true;
    if (block.has(Habit::Guarded) && site_.isFixed(p)) return true;
    const std::size_t number = seen_.add(p);
    if (number < settled_ + group_.size()) return number < settled_;
    group_.push_back(p);
    open_.push_back(p);
  }
  return false;
}

/// What floated before the dressing came near is none of its business.
bool HangingGroups::wasCutLoose() const {
  return std::ranges::any_of(group_, [&](BlockPos block) {
    bool changed = false;
    forEachBlock({block - kCorner, block + kCorner},
                 [&](BlockPos p) { changed = changed || site_.changed(p); });
    return changed;
  });
}
}  // namespace seam::dress
