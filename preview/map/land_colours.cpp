#include "preview/map/land_colours.h"

#include "preview/map/tint_field.h"

namespace seam {
namespace {
constexpr int kSpan = Patch<Height>::kSpan;
constexpr Rgb kLava = rgb(0xf2801f);
constexpr Rgb kSunlight = rgb(0xffd98a);

/// 0 to 255, with no pattern that the eye finds.
int grain(Column c) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(c.x) * 0x9e3779b1U + static_cast<std::uint32_t>(c.z) * 0x85ebca6bU;
  bits = (bits ^ bits >> 15) * 0xc2b2ae35U;
  return static_cast<int>(bits >> 24);
}
}  // namespace

class LandColours::TilePainter {
 public:
  TilePainter(const LandColours& colours, const TileColumns& columns)
      : colours_(colours),
        columns_(columns),
        land_(colours.land_),
        tile_(land_.layout().find(columns.at) * kTileArea),
        zones_(colours.plan_ ? colours.plan_->zone.tileAt(columns.at).data() : nullptr),
        tints_(columns.at,
               [&](Column c) { return land_.ground[c] == kNoHeight ? nullptr : &colours.tintsAt(c); }) {}

  [[nodiscard]] Rgb colourAt(int x, int z) const {
    const Height ground = columns_.ground.row(z)[x];
    const Height surface = columns_.surface.row(z)[x];
    const Height top = columns_.top.row(z)[x];
    if (top > surface) return leaves(x, z, top - ground);
    const Rgb floor = groundAt(x, z, ground, surface);
    return surface > ground ? water(x, z, floor, surface, surface - ground) : floor;
  }

 private:
  [[nodiscard]] Slot slotOf(int x, int z) const { return static_cast<Slot>(tile_ + z * kTileSide + x); }
  [[nodiscard]] Column columnOf(int x, int z) const { return columns_.at.origin() + Column{x, z}; }

  [[nodiscard]] int dropAt(int x, int z) const {
    const Height* at = columns_.surface.row(z) + x;
    return *at - std::min(std::min(at[-1], at[1]), std::min(at[-kSpan], at[kSpan]));
  }

  [[nodiscard]] Rgb colourOf(const Swatch& swatch, int x, int z) const {
    return swatch.tint == Tint::None ? swatch.colour : tints_.at(x, z, swatch.tint);
  }
  [[nodiscard]] Rgb colourOf(Surface surface) const {
    return colours_.surfaces_[static_cast<std::size_t>(surface)].colour;
  }

  [[nodiscard]] Rgb leaves(int x, int z, int height) const {
    const Rgb colour = lit(tints_.at(x, z, Tint::Foliage),
                           232 + std::min(height, 16) * 2 + (grain(columnOf(x, z)) >> 6) * 6);
    return land_.marks[slotOf(x, z)].has(Mark::Snowy) ? mix(colour, colourOf(Surface::Snow), 70) : colour;
  }

  [[nodiscard]] Rgb water(int x, int z, Rgb floor, Height level, int depth) const {
    const Slot slot = slotOf(x, z);
    const Rgb colour = underWater(floor, tints_.at(x, z, Tint::Water), depth);
    if (columns_.traits.row(z)[x].has(Trait::Plunge)) return mix(colour, kFoam, 90);
    return land_.marks[slot].has(Mark::Frozen) && land_.water[slot] == level ? mix(colour, kIce, 200)
                                                                             : colour;
  }

  [[nodiscard]] Rgb groundAt(int x, int z, Height ground, Height surface) const {
    const Slot slot = slotOf(x, z);
    const Zone zone = zones_ ? zones_[z * kTileSide + x] : Zone::None;
    if (zone == Zone::None) return dressed(x, z, ownGround(x, z, ground, surface), false);
    const Surface planned = colours_.rule_(
        {.at = columnOf(x, z),
         .zone = zone,
         .before = land_.ground[slot],
         .ground = ground,
         .water = surface > ground ? surface : kNoHeight,
         .drop = dropAt(x, z),
         .snowy = land_.marks[slot].has(Mark::Snowy) || colours_.blocks_[land_.top[slot]].snow});
    if (planned == Surface::Own) return dressed(x, z, ownGround(x, z, ground, surface), false);
    if (planned != Surface::Grass) return dressed(x, z, colourOf(planned), false);
    return dressed(x, z, land_.top[slot] == 0 ? upland(x, z, ground) : tints_.at(x, z, Tint::Grass), true);
  }

  /// Adds what the plan puts on the ground.
  [[nodiscard]] Rgb dressed(int x, int z, Rgb colour, bool grass) const {
    const Traits traits = columns_.traits.row(z)[x];
    if (traits.has(Trait::Fall)) return kFoam;
    if (traits.has(Trait::Belt) && (grass || colour.g > colour.r + 8)) {
      const Rgb foliage = tints_.at(x, z, Tint::Foliage);
      return grain(columnOf(x, z)) < 70 ? mix(colour, foliage, 150) : overgrown(colour, foliage);
    }
    return traits.has(Trait::Biome) && colours_.seamBiome_ ? mix(colour, kSunlight, 16) : colour;
  }

  [[nodiscard]] Rgb ownGround(int x, int z, Height ground, Height surface) const {
    const Slot slot = slotOf(x, z);
    const Marks marks = land_.marks[slot];
    if (marks.has(Mark::Lava) && land_.ground[slot] == ground) return kLava;
    if (marks.has(Mark::Snowy))
      return mix(colourOf(Surface::Snow), colourOf(Surface::Rock), dropAt(x, z) >= 3 ? 110 : 0);
    if (land_.top[slot] == 0) return guessedGround(x, z, ground, surface);
    return colourOf(colours_.blocks_[land_.top[slot]].swatch, x, z);
  }

  /// Grass that dries with height, for a survey that has only heights.
  [[nodiscard]] Rgb upland(int x, int z, Height ground) const {
    return mix(tints_.at(x, z, Tint::Grass), rgb(0xb9ae7a),
               std::clamp((ground - land_.seaSurface - 6) * 3, 0, 210));
  }

  [[nodiscard]] Rgb guessedGround(int x, int z, Height ground, Height surface) const {
    if (surface > ground) return colourOf(Surface::Sand);
    const int height = ground - land_.seaSurface;
    if (height >= 0 && height <= 1 && nearWater(x, z)) return colourOf(Surface::Sand);
    const Rgb soil =
        mix(upland(x, z, ground), colourOf(Surface::Snow), std::clamp((height - 100) * 12, 0, kOpaque));
    return mix(soil, colourOf(Surface::Rock), std::clamp((dropAt(x, z) - 1) * 70, 0, 230));
  }

  [[nodiscard]] bool nearWater(int x, int z) const {
    const auto wet = [&](int offset) {
      return columns_.surface.row(z)[x + offset] > columns_.ground.row(z)[x + offset];
    };
    return wet(-2) || wet(2) || wet(-2 * kSpan) || wet(2 * kSpan) || wet(-1) || wet(1) || wet(-kSpan) ||
           wet(kSpan);
  }

  const LandColours& colours_;
  const TileColumns& columns_;
  const Land& land_;
  std::size_t tile_;  // the first slot of the land's
  const Zone* zones_;
  TintField tints_;
};

LandColours::LandColours(const Land& land, const Plan* plan, const Config& config, bool seamBiome)
    : land_(land), plan_(plan), seamBiome_(plan && seamBiome), rule_(config) {
  for (const std::string& name : land.blockNames) blocks_.push_back({blockSwatch(name), isSnowBlock(name)});
  for (const std::string& name : land.biomeNames) biomes_.push_back(biomeTints(name));
  std::ranges::transform(kSurfaceBlocks, surfaces_.begin(), blockSwatch);
}

const Tints& LandColours::tintsAt(Column c) const {
  return seamBiome_ && plan_->traits[c].has(Trait::Biome) ? seam_ : biomes_[land_.biome[c]];
}

PerColumn<Rgb> LandColours::of(const TileColumns& columns) const {
  const TilePainter painter(*this, columns);
  PerColumn<Rgb> colours;
  for (int z = 0; z < kTileSide; ++z) {
    for (int x = 0; x < kTileSide; ++x) colours[z * kTileSide + x] = painter.colourAt(x, z);
  }
  return colours;
}
}  // namespace seam
