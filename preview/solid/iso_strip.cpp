#include "preview/solid/iso_strip.h"

#include "libplanner/noise/dice.h"

namespace seam {
namespace {
using Matter = BlockLook::Matter;
constexpr Dice kGrain(0, "grain");
constexpr Rgb kEarth = rgb(0x8c6b4a);
constexpr Rgb kSpray = rgb(0xeefcff);
constexpr int kClearDepth = 14;  // blocks of water past which nothing shows
}  // namespace

void IsoStrip::paint(int strip) {
  std::ranges::fill(triangles_, Triangle{});
  horizon_ = extent_.rows;
  const Box& box = extent_.box;
  // The cubes whose left halves lie in the strip alternate with those whose right halves do.
  for (int z = std::min(box.z1, box.x1 - strip); z >= std::max(box.z0, box.x0 - strip - 1); --z) {
    for (const int ahead : {1, 0}) {
      const Column c{z + strip + ahead, z};
      const int top = voxels_.top(c);
      if (top >= extent_.floor) paintColumn(c, top, ahead == 1 ? Face::Left : Face::Right);
    }
  }
  for (Triangle& triangle : triangles_) {
    if (triangle.state != State::Wet) continue;
    triangle.colour = lit(underWater(theme::kPaper, triangle.colour, kClearDepth), triangle.waterLight);
  }
}

void IsoStrip::paintColumn(Column c, int top, Face side) {
  const auto rowOf = [&](int y) { return c.x + c.z - 2 * y - extent_.firstRow; };
  horizon_ = std::min(horizon_, rowOf(extent_.floor) + 3);
  for (int y = top; y >= extent_.floor && rowOf(y) < horizon_; --y) {
    const BlockPos cube{c.x, y, c.z};
    const BlockLook* look = voxels_.at(cube);
    for (int i = 0; look && i < 3; ++i) {
      Triangle& triangle = triangles_[rowOf(y) + i];
      if (triangle.state != State::Done) meet(triangle, cube, *look, i == 0 ? Face::Top : side);
    }
  }
  while (horizon_ > 0 && triangles_[horizon_ - 1].state == State::Done) --horizon_;
}

void IsoStrip::meet(Triangle& triangle, BlockPos cube, const BlockLook& look, Face face) {
  const bool water = look.matter == Matter::Water;
  if (triangle.state == State::Wet) {
    const int depth = std::max(1, (triangle.waterY - cube.y + voxels_.perBlock() - 1) / voxels_.perBlock());
    if (water && depth < kClearDepth) return;
    const Rgb floor =
        water ? triangle.colour : lit(colourOf(cube, look, face), face == Face::Top ? 256 : 220);
    triangle = {lit(underWater(floor, triangle.colour, depth), triangle.waterLight), State::Done};
  } else if (water) {
    triangle = {colourOf(cube, look, face), State::Wet, cube.y, (lightOn(cube, face) + 268) / 2};
  } else {
    const int light = lightOn(cube, face);
    const bool bright = look.matter == Matter::Glowing || look.matter == Matter::FallingWater;
    triangle = {lit(colourOf(cube, look, face), bright ? (light + 3 * 270) / 4 : light), State::Done};
  }
}

Rgb IsoStrip::colourOf(BlockPos cube, const BlockLook& look, Face face) {
  const BlockPos block = voxels_.blockOf(cube);
  Rgb colour = tints_.at(block, look.swatch);
  if (look.matter == Matter::Water) return colour;
  if (look.matter == Matter::FallingWater)
    return mix(colour, kSpray, kGrain.at(cube.column()).between(120, 235));
  const bool detailed = voxels_.perBlock() > 1;
  if (look.turf && face != Face::Top)
    colour = mix(colour, kEarth, !detailed ? 48 : (cube.y & 3) < 2 ? 200 : 0);
  const int spread = look.matter == Matter::Leaves ? 14 : 4;
  const int byBlock = kGrain.at(block).between(-1, 1) * spread;
  return lit(colour, 256 + byBlock + (detailed ? kGrain.at(cube).between(-1, 1) * spread : 0));
}

int IsoStrip::lightOn(BlockPos cube, Face face) const {
  if (face == Face::Right) return voxels_.blocksLight(cube + BlockPos{1, -1, 0}) ? 158 : 168;
  if (face == Face::Left) return shaded(cube + BlockPos{0, 0, 1}) ? 176 : 226;
  const BlockPos air = cube + BlockPos{0, 1, 0};
  const int walls =
      voxels_.blocksLight(air + BlockPos{-1, 0, 0}) + voxels_.blocksLight(air + BlockPos{0, 0, -1});
  return (shaded(air) ? 198 : 274) - 12 * walls;
}

/// The sun stands over the viewer's left shoulder.
bool IsoStrip::shaded(BlockPos air) const {
  constexpr int kLongestShadow = 14;  // blocks
  for (int step = 1; step <= kLongestShadow * voxels_.perBlock(); step += 1 + step / 6) {
    if (voxels_.blocksLight(air + BlockPos{-(step + 1) / 2, step, step})) return true;
  }
  return false;
}
}  // namespace seam
