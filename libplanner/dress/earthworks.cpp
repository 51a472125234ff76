#include "libplanner/dress/passes.h"
#include "libplanner/dress/patches.h"
#include "libplanner/dress/surface.h"

namespace seam::dress {
namespace {
constexpr int kSubsoil = 2;

/// The lowest of the four neighbours' surfaces, or the column's own ground.
int lowestBeside(const Worksite& site, Column c, const PlannedColumn& column) {
  int lowest = column.ground;
  for (const Column side : kSides) {
    const int surface = site.column(c + side).surface();
    if (surface != kNoHeight) lowest = std::min(lowest, surface);
  }
  return lowest;
}

/// The top block, and the two under it; None leaves what is firm as it is.
using Topsoil = std::array<BlockId, kSubsoil + 1>;

class ColumnWork {
 public:
  ColumnWork(Worksite& site, Plot& plot, Column c)
      : site_(site), plot_(plot), kit_(*plot.kit), c_(c), column_(plot[c]) {}

  /// A column that holds a filled container stays as it is, with the container at hand.
  [[nodiscard]] bool holdsItems() const {
    const int highest = std::max({column_.groundBefore + 1, column_.waterBefore + 0, column_.surface()});
    for (int y = std::min(column_.ground, column_.groundBefore); y <= highest; ++y) {
      if (habitsAt(y).has(Habit::Guarded) && site_.view.holdsItems(at(c_, y))) return true;
    }
    return false;
  }

  /// For a column whose heights stay.
  void resurface(Surface surface) {
    const BlockId top = topsoil(surface).front();
    const Habits old = habitsAt(column_.ground);
    const bool same = site_.blocks.plain(top) == site_.blocks.plain(site_.at(plot_, at(c_, column_.ground)));
    const Habits above = habitsAt(column_.ground + 1);
    const bool thaws = column_.mantle == Mantle::Turf && above.has(Habit::Snow);
    if (thaws) put(column_.ground + 1, BlockId::Air);
    if ((thaws || !same) && old.has(Habit::Firm) && !above.has(Habit::Timber)) put(column_.ground, top);
  }

  void thawIce() {
    if (habitsAt(column_.water).has(Habit::Ice)) put(column_.water, site_.water);
  }

  template <class RockAt>
  void reshape(Surface surface, RockAt rockAt) {
    const Topsoil soil = surface == Surface::Own ? ownTopsoil() : topsoil(surface);
    const int ground = column_.ground;
    const int bottom = footing();
    clearAbove();
    for (int y = bottom; y < ground - kSubsoil; ++y) put(y, rockAt(y));
    for (int y = ground - kSubsoil; y <= ground; ++y) {
      const BlockId block = soil[static_cast<std::size_t>(ground - y)];
      if (block != BlockId::None) {
        put(y, block);
      } else if (y >= bottom || !habitsAt(y).has(Habit::Firm)) {
        put(y, rockAt(y));
      }
    }
    if (surface == Surface::Own) reseatPlant();
  }

 private:
  [[nodiscard]] Habits habitsAt(int y) const { return site_.habits(site_.at(plot_, at(c_, y))); }
  [[nodiscard]] BlockId was(int y) const { return site_.section(plot_, y).before[withinSection(at(c_, y))]; }
  void put(int y, BlockId block) { site_.overwrite(plot_, at(c_, y), block); }

  /// Where a fill starts: at the old top block, or lower if that was a little thing and has been cleared.
  [[nodiscard]] int footing() const {
    constexpr int kDeepest = 48;
    int y = column_.groundBefore;
    while (y > column_.groundBefore - kDeepest && !habitsAt(y).has(Habit::Firm)) --y;
    return y == column_.groundBefore && column_.ground <= y ? y + 1 : y;
  }

  [[nodiscard]] Topsoil topsoil(Surface surface) const {
    constexpr std::array kRoles{Role::Grass, Role::Grass,  Role::Snow, Role::Rock,
                                Role::Sand,  Role::Gravel, Role::Clay, Role::Moss};
    if (surface == Surface::Rock) return {kit_.rockAt(column_.ground), BlockId::None, BlockId::None};
    const BlockId below =
        surface == Surface::Grass || surface == Surface::Snow ? kit_[Role::Dirt] : BlockId::None;
    return {kit_[kRoles[static_cast<std::size_t>(surface)]], below, below};
  }

  /// The land's own top three blocks, moved up or down.
  [[nodiscard]] Topsoil ownTopsoil() const {
    Topsoil soil;
    for (std::size_t depth = 0; depth < soil.size(); ++depth) {
      const BlockId block = was(column_.groundBefore - static_cast<int>(depth));
      const Habits habits = site_.habits(block);
      const bool natural =
          habits.has(Habit::Firm) && !habits.hasAny(Habit::Built, Habit::Guarded, Habit::Timber);
      soil[depth] = natural && !site_.blocks.name(block).ends_with("_ore") ? block : BlockId::None;
    }
    BlockId& top = soil.front();
    if (top == BlockId::None) return {kit_.rockAt(column_.ground), soil[1], soil[2]};
    const BlockId plain = site_.blocks.plain(top);
    if (column_.wet() && plain == site_.blocks.plain(kit_[Role::Grass])) top = kit_[Role::Dirt];
    if (!column_.wet() && top == kit_[Role::Dirt]) top = kit_[Role::Grass];
    return soil;
  }

  /// Water up to the planned level, and air from there to the old surface. A spared tree stays, and its
  /// trunk grows down to the new ground.
  void clearAbove() {
    const int old = column_.groundBefore;
    int highest = std::max({old, column_.waterBefore + 0, column_.surface()});
    while (habitsAt(highest + 1).has(Habit::Lava)) ++highest;
    const BlockId trunk = habitsAt(old + 1).has(Habit::Timber) ? was(old + 1) : BlockId::None;
    const bool stilts = trunk != BlockId::None && !site_.habits(trunk).has(Habit::Guarded);
    for (int y = column_.ground + 1; y <= highest; ++y) {
      const bool flooded = y <= column_.water;
      if (y <= old) {
        put(y, stilts ? trunk : flooded ? site_.water : BlockId::Air);
        continue;
      }
      const Habits habits = habitsAt(y);
      // Ice that lay on the floor would be ground.
      const bool floe =
          habits.has(Habit::Ice) && y == column_.water && y == column_.waterBefore && y > column_.ground + 1;
      if (floe || habits.has(Habit::Timber) || (!flooded && habits.hasAny(Habit::Leaves, Habit::Air)))
        continue;
      put(y, flooded ? site_.water : BlockId::Air);
    }
  }

  /// Moves what grew or lay on the old ground to the new.
  void reseatPlant() {
    constexpr int kTallest = 3;
    const int from = column_.groundBefore + 1;
    const int to = column_.ground + 1;
    const bool sameTop = site_.at(plot_, at(c_, to - 1)) == was(from - 1);
    const Habits plant = site_.habits(was(from));
    const bool fits = sameTop && plant.has(Habit::Stands) && !plant.hasAny(Habit::Built, Habit::Guarded) &&
                      plant.has(Habit::Water) == column_.wet() &&
                      !site_.blocks.name(was(from)).ends_with("cane");
    int height = 0;
    while (fits && height <= kTallest && site_.habits(was(from + height)).has(Habit::Stands)) ++height;
    bool room = height > 0 && height <= kTallest && (!column_.wet() || to + height <= column_.water);
    for (int i = 0; i < height; ++i) room = room && !habitsAt(to + i).hasAny(Habit::Firm, Habit::Leaves);
    for (int i = 0; room && i < height; ++i) put(to + i, was(from + i));
    if (room || column_.wet() || !column_.snowy || !habitsAt(to).has(Habit::Air)) return;
    if (!habitsAt(to - 1).has(Habit::Soil) || !site_.overwrite(plot_, at(c_, to), kit_[Role::SnowLayer]))
      return;
    put(to - 1, withProperty(site_.blocks, site_.at(plot_, at(c_, to - 1)), "snowy", "true"));
  }

  Worksite& site_;
  Plot& plot_;
  const Kit& kit_;
  Column c_;
  const PlannedColumn& column_;
};
}  // namespace

void moveEarth(Worksite& site, TilePos tile) {
  constexpr int kMossWidth = 11;
  constexpr int kMossHeight = 6;
  const SurfaceRule rule(site.config);
  const Dice moss = site.dice("mossy rock");
  std::optional<Patches> patches;
  site.forEachSeamColumn(tile, [&](Plot& plot, Column c, const PlannedColumn& column) {
    if (column.wet() && column.mantle == Mantle::Turf) ColumnWork(site, plot, c).thawIce();
    if (!column.reshaped() && ((column.zone == Zone::Outer && column.mantle == Mantle::Own) || column.wet()))
      return;
    const Surface surface =
        rule({c, column.zone, column.groundBefore, column.ground, column.water,
              column.ground - lowestBeside(site, c, column), column.snowy, column.mantle});
    ColumnWork work(site, plot, c);
    if (work.holdsItems()) return;
    if (!column.reshaped()) return surface == Surface::Own ? void() : work.resurface(surface);
    if (!patches) patches.emplace(site, tile);
    const Dice patch = patches->at(c, kMossWidth, moss);
    const int lift = patch.between(0, kMossHeight - 1) - kLowestY;
    work.reshape(surface, [&](int y) {
      const bool mossy = patch.with((y + lift) / kMossHeight).chance(site.config.mossyRock);
      return mossy ? (*plot.kit)[Role::MossyRock] : plot.kit->rockAt(y);
    });
  });
}

void bareFaces(Worksite& site, TilePos tile) {
  if (SurfaceRule(site.config).keepsOwnColours()) return;
  site.forEachSeamColumn(tile, [&](Plot& plot, Column c, const PlannedColumn& column) {
    const int foot = lowestBeside(site, c, column);
    const bool tall = column.ground - foot >= site.config.bareFaceHeight;
    if (column.ground - foot < 2) return;
    const bool rocky = site.at(plot, at(c, column.ground)) == plot.kit->rockAt(column.ground);
    const auto cutBeside = [&](Column side) { return site.column(c + side).reshaped(); };
    const bool worked =
        column.reshaped() || column.zone != Zone::Outer || std::ranges::any_of(kSides, cutBeside);
    if (!worked || (!tall && !rocky)) return;
    for (BlockPos p = at(c, foot + 1); p.y < column.ground; ++p.y) {
      const BlockId id = site.at(plot, p);
      const Habits block = site.habits(id);
      const bool natural =
          !block.hasAny(Habit::Timber, Habit::Ice, Habit::Built) || id == (*plot.kit)[Role::MossyRock];
      if (tall ? block.has(Habit::Firm) && natural : block.hasAny(Habit::Soil, Habit::Loose))
        site.overwrite(plot, p, plot.kit->rockAt(p.y));
    }
  });
}
}  // namespace seam::dress
