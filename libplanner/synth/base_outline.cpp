#include "libplanner/synth/base_outline.h"

#include "libplanner/field/curves.h"
#include "libplanner/field/tiles.h"

namespace seam {
namespace {
constexpr int kDiagonalHalfWidth = 16;
}  // namespace

BaseOutline::BaseOutline(const SynthOptions& options, bool twins, Dice dice)
    : shape_(options.shape), dice_(dice), centres_{{0, 0}} {
  twins = twins && shape_ != BaseShape::Diagonal;
  const int usual = std::max(options.size - 2 * options.band, options.size / 4);
  const int side = options.baseSize > 0 ? options.baseSize : twins ? usual * 9 / 16 : usual;
  box_ = {-side / 2, -side / 2, (side - 1) / 2, (side - 1) / 2};
  const int apart = (side / 2 + 24) / ChunkPos::kSide * ChunkPos::kSide;
  if (twins)
    centres_ = {{-apart - ChunkPos::kSide, -apart / 32 * 16}, {apart + ChunkPos::kSide, apart / 32 * 16}};
}

/// Whole chunks in a ragged round with lobes, as the land that players have walked would be.
bool BaseOutline::hasChunk(Column fromCentre, Dice dice) const {
  const double x = fromCentre.x;
  const double z = fromCentre.z;
  const double distance = std::sqrt(x * x + z * z);
  if (distance < 12) return true;
  // Powers of (x + iz) / distance give waves round the outline with no trigonometry.
  double cosine = x / distance;
  double sine = z / distance;
  double lobes = 0;
  for (int wave = 2; wave <= 5; ++wave) {
    sine = (std::exchange(cosine, (cosine * x - sine * z) / distance) * z + sine * x) / distance;
    lobes += (cosine * (dice.with(wave).unit() - 0.5) + sine * (dice.with(-wave).unit() - 0.5)) / wave;
  }
  const double radius = (box_.width() - ChunkPos::kSide) / 2.0;  // to the middle of a chunk that fits
  return distance <= radius * std::min(0.95 + 0.5 * lobes, 1.0) - dice.at(fromCentre).between(0, 10);
}

bool BaseOutline::contains(Column c) const {
  return std::ranges::any_of(centres_, [&](Column centre) {
    const Column own = c - centre;
    if (shape_ == BaseShape::Chunks)
      return hasChunk(ChunkPos::of(own).origin() + Column{8, 8}, dice_.at(centre));
    return box_.contains(own) && (shape_ == BaseShape::Square || std::abs(c.x - c.z) <= kDiagonalHalfWidth);
  });
}

SharedLayout BaseOutline::tilesWithin(const TileLayout& layout) const {
  std::vector<TilePos> tiles;
  for (const TilePos tile : layout.tiles()) {
    const auto touches = [&](Column centre) {
      return tile.box().overlaps(
          Box::spanning(box_.northWest() + centre, box_.southEast() + centre).grown(ChunkPos::kSide));
    };
    if (std::ranges::any_of(centres_, touches) &&
        (shape_ != BaseShape::Diagonal || std::abs(tile.x - tile.z) <= 1))
      tiles.push_back(tile);
  }
  return TileLayout::of(std::move(tiles));
}

SharedLayout BaseOutline::landWithin(const Box& bounds, int band) const {
  if (shape_ != BaseShape::Diagonal) return TileLayout::covering(bounds);
  std::vector<TilePos> tiles;
  for (int along = box_.x0; along <= box_.x1 + kDiagonalHalfWidth; along += kDiagonalHalfWidth) {
    forEachSquare<TilePos>(around({along, along}, band + kDiagonalHalfWidth).clippedTo(bounds),
                           [&](TilePos tile) { tiles.push_back(tile); });
  }
  return TileLayout::of(std::move(tiles));
}
}  // namespace seam
