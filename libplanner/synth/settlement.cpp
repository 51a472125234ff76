#include "libplanner/synth/settlement.h"

#include <map>

#include "libplanner/field/curves.h"
#include "libplanner/field/tiles.h"
#include "libplanner/seam/scatter.h"

namespace seam {
namespace {
constexpr int kPlotSpacing = 24;

class Settlers {
 public:
  explicit Settlers(Land& land) : land_(land) {}

  void settle(Column middle, Dice dice) {
    const bool field = dice.with("field").chance(0.25);
    const Column half{dice.with("width").between(3, 5),
                      dice.with("depth").between(field ? 4 : 3, field ? 5 : 4)};
    const Box plot = Box::spanning(middle - half, middle + half);
    if (!dice.with("built").chance(0.85) || !fits(plot)) return;
    if (field) {
      plough(plot, middle);
    } else {
      buildHouse(plot, middle, dice);
    }
    gates_[{floorDiv(middle.x, kPlotSpacing), floorDiv(middle.z, kPlotSpacing)}] = {middle.x, plot.z1 + 1};
  }

  void layPaths(Dice dice) {
    for (const auto& [plot, gate] : gates_) {
      for (const Column step : {Column{1, 0}, Column{0, 1}}) {
        const auto next = gates_.find(plot + step);
        if (next != gates_.end() && dice.at(plot).with(step.x).chance(0.8)) layPath(gate, next->second);
      }
    }
  }

 private:
  std::uint16_t block(const std::string& name) { return nameNumber(land_.blockNames, "minecraft:" + name); }

  [[nodiscard]] bool isOpen(Column c) const {
    return land_.keep[c] == Keep::Base && land_.water[c] == kNoHeight;
  }

  [[nodiscard]] bool fits(const Box& plot) const {
    constexpr int kSteepest = 4;
    bool open = isOpen(plot.northWest());
    if (open) forEachColumn(plot.grown(4), [&](Column c) { open = open && isOpen(c); });
    const int level = land_.ground[plot.northWest()];
    if (open)
      forEachColumn(plot, [&](Column c) { open = open && std::abs(land_.ground[c] - level) <= kSteepest; });
    return open;
  }

  void build(Column c, int y, std::uint16_t top) {
    land_.ground[c] = toHeight(y);
    land_.top[c] = top;
    land_.marks[c].set(Mark::Built);
  }

  void buildHouse(const Box& plot, Column middle, Dice dice) {
    constexpr std::array kRoofs{"oak_planks", "spruce_planks", "bricks", "dark_oak_planks"};
    const std::uint16_t roof = block(kRoofs[static_cast<std::size_t>(dice.with("roof").between(0, 3))]);
    const int ridge = land_.ground[middle] + 4 + std::min(plot.width(), plot.depth()) / 2;
    forEachColumn(plot, [&](Column c) {
      build(c, ridge - std::abs(plot.width() >= plot.depth() ? c.z - middle.z : c.x - middle.x), roof);
    });
  }

  void plough(const Box& plot, Column middle) {
    const int level = land_.ground[middle];
    const std::array rows{block("farmland"), block("hay_block")};
    forEachColumn(plot,
                  [&](Column c) { build(c, level, rows[static_cast<std::size_t>((c.x - plot.x0) & 1)]); });
  }

  void layPath(Column from, Column to) {
    const std::uint16_t path = block("dirt_path");
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.z - from.z));
    for (int step = 0; step <= steps; ++step) {
      const float along = real(step) / real(steps);
      const bool eastward = std::abs(to.x - from.x) == steps;
      const Column c{roundDown(mix(real(from.x), real(to.x), eastward ? along : ease(along)) + 0.5F),
                     roundDown(mix(real(from.z), real(to.z), eastward ? ease(along) : along) + 0.5F)};
      forEachColumn(Box::spanning(c, c + Column{1, 1}), [&](Column paved) {
        if (isOpen(paved) && !land_.marks[paved].has(Mark::Built)) land_.top[paved] = path;
      });
    }
  }

  Land& land_;
  std::map<Column, Column> gates_;  // by plot
};
}  // namespace

std::uint16_t nameNumber(std::vector<std::string>& names, const std::string& name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = names.insert(found, name);
  return static_cast<std::uint16_t>(found - names.begin());
}

void settleBase(Land& land, Dice dice) {
  Settlers settlers(land);
  for (const TilePos tile : land.layout().tiles()) {
    // One village in the middle, and hamlets further out.
    if (!tile.box().overlaps(around({0, 0}, 100)) && !dice.with("hamlet").at(tile.origin()).chance(0.15))
      continue;
    scatter(tile.box(), dice, kPlotSpacing, 14, [&](Column c, Dice own) { settlers.settle(c, own); });
  }
  settlers.layPaths(dice.with("paths"));
}
}  // namespace seam
