#include "libplanner/dress/surface.h"

#include <cstdlib>

namespace seam {
namespace {
/// A zigzag from 0 to period / 2 and back; the period is a power of two.
int zigzag(int value, int period) { return std::abs((value & (period - 1)) - period / 2); }
}  // namespace

SnowCover::SnowCover(const Land& land) : land_(land) {
  for (const std::string_view name : land.blockNames)
    tops_.push_back(name.ends_with(":snow_block") || name.ends_with(":powder_snow"));
  for (const std::string_view name : land.biomeNames)
    biomes_.push_back(name.contains("snowy") || name.contains("frozen") || name.ends_with(":grove"));
}

Surface SurfaceRule::floor(const Facts& column) const {
  constexpr int kShallows = 2;
  constexpr std::array kPatches{Surface::Sand,   Surface::Sand, Surface::Sand, Surface::Gravel,
                                Surface::Gravel, Surface::Clay, Surface::Clay, Surface::Moss};
  if (column.water - column.ground <= kShallows) return Surface::Sand;
  // Squares of 8 blocks, bent so that their borders follow no axis.
  const auto [x, z] = column.at;
  const Column patch{(x + zigzag(z + x / 2, 16)) >> 3, (z + zigzag(x - z / 2, 16)) >> 3};
  return kPatches[patches_.at(patch).bits() % kPatches.size()];
}

Surface SurfaceRule::operator()(const Landscape& after, const SnowCover& snow, Column at) const {
  const Land& land = after.land;
  const Height ground = after.ground(at);
  int drop = 0;
  for (const Column step : {Column{-1, 0}, Column{1, 0}, Column{0, -1}, Column{0, 1}}) {
    const Height beside = std::max(after.ground(at + step), after.water(at + step));
    if (beside != kNoHeight) drop = std::max(drop, ground - beside);
  }
  return (*this)({.at = at,
                  .zone = after.plan.zone[at],
                  .before = land.ground[at],
                  .ground = ground,
                  .water = after.water(at),
                  .drop = drop,
                  .snowy = snow[at],
                  .mantle = after.plan.mantle[at]});
}
}  // namespace seam
