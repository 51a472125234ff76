#include "libplanner/seam/ruins.h"

#include <map>
#include <variant>

#include "libplanner/dress/column_view.h"
#include "libplanner/seam/ruin_set.h"
#include "libplanner/seam/scatter.h"
#include "libplanner/structure/mask.h"
#include "libplanner/structure/placement.h"
#include "libplanner/structure/weighted.h"

namespace seam {
namespace {
constexpr int kLeastSpacing = 8;
constexpr int kSpots = 20;       // looked at round each point of the grid
constexpr int kEngineTries = 2;  // of the most level of them
constexpr int kGapBetween = 3;   // blocks between two ruins' work
constexpr int kClearing = 3;     // blocks round a ruin where no tree of the land stays
constexpr int kCrownRadius = 3;

constexpr std::string_view kNearWater = "near_water";
constexpr std::string_view kKeptGround = "kept_ground";
constexpr std::string_view kNearRuin = "near_ruin";

struct Placed {
  Ruin ruin;
  Box work;  // of all its writes
};
using Outcome = std::variant<std::monostate, Placed, RejectedRuin>;

/// Ground that is taken.
class Claims {
 public:
  void add(const Box& box) {
    forEachSquare<TilePos>(box, [&](TilePos tile) { byTile_[tile].push_back(box); });
  }
  [[nodiscard]] bool touch(const Box& box) const {
    bool touched = false;
    forEachSquare<TilePos>(box, [&](TilePos tile) {
      const auto found = byTile_.find(tile);
      touched = touched ||
                (found != byTile_.end() &&
                 std::ranges::any_of(found->second, [&](const Box& claim) { return claim.overlaps(box); }));
    });
    return touched;
  }

 private:
  std::map<TilePos, std::vector<Box>> byTile_;
};

/// Of those at the surface that the plan leaves standing.
Claims groundOfLittleThings(const Landscape& after) {
  Claims claims;
  for (const Feature* thing : after.littleThingsLeft()) {
    if (thing->box.max.y >= after.ground(thing->box.min.column()) - kWorkedDepth)
      claims.add(thing->box.footprint().clippedTo(after.land.bounds));
  }
  return claims;
}

class Siting {
 public:
  Siting(const Landscape& after, const RuinSet& pieces, const Config& config)
      : plan_(after.plan),
        pieces_(pieces),
        config_(config),
        view_(after, config, *pieces.blocks),
        littleThings_(groundOfLittleThings(after)) {}

  /// Nothing if the seam proper has no dry ground near the point.
  [[nodiscard]] Outcome tryNear(Column point, int reach, Dice dice) const {
    std::vector<Column> spots;
    for (int i = 0; i < kSpots; ++i) {
      const Dice own = dice.with("spot").with(i);
      const Column c = point + Column{own.with(0).between(-reach, reach), own.with(1).between(-reach, reach)};
      if (isSeamGround(c)) spots.push_back(c);
    }
    if (spots.empty()) return {};
    auto family =
        dice.with("family").chance(config_.eldoradoShare) ? RuinFamily::Eldorado : RuinFamily::Atlantean;
    if (membersOf(family).empty())
      family = family == RuinFamily::Eldorado ? RuinFamily::Atlantean : RuinFamily::Eldorado;
    return tryPiece(drawWeighted(membersOf(family), dice.with("piece")), family, spots, dice);
  }

 private:
  [[nodiscard]] const std::vector<Structure>& membersOf(RuinFamily family) const {
    return pieces_.families[static_cast<std::size_t>(family)];
  }

  [[nodiscard]] bool isSeamGround(Column c) const {
    const Slot slot = plan_.layout().slot(c);
    const Zone zone = plan_.zone[slot];
    const bool slopeNearWater =
        zone == Zone::Outer && (plan_.traits[slot].has(Trait::Belt) || plan_.traits[slot].has(Trait::Biome));
    return (slopeNearWater || zone == Zone::Bank || zone == Zone::Islet || zone == Zone::Terrace) &&
           obstacleAt(slot).empty();
  }

  /// Why a ruin may not touch the column; empty if it may.
  [[nodiscard]] std::string_view obstacleAt(Slot slot) const {
    if (plan_.keep[slot] != Keep::Free || plan_.zone[slot] == Zone::None) return kKeptGround;
    return plan_.water[slot] != kNoHeight || plan_.traits[slot].has(Trait::Fall) ? kNearWater
                                                                                 : std::string_view();
  }

  /// The spread of the ground's heights in a box, or the first obstacle there.
  [[nodiscard]] std::variant<int, std::string_view> reliefOf(const Box& box) const {
    IntRange heights{kHighestY, kLowestY};
    for (int z = box.z0; z <= box.z1; ++z) {
      Slot slot = 0;
      for (int x = box.x0; x <= box.x1; ++x) {
        slot = x == box.x0 || x % kTileSide == 0 ? plan_.layout().slot({x, z}) : slot + 1;
        if (const std::string_view obstacle = obstacleAt(slot); !obstacle.empty()) return obstacle;
        heights = {std::min<int>(heights.min, plan_.ground[slot]),
                   std::max<int>(heights.max, plan_.ground[slot])};
      }
    }
    return heights.max - heights.min;
  }

  /// The first obstacle on or beside a column that the placement writes to.
  [[nodiscard]] std::string_view obstacleTo(const Placement& placement) const {
    if (littleThings_.touch(placement.bounds.footprint().grown(kClearing))) return kKeptGround;
    if (reliefOf(placement.bounds.footprint().grown(1)).index() == 0) return {};
    for (const BlockWrite& write : placement.writes) {
      const auto relief = reliefOf(Box{}.joined(write.at.column()).grown(1));
      if (const auto* obstacle = std::get_if<std::string_view>(&relief)) return *obstacle;
    }
    return {};
  }

  [[nodiscard]] Outcome tryPiece(const Structure& piece, RuinFamily family, const std::vector<Column>& spots,
                                 Dice dice) const {
    const Turn turn = piece.turn.draw(dice);
    const Box local = turn(piece.source.bounds).footprint().grown(1);
    const auto above = [&](Column c) { return BlockPos{c.x, plan_.ground[c] + 1, c.z}; };
    RejectedRuin failure{piece.key};
    std::vector<std::pair<int, Column>> open;
    for (const Column c : spots) {
      const auto relief = reliefOf(Box::spanning(c + local.northWest(), c + local.southEast()));
      if (const int* spread = std::get_if<int>(&relief)) {
        open.emplace_back(*spread, c);
      } else if (failure.reason.empty()) {
        failure = {piece.key, above(c), std::get<std::string_view>(relief)};
      }
    }
    std::ranges::sort(open);
    for (const auto& [spread, c] : std::span(open).first(std::min<std::size_t>(open.size(), kEngineTries))) {
      Placement placement = planPlacement(piece, view_, {above(c), turn, dice, {}});
      failure = {piece.key, above(c),
                 placement.rejection ? nameOf(*placement.rejection) : obstacleTo(placement)};
      if (!failure.reason.empty()) continue;
      const AreaMask footprint(placement.footprint);
      return Placed{{piece.key, family, placement.origin, footprint.box(), footprint.columns(),
                     std::move(placement.writes)},
                    placement.bounds.footprint()};
    }
    return failure;
  }

  const Plan& plan_;
  const RuinSet& pieces_;
  const Config& config_;
  ColumnView view_;
  Claims littleThings_;
};

/// The land's own trees round a ruin go whole: a leaf belongs to the nearest trunk.
void fellTreesRound(const Box& box, const Land& land, Plan& plan) {
  const Box crowns = box.grown(kClearing + kCrownRadius);
  std::vector<Column> trunks;
  forEachColumn(crowns.grown(2), [&](Column c) {
    if (land.marks[c].has(Mark::Trunk)) trunks.push_back(c);
  });
  const auto belongsToFelled = [&](Column c) {
    const auto squaredDistance = [&](Column trunk) {
      return (trunk.x - c.x) * (trunk.x - c.x) + (trunk.z - c.z) * (trunk.z - c.z);
    };
    const auto nearest = std::ranges::min_element(trunks, {}, squaredDistance);
    return nearest != trunks.end() && box.grown(kClearing).contains(*nearest) &&
           plan.keep[*nearest] == Keep::Free;
  };
  forEachColumn(crowns, [&](Column c) {
    if (land.canopy[c] == 0) return;
    const Slot slot = plan.layout().slot(c);
    if (plan.keep[slot] != Keep::Free || plan.zone[slot] == Zone::None ||
        plan.traits[slot].has(Trait::Felled))
      return;
    if (box.grown(1).contains(c) || belongsToFelled(c)) plan.traits[slot].set(Trait::Felled);
  });
}
}  // namespace

Ruins placeRuins(const Land& land, Plan& plan, const RuinSet& pieces, const Config& config,
                 const Workers& workers) {
  Ruins ruins{pieces.blocks};
  if (config.ruinSpacing == 0 || std::ranges::all_of(pieces.families, &std::vector<Structure>::empty))
    return ruins;
  const int spacing = std::max(config.ruinSpacing, kLeastSpacing);
  std::vector<std::pair<Column, Dice>> points;
  for (const TilePos tile : plan.layout().tiles()) {
    scatter(tile.box(), Dice(config.seed, "ruins"), spacing, spacing * 2 / 3,
            [&](Column point, Dice dice) { points.emplace_back(point, dice); });
  }
  const Siting siting({land, plan}, pieces, config);
  std::vector<Outcome> outcomes(points.size());
  workers.parallelFor(points.size(), [&](std::size_t i) {
    outcomes[i] = siting.tryNear(points[i].first, spacing * 3 / 8, points[i].second);
  });

  Claims claims;
  for (Outcome& outcome : outcomes) {
    if (auto* rejected = std::get_if<RejectedRuin>(&outcome)) ruins.rejected.push_back(std::move(*rejected));
    Placed* placed = std::get_if<Placed>(&outcome);
    if (placed == nullptr) continue;
    if (claims.touch(placed->work.grown(kGapBetween))) {
      ruins.rejected.push_back({placed->ruin.piece, placed->ruin.at, kNearRuin});
      continue;
    }
    claims.add(placed->work);
    fellTreesRound(placed->work, land, plan);
    ruins.placed.push_back(std::move(placed->ruin));
  }
  std::erase_if(plan.trees, [&](const Tree& tree) {
    return claims.touch(Box{}.joined(tree.foot.column()).grown(tree.radius + 1));
  });
  return ruins;
}
}  // namespace seam
