#include "preview/map/tile_columns.h"

#include <cstring>

#include "libplanner/field/tiles.h"
#include "libplanner/seam/band_tiles.h"
#include "libsurvey/vectorised.h"

namespace seam {
namespace {
constexpr int kHalo = Patch<Height>::kHalo;

/// Reads `preferred` where it has the tile, and `grid` elsewhere.
template <class T>
void gather(Patch<T>& patch, TilePos at, const Grid<T>& grid, const Grid<T>* preferred = nullptr) {
  const auto tile = [&](int dx, int dz) {
    const TilePos near{at.x + dx, at.z + dz};
    return (preferred && preferred->layout().has(near) ? *preferred : grid).tileAt(near).data();
  };
  for (int dz = -1; dz <= 1; ++dz) {
    const std::array<const T*, 3> tiles{tile(-1, dz), tile(0, dz), tile(1, dz)};
    for (int z = std::max(dz * kTileSide, -kHalo); z < std::min((dz + 1) * kTileSide, kTileSide + kHalo);
         ++z) {
      const int first = (z - dz * kTileSide) * kTileSide;
      std::memcpy(patch.row(z) - kHalo, tiles[0] + first + kTileSide - kHalo, kHalo * sizeof(T));
      std::memcpy(patch.row(z), tiles[1] + first, kTileSide * sizeof(T));
      std::memcpy(patch.row(z) + kTileSide, tiles[2] + first, kHalo * sizeof(T));
    }
  }
}

/// Spreads known heights over the holes: north and south, then west and east.
void fillHoles(Patch<Height>& patch) {
  const auto spread = [](Height& into, Height from) { into = into == kNoHeight ? from : into; };
  auto& values = patch.values;
  constexpr int kCount = kPatchSpan * kPatchSpan;
  for (int i = kPatchSpan; i < kCount; ++i) spread(values[i], values[i - kPatchSpan]);
  for (int z = kPatchSpan - 2; z >= 0; --z) {
    for (int x = 0; x < kPatchSpan; ++x) spread(values[z * kPatchSpan + x], values[(z + 1) * kPatchSpan + x]);
  }
  for (int step : {1, -1}) {
    for (int x = step > 0 ? 1 : kPatchSpan - 2; x >= 0 && x < kPatchSpan; x += step) {
      if (values[x] != kNoHeight) continue;
      for (int i = x; i < kCount; i += kPatchSpan) values[i] = values[i - step];
    }
  }
}

/// So that no border is drawn round the middle of a large base, which a survey does not read.
void extendBase(TileColumns& columns, const Land& land) {
  const Box box = columns.at.box();
  const auto keep = land.keep.tileAt(columns.at);
  const auto unread = [&](Column side) {
    return isUnreadBase(land, box.northWest() + Column{side.x * kTileSide, side.z * kTileSide});
  };
  if (std::ranges::none_of(kSides, unread) || std::ranges::count(keep, Keep::Base) != kTileArea) return;
  forEachColumn(box.grown(1), [&](Column c) {
    if (isUnreadBase(land, c)) columns.keep.row(c.z - box.z0)[c.x - box.x0] = Keep::Base;
  });
}

void addLeaves(TileColumns& columns, const Land& land, VectorTarget target) {
  Patch<std::uint8_t> canopy;
  gather(canopy, columns.at, land.canopy);
  gather(columns.top, columns.at, land.ground);
  vectorised(target, [&columns, &canopy] {
    for (std::size_t i = 0; i < canopy.values.size(); ++i) {
      const std::uint8_t rise = canopy.values[i];
      const Height surface = columns.surface.values[i];
      const auto leaves = static_cast<Height>(columns.top.values[i] + rise);
      const bool standing = !columns.traits.values[i].has(Trait::Felled);
      const bool shown = standing & (rise > 0) & (leaves > surface);
      columns.top.values[i] = shown ? leaves : surface;
    }
  });
}
}  // namespace

TileColumns::TileColumns(const Land& land, const Plan* plan, TilePos tile, bool withLeaves,
                         VectorTarget target)
    : at(tile) {
  gather(keep, at, land.keep, plan ? &plan->keep : nullptr);
  extendBase(*this, land);
  gather(ground, at, land.ground, plan ? &plan->ground : nullptr);
  gather(surface, at, land.water, plan ? &plan->water : nullptr);
  if (plan) {
    gather(traits, at, plan->traits);
  } else {
    traits.values.fill({});
  }
  Height lowest = kHighestY;
  for (std::size_t i = 0; i < ground.values.size(); ++i) {
    surface.values[i] = std::max(surface.values[i], ground.values[i]);
    lowest = std::min(lowest, ground.values[i]);
  }
  if (lowest == kNoHeight) {
    fillHoles(ground);
    fillHoles(surface);
  }
  if (withLeaves) {
    addLeaves(*this, land, target);
  } else {
    top = surface;
  }
}
}  // namespace seam
