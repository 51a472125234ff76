#include "libplanner/structure/processors.h"

#include <bit>
#include <cmath>

#include "libplanner/structure/position_index.h"
#include "libplanner/structure/weighted.h"

namespace seam {
namespace {
BlockPos latticeCell(BlockPos p, int side) {
  return {floorDiv(p.x, side), floorDiv(p.y, side), floorDiv(p.z, side)};
}

/// Value noise from 0 to 1.
double noiseAt(BlockPos p, int scale, Dice dice) {
  const BlockPos cell = latticeCell(p, scale);
  const auto share = [&](int value, int corner) {
    return 1 - std::abs(static_cast<double>(value) / scale - corner);
  };
  double sum = 0;
  forEachBlock({cell, cell + BlockPos{1, 1, 1}}, [&](BlockPos corner) {
    sum += dice.at(corner).unit() * share(p.x, corner.x) * share(p.y, corner.y) * share(p.z, corner.z);
  });
  return sum;
}

/// Lattice cells of the clusters' radius hold a seed each, by the density. A seed fades with distance.
double clusterStrength(BlockPos p, const Processor& processor, Dice dice) {
  const int radius = processor.scale;
  const BlockPos cell = latticeCell(p, radius);
  double strength = 0;
  forEachBlock({cell - BlockPos{1, 1, 1}, cell + BlockPos{1, 1, 1}}, [&](BlockPos near) {
    const Dice seed = dice.at(near);
    if (!seed.chance(processor.level)) return;
    const auto part = [&](int corner, int axis) {
      return corner * radius + seed.with(axis).between(0, radius - 1);
    };
    const BlockPos gap = p - BlockPos{part(near.x, 0), part(near.y, 1), part(near.z, 2)};
    const double distance = std::sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z) / radius;
    if (distance <= 1) strength = std::max(strength, 1 - processor.falloff * distance);
  });
  return strength;
}

bool strikes(const Processor& processor, BlockPos at, Dice dice, Dice pattern) {
  const double roll = dice.at(at).unit();
  if (roll >= processor.chance) return false;
  switch (processor.pattern) {
    case Processor::Pattern::Noise:
      return noiseAt(at, processor.scale, pattern) >= processor.level;
    case Processor::Pattern::Clusters:
      return roll < processor.chance * clusterStrength(at, processor, pattern);
    default:
      return true;
  }
}

class Weathering {
 public:
  Weathering(const Template& source, BlockTable& blocks, BuiltTemplate& build)
      : source_(source), blocks_(blocks), build_(build), index_(build.cells.size()) {
    for (const BuiltCell& cell : build.cells) index_.add(cell.at);
  }

  /// Chooses all its cells before it changes any, so that their order does not matter.
  void pass(const Processor& processor, Dice dice) {
    const Dice pattern = dice.with("pattern");
    const Dice outcome = dice.with("outcome");
    std::vector<std::pair<std::size_t, Faces>> chosen;
    for (std::size_t i = 0; i < build_.cells.size(); ++i) {
      const BuiltCell& cell = build_.cells[i];
      if (cell.state == kNoState || !processor.filter.admits(cell.state, cell.tags, cell.at)) continue;
      if (!strikes(processor, cell.at, dice, pattern) || !passesMarkers(processor, cell)) continue;
      const bool looks = processor.faces || processor.exposedFaces.min > 0 ||
                         processor.exposedFaces.max < 6 || processor.type == Processor::Type::Deposit;
      const Faces exposed = looks ? exposedFaces(cell.at) : 0;
      const int count = std::popcount(exposed);
      if (count < processor.exposedFaces.min || count > processor.exposedFaces.max) continue;
      if (processor.faces && (exposed & *processor.faces) == 0) continue;
      chosen.emplace_back(i, exposed & processor.faces.value_or(kAllFaces));
    }
    for (const auto& [i, faces] : chosen) {
      if (processor.type == Processor::Type::Deposit) {
        deposit(processor, build_.cells[i].at, faces, outcome);
      } else {
        change(processor, build_.cells[i], outcome);
      }
    }
  }

 private:
  [[nodiscard]] bool isOpen(BlockPos at) const {
    const std::size_t i = index_.find(at);
    return i == index_.size() || build_.cells[i].state == kNoState ||
           blocks_.traits(build_.cells[i].block).has(BlockTrait::Air);
  }

  [[nodiscard]] Faces exposedFaces(BlockPos at) const {
    Faces faces = 0;
    for (std::size_t face = 0; face < kFaceSteps.size(); ++face)
      faces |= isOpen(at + kFaceSteps[face]) ? 1U << face : 0;
    return faces;
  }

  [[nodiscard]] bool passesMarkers(const Processor& processor, const BuiltCell& cell) const {
    if (!processor.allowProtected && isSpared(cell, build_, blocks_)) return false;
    bool near = !processor.near;
    for (const Marker* marker : build_.markers) {
      if (marker->at == cell.at && std::ranges::contains(processor.excludedMarkers, marker->name))
        return false;
      const BlockPos gap = marker->at - cell.at;
      near = near || (std::abs(gap.x) + std::abs(gap.y) + std::abs(gap.z) <= processor.near->distance &&
                      marker->name == processor.near->marker &&
                      (processor.near->value.empty() || marker->value == processor.near->value));
    }
    return near;
  }

  void change(const Processor& processor, BuiltCell& cell, Dice dice) {
    StateId state = kNoState;
    if (!processor.with.empty()) state = drawWeighted(processor.with, dice.at(cell.at)).state;
    if (processor.type == Processor::Type::Recolor && processor.with.empty()) {
      const auto found = std::ranges::find(processor.map, cell.state, &std::pair<StateId, StateId>::first);
      if (found == processor.map.end()) return;
      state = found->second;
    }
    cell.tags &= ~source_.palette[cell.state].tags;
    cell.state = kNoState;
    if (state != kNoState) paintCell(cell, state, source_, dice.with(state), blocks_);
  }

  void deposit(const Processor& processor, BlockPos from, Faces faces, Dice dice) {
    for (std::size_t face = 0; face < kFaceSteps.size(); ++face) {
      const BlockPos step = kFaceSteps[face];
      const int by = processor.distance;
      const BlockPos at = from + BlockPos{step.x * by, step.y * by, step.z * by};
      if ((faces >> face & 1) == 0 || !source_.reach.contains(at)) continue;
      if (!isOpen(at)) {
        build_.conflict |= processor.onConflict == Processor::Conflict::Error;
        if (processor.onConflict != Processor::Conflict::Replace) continue;
        if (!processor.allowProtected && isSpared(build_.cells[index_.find(at)], build_, blocks_)) continue;
      }
      if (index_.size() > 2 * std::size_t{kWriteBudget}) return;  // far past what can be placed
      const std::size_t i = index_.add(at);
      build_.cells.resize(index_.size());
      build_.cells[i] = {.at = at};
      const StateId state = drawWeighted(processor.with, dice.at(at)).state;
      paintCell(build_.cells[i], state, source_, dice.with(state), blocks_);
    }
  }

  const Template& source_;
  BlockTable& blocks_;
  BuiltTemplate& build_;
  PositionIndex index_;  // numbers the build's cells
};
}  // namespace

bool isSpared(const BuiltCell& cell, const BuiltTemplate& build, const BlockTable& blocks) {
  using enum Marker::Role;
  return (cell.tags & kProtectedTag) != 0 || blocks.traits(cell.block).has(BlockTrait::Entity) ||
         std::ranges::any_of(build.markers, [&](const Marker* marker) {
           const Marker::Role role = marker->role;
           return marker->at == cell.at &&
                  (role == Connector || role == Support || role == Data || role == Loot);
         });
}

void runProcessors(const Template& source, Dice dice, BlockTable& blocks, BuiltTemplate& build) {
  Weathering weathering(source, blocks, build);
  for (const Processor& processor : source.processors) {
    for (int round = 0; round < processor.iterations; ++round) {
      weathering.pass(processor, dice.with("processor").with(processor.key).with(round));
    }
  }
  std::erase_if(build.cells, [](const BuiltCell& cell) { return cell.state == kNoState; });
}
}  // namespace seam
