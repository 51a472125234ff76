#include "libplanner/structure/regional.h"

#include <deque>

#include "libplanner/structure/weighted.h"

namespace seam {
namespace {
Dice diceOf(const Regional& regional, std::int64_t seed) {
  return Dice(seed, "regional").with(regional.key).with(regional.salt);
}

std::uint64_t fingerprintOf(const Regional& regional, std::int64_t seed) {
  return Dice(seed, "plan").with(static_cast<std::int64_t>(regional.fingerprint)).bits();
}

class Growth {
 public:
  Growth(const Regional& regional, const BlockView& world, RegionalPlan& plan)
      : regional_(regional), world_(world), plan_(plan) {}

  void growFrom(Placement root, Dice dice) {
    add(*regional_.start, std::move(root), 0, nullptr);
    for (; !open_.empty() && std::ssize(plan_.pieces) < regional_.maxPieces; open_.pop_front()) {
      const Opening& opening = open_.front();
      const Dice own = dice.at(opening.connector.at).at(opening.connector.facing);
      if (opening.depth >= regional_.maxDepth || own.with("end").chance(regional_.terminationChance))
        continue;
      const std::vector<Candidate> candidates = candidatesAt(opening.connector, own);
      if (candidates.empty()) continue;
      const Candidate& chosen = drawWeighted(candidates, own.with("piece"));
      add(*chosen.structure, chosen.placement, opening.depth + 1, &opening.connector);
    }
  }

 private:
  struct Opening {
    PlacedMarker connector;
    int depth = 0;
  };
  struct Candidate {
    const Structure* structure;
    Placement placement;
    int weight;
  };

  [[nodiscard]] bool meets(const PlacedMarker& marker, const PlacedMarker& parent) const {
    const BlockPos target = parent.at + parent.facing;
    return marker.pool == parent.pool && marker.facing + parent.facing == BlockPos{} &&
           marker.at.column() == target.column() &&
           std::abs(marker.at.y - target.y) <= regional_.verticalTolerance;
  }

  [[nodiscard]] bool fits(const Placement& placement, int requestedY, const PlacedMarker& parent) const {
    if (!placement.accepted() || std::abs(placement.origin.y - requestedY) > regional_.verticalTolerance)
      return false;
    return ringDistance((placement.origin - plan_.pieces.front().origin).column()) <= regional_.maxDistance &&
           std::ranges::any_of(placement.markers,
                               [&](const PlacedMarker& marker) { return meets(marker, parent); }) &&
           std::ranges::none_of(plan_.pieces, [&](const RegionalPlan::Piece& piece) {
             return piece.bounds.overlaps(placement.bounds);
           });
  }

  [[nodiscard]] std::vector<Candidate> candidatesAt(const PlacedMarker& parent, Dice dice) const {
    std::vector<Candidate> candidates;
    for (const Regional::Piece& piece : regional_.pieces) {
      if (piece.pool != parent.pool) continue;
      for (const Marker& connector : piece.structure->source.markers) {
        if (connector.role != Marker::Role::Connector || connector.pool != parent.pool) continue;
        Turn turn;
        while (turn(connector.facing) + parent.facing != BlockPos{}) ++turn.quarters;
        const BlockPos at = parent.at + parent.facing - turn(connector.at);
        // Conform adds its verticalOffset to the y that it is asked for, as exact does.
        const Terrain& terrain = piece.structure->terrain;
        const int offset =
            terrain.mode == Terrain::Mode::Exact || terrain.conform ? terrain.verticalOffset : 0;
        Placement placement = planPlacement(*piece.structure, world_,
                                            {at - BlockPos{0, offset, 0}, turn, dice, regional_.site});
        if (fits(placement, at.y, parent))
          candidates.push_back({piece.structure, std::move(placement), piece.weight});
      }
    }
    return candidates;
  }

  void add(const Structure& structure, Placement placement, int depth, const PlacedMarker* parent) {
    for (const PlacedMarker& marker : placement.markers) {
      if (marker.name == "connector" && (parent == nullptr || !meets(marker, *parent)))
        open_.push_back({marker, depth});
    }
    std::erase_if(placement.markers, [](const PlacedMarker& marker) { return marker.name == "connector"; });
    for (const BlockWrite& write : placement.writes) plan_.unbuilt.insert(ChunkPos::of(write.at.column()));
    plan_.pieces.push_back({structure.key, placement.origin, placement.bounds, std::move(placement.writes),
                            std::move(placement.markers)});
  }

  const Regional& regional_;
  const BlockView& world_;
  RegionalPlan& plan_;
  std::deque<Opening> open_;  // first in, first out
};
}  // namespace

bool RegionalPlan::paused(const Regional* regional, std::int64_t seed) const {
  return !unbuilt.empty() && (regional == nullptr || fingerprintOf(*regional, seed) != fingerprint);
}

void RegionalPlan::build(ChunkPos chunk, const Regional* regional, std::int64_t seed, EditSet& edits) {
  if (paused(regional, seed) || unbuilt.erase(chunk) == 0) return;
  for (const Piece& piece : pieces) {
    if (!piece.bounds.footprint().overlaps(chunk.box())) continue;
    for (const BlockWrite& write : piece.writes) {
      if (chunk.box().contains(write.at.column())) edits.set(write.at, write.block);
    }
  }
}

std::vector<ChunkPos> regionalStarts(const Regional& regional, std::int64_t seed, const Box& area) {
  const int side = regional.spacing * ChunkPos::kSide;
  const int play = regional.spacing - regional.separation - 1;
  std::vector<ChunkPos> starts;
  forEachColumn(
      {floorDiv(area.x0, side), floorDiv(area.z0, side), floorDiv(area.x1, side), floorDiv(area.z1, side)},
      [&](Column region) {
        const Dice dice = diceOf(regional, seed).with("start").at(region);
        const ChunkPos start{region.x * regional.spacing + dice.with(0).between(0, play),
                             region.z * regional.spacing + dice.with(1).between(0, play)};
        if (start.box().overlaps(area)) starts.push_back(start);
      });
  return starts;
}

RegionalPlan planRegional(const Regional& regional, const BlockView& world, std::int64_t seed, ChunkPos start,
                          const std::function<void(const Placement&)>& rejected) {
  return planRegionalAt(regional, world, seed, start.origin() + Column{8, 8}, rejected);
}

RegionalPlan planRegionalAt(const Regional& regional, const BlockView& world, std::int64_t seed,
                            Column centre, const std::function<void(const Placement&)>& rejected) {
  const ChunkPos start = ChunkPos::of(centre);
  RegionalPlan plan{regional.key, start, fingerprintOf(regional, seed)};
  const Dice dice = diceOf(regional, seed).at(start.origin());
  const Turn turn{false, dice.with("rotation").between(0, 3)};
  for (int attempt = 0; attempt < regional.searchAttempts; ++attempt) {
    const Dice own = dice.with(attempt);
    const int radius = attempt == 0 ? 0 : regional.searchRadius;
    const Column c =
        centre + Column{own.with(0).between(-radius, radius), own.with(1).between(-radius, radius)};
    const std::optional<int> y = world.loaded(c) ? regional.height(world, c, own) : std::nullopt;
    Placement root =
        y ? planPlacement(*regional.start, world, {{c.x, *y, c.z}, turn, dice, regional.site})
          : rejectedPlacement(world.loaded(c) ? Reason::OutOfBounds : Reason::UnloadedChunk, {c.x, 0, c.z});
    if (root.accepted()) {
      Growth(regional, world, plan).growFrom(std::move(root), dice);
      break;
    }
    if (rejected) rejected(root);
  }
  return plan;
}
}  // namespace seam
