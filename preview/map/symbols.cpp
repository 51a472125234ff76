#include "preview/map/symbols.h"

#include "libplanner/noise/dice.h"
#include "preview/map/land_colours.h"

namespace seam {
namespace {
float crownRadius(const Viewport& viewport, const Tree& tree) {
  return static_cast<float>((tree.radius + 0.45) * viewport.scale);
}

/// A dome lit from the north-west.
void drawDome(const Canvas& canvas, Point centre, float radius, Rgb colour) {
  const float perPixel = 1 / radius;
  canvas.forEachPixelNear(centre, centre, radius + 0.5F, [&](Rgb& pixel, Point at) {
    const Point off{(at.x - centre.x) * perPixel, (at.y - centre.y) * perPixel};
    const float squared = off.x * off.x + off.y * off.y;
    const int opacity = coverage((1 - squared) * radius / 2);
    const int light = static_cast<int>(274 - 44 * off.x - 38 * off.y - 46 * squared) & ~7;
    if (opacity > 0) pixel = mix(pixel, lit(colour, std::max(light, 16)), opacity);
  });
}
}  // namespace

Rgb crownColour(const Tree& tree, const Tints& biome) {
  // By kind: what its leaves lean to, and how far.
  constexpr std::array<std::pair<Rgb, int>, 5> kLeanings{
      {{rgb(0x2c7a2c), 110}, {rgb(0x7fb03a), 110}, {rgb(0xeeb0c4), 236}, {rgb(0x55752c), 220}, {Rgb{}, 0}}};
  const auto [leaning, share] = kLeanings[static_cast<std::size_t>(tree.kind)];
  return lit(mix(biome[Tint::Foliage], leaning, share), Dice(0, "crown").at(tree.foot).between(232, 284));
}

void drawTreeShadow(const Canvas& canvas, const Viewport& viewport, const Tree& tree) {
  const Point foot = viewport.centreOf(tree.foot.column());
  const auto reach = static_cast<float>((0.5 + std::min(tree.height, 10) * 0.3) * viewport.scale);
  canvas.disc({foot.x + reach, foot.y + 0.85F * reach}, crownRadius(viewport, tree), rgb(0x0c2230), 84,
              std::max(1.0F, static_cast<float>(1.5 * viewport.scale)));
}

void drawCrown(const Canvas& canvas, const Viewport& viewport, const Tree& tree, Rgb colour) {
  const Point centre = viewport.centreOf(tree.foot.column());
  const float radius = crownRadius(viewport, tree);
  if (radius < 4.5F) return drawDome(canvas, centre, radius, colour);
  // With room for it, a crown is a ring of boughs round a higher one.
  constexpr std::array<Point, 6> kBoughs{
      {{0.5F, 0.87F}, {1, 0}, {-0.5F, 0.87F}, {0.5F, -0.87F}, {-1, 0}, {-0.5F, -0.87F}}};
  const Dice dice = Dice(0, "boughs").at(tree.foot);
  for (int i = 0; const Point way : kBoughs) {
    const Dice bough = dice.with(i++);
    const float out = radius * static_cast<float>(0.42 + 0.14 * bough.unit());
    const float turn = radius * static_cast<float>(0.3 * bough.with(1).unit() - 0.15);
    drawDome(canvas, {centre.x + way.x * out - way.y * turn, centre.y + way.y * out + way.x * turn},
             radius * 0.52F, lit(colour, static_cast<int>(246 - 22 * way.x - 20 * way.y)));
  }
  drawDome(canvas, {centre.x - radius * 0.08F, centre.y - radius * 0.08F}, radius * 0.56F, lit(colour, 272));
}

void drawSpray(const Canvas& canvas, const Viewport& viewport, const Fall& fall) {
  const auto radius = static_cast<float>(std::clamp(1.5 + fall.width * 0.3, 2.5, 4.0) * viewport.scale);
  canvas.disc(viewport.centreOf(fall.top.column()), radius, kFoam, 150, std::max(1.0F, 1.6F * radius));
  canvas.disc(viewport.centreOf(fall.top.column()), radius / 2, kFoam, kOpaque, std::max(1.0F, radius / 2));
}
}  // namespace seam
