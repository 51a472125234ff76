// A row of colours goes through one short loop after another. They choose without branching, so they
// vectorise.
#include "preview/map/land_colours.h"

#include <cstring>

#include "libsurvey/vectorised.h"
#include "preview/map/tint_field.h"

namespace seam {
namespace {
using Row = TintField::Row;
constexpr Packed kLava = 0xf2801f;
constexpr Packed kIce = 0xc3dcef;
constexpr Packed kSunlight = 0xffd98a;
constexpr Packed kDryGrass = 0xb9ae7a;

// Flags above a colour.
constexpr Packed kGrass = 1U << 24;
constexpr Packed kFoliage = 1U << 25;
constexpr Packed kUnknown = 1U << 26;  // the survey has no top block here
constexpr Packed kPlanned = 1U << 27;

Packed entryFor(std::string_view block) {
  if (block.empty()) return kGrass | kUnknown;
  const Swatch swatch = blockSwatch(block);
  if (swatch.tint == Tint::Grass || swatch.tint == Tint::Foliage)
    return swatch.tint == Tint::Grass ? kGrass : kFoliage;
  return packed(swatch.in(biomeTints("")));
}

/// 0 to 255, with no pattern that the eye finds.
int grain(int x, int z) {
  const std::uint32_t bits =
      static_cast<std::uint32_t>(x) * 0x9e3779b1U + static_cast<std::uint32_t>(z) * 0x85ebca6bU;
  return static_cast<int>((bits ^ bits >> 15) * 0xc2b2ae35U >> 24);
}

// Unlike std::min and std::clamp, these take no references, which can keep a loop from vectorising.
int least(int a, int b) { return a < b ? a : b; }
int between(int value, int low, int high) { return value < low ? low : value > high ? high : value; }
}  // namespace

class LandColours::TilePainter {
 public:
  TilePainter(const LandColours& colours, const TileColumns& columns)
      : colours_(colours), columns_(columns), origin_(columns.at.origin()), tints_([&](int x, int z) {
          const bool generated = columns.keep.row(z)[x] != Keep::NotGenerated;
          return generated ? &colours.tintsAt(origin_ + Column{x, z}, columns.traits.row(z)[x]) : nullptr;
        }) {}

  Row paint(int z) {
    load(z);
    Row row = ownBlocks();
    if (colours_.plan_) addSurfaces(row, z);
    if (anyOf(row, kUnknown)) guessGround(row, z);
    addTints(row);
    if (colours_.plan_) addDressing(row, z);
    addWater(row);
    addLeaves(row, z);
    return row;
  }

 private:
  using Numbers = std::array<int, kTileSide>;

  template <class T>
  static bool anyOf(const std::array<T, kTileSide>& row, T bits) {
    T all = 0;
    for (const T entry : row) all |= entry;
    return (all & bits) != 0;
  }
  template <class Flag>
  static bool has(int bits, Flag flag) {
    return (bits & static_cast<int>(flag)) != 0;
  }
  [[nodiscard]] Packed colourOf(Surface surface) const {
    return colours_.surfaces_[static_cast<std::size_t>(surface)] & 0xffffff;
  }

  /// Widens the row's facts to the width of a colour.
  void load(int z) {
    const Land& land = colours_.land_;
    first_ = land.layout().slot(origin_ + Column{0, z});
    const Height* ground = columns_.ground.row(z);
    const Height* surface = columns_.surface.row(z);
    const Height* top = columns_.top.row(z);
    const Height* groundBefore = &land.ground[first_];
    const Height* waterBefore = &land.water[first_];
    for (int x = 0; x < kTileSide; ++x) {
      const Height* at = surface + x;
      depth_[x] = surface[x] - ground[x];
      leaves_[x] = top[x] - surface[x];
      drop_[x] = *at - least(least(at[-1], at[1]), least(at[-kPatchSpan], at[kPatchSpan]));
    }
    std::array<std::uint8_t, kTileSide> marks;
    std::array<std::uint8_t, kTileSide> traits;
    std::memcpy(marks.data(), &land.marks[first_], kTileSide);
    std::memcpy(traits.data(), columns_.traits.row(z), kTileSide);
    mantle_.fill(Mantle::Own);
    if (colours_.plan_)
      std::copy_n(&colours_.plan_->mantle[origin_ + Column{0, z}], kTileSide, mantle_.begin());
    for (int x = 0; x < kTileSide; ++x) {
      // Lava and ice go with the ground and the water that they lay on.
      const int gone =
          (groundBefore[x] != ground[x]) * static_cast<int>(Mark::Lava) |
          ((waterBefore[x] != surface[x]) | (mantle_[x] == Mantle::Turf)) * static_cast<int>(Mark::Frozen);
      marks_[x] = marks[x] & ~gone;
      traits_[x] = traits[x];
    }
    grass_ = tints_.row(z, Tint::Grass);
    foliage_ = tints_.row(z, Tint::Foliage);
    water_ = tints_.row(z, Tint::Water);
  }

  [[nodiscard]] Row ownBlocks() const {
    const std::uint16_t* blocks = &colours_.land_.top[first_];
    const Packed snow = colourOf(Surface::Snow);
    const Packed steepSnow = mix(snow, colourOf(Surface::Rock), 110);
    Row row;
    for (int x = 0; x < kTileSide; ++x) row[x] = colours_.blocks_[blocks[x]];
    for (int x = 0; x < kTileSide; ++x) {
      const Packed snowed = drop_[x] >= SurfaceRule::kRockDrop ? steepSnow : snow;
      const Packed covered = has(marks_[x], Mark::Snowy) ? snowed : row[x];
      row[x] = has(marks_[x], Mark::Lava) ? kLava : covered;
    }
    return row;
  }

  void addSurfaces(Row& row, int z) const {
    const Plan& plan = *colours_.plan_;
    if (!plan.layout().has(columns_.at)) return;
    const Zone* zones = &plan.zone[origin_ + Column{0, z}];
    const Height* before = &colours_.land_.ground[first_];
    const Height* ground = columns_.ground.row(z);
    for (int x = 0; x < kTileSide; ++x) {
      if (zones[x] == Zone::None) continue;
      const Surface planned = colours_.rule_({.at = origin_ + Column{x, z},
                                              .zone = zones[x],
                                              .before = before[x],
                                              .ground = ground[x],
                                              .water = depth_[x] > 0 ? columns_.surface.row(z)[x] : kNoHeight,
                                              .drop = drop_[x],
                                              .snowy = colours_.snow_[first_ + static_cast<Slot>(x)],
                                              .mantle = mantle_[x]});
      if (planned == Surface::Own) continue;
      row[x] = colours_.surfaces_[static_cast<std::size_t>(planned)] | kPlanned |
               (planned == Surface::Grass ? row[x] & kUnknown : 0);
    }
  }

  /// For a survey that has only heights: beaches, grass that dries with height, snow, and rock where it is
  /// steep.
  void guessGround(Row& row, int z) const {
    const Height* ground = columns_.ground.row(z);
    const Height* surface = columns_.surface.row(z);
    const int sea = colours_.land_.seaSurface;
    const Packed sand = colourOf(Surface::Sand);
    const Packed snow = colourOf(Surface::Snow);
    const Packed rock = colourOf(Surface::Rock);
    for (int x = 0; x < kTileSide; ++x) {
      const auto wet = [&](int step) {
        return (surface[x - step] > ground[x - step]) | (surface[x + step] > ground[x + step]);
      };
      const int height = ground[x] - sea;
      const int beach = (depth_[x] > 0) | ((height >= 0) & (height <= 1) &
                                           (wet(1) | wet(2) | wet(kPatchSpan) | wet(2 * kPatchSpan)));
      const Packed upland = mix(grass_[x], kDryGrass, between((height - 6) * 3, 0, 210));
      const Packed wild = mix(mix(upland, snow, between((height - 100) * 12, 0, kOpaque)), rock,
                              between((drop_[x] - 1) * 70, 0, 230));
      const Packed own = beach ? sand : wild;
      const Packed guess = (row[x] & kPlanned) != 0 ? upland : own;
      row[x] = (row[x] & kUnknown) != 0 ? guess : row[x];
    }
  }

  void addTints(Row& row) const {
    for (int x = 0; x < kTileSide; ++x) {
      const Packed grass = grass_[x];
      const Packed foliage = foliage_[x];
      const Packed plain = (row[x] & kFoliage) != 0 ? foliage : row[x] & 0xffffff;
      row[x] = (row[x] & kGrass) != 0 ? grass : plain;
    }
  }

  void addDressing(Row& row, int z) const {
    if (!anyOf(traits_, ~0)) return;
    const int sunlight = colours_.seamBiome_ ? 16 : 0;
    for (int x = 0; x < kTileSide; ++x) {
      const bool green = (row[x] >> 8 & 255) > (row[x] >> 16);
      const bool belt = has(traits_[x], Trait::Belt) & green & ((row[x] & 255) < 160);
      const int plants = grain(origin_.x + x, origin_.z + z) < 70 ? kBeltShare + 46 : kBeltShare;
      const Packed foliage = foliage_[x];
      const int warmth = has(traits_[x], Trait::Biome) ? sunlight : 0;
      const Packed dressed = mix(row[x], belt ? foliage : kSunlight, belt ? plants : warmth);
      row[x] = has(traits_[x], Trait::Fall) ? packed(kFoam) : dressed;
    }
  }

  void addWater(Row& row) const {
    if (!anyOf(depth_, ~0)) return;
    for (int x = 0; x < kTileSide; ++x) {
      const bool foam = has(traits_[x], Trait::Plunge);
      const int ice = has(marks_[x], Mark::Frozen) ? 200 : 0;
      const Packed wet =
          mix(underWater(row[x], water_[x], depth_[x]), foam ? packed(kFoam) : kIce, foam ? 90 : ice);
      row[x] = depth_[x] > 0 ? wet : row[x];
    }
  }

  void addLeaves(Row& row, int z) const {
    if (!anyOf(leaves_, ~0)) return;
    const Packed snow = colourOf(Surface::Snow);
    for (int x = 0; x < kTileSide; ++x) {
      const int light =
          232 + (between(leaves_[x], 0, 16) >> 2) * 8 + (grain(origin_.x + x, origin_.z + z) >> 7) * 16;
      const Packed leaves = mix(lit(foliage_[x], light), snow, has(marks_[x], Mark::Snowy) ? 70 : 0);
      row[x] = leaves_[x] > 0 ? leaves : row[x];
    }
  }

  const LandColours& colours_;
  const TileColumns& columns_;
  Column origin_;
  TintField tints_;

  // Of the row in hand.
  Slot first_ = 0;  // in the land
  Numbers depth_, leaves_, drop_, marks_, traits_;
  std::array<Mantle, kTileSide> mantle_;
  Row grass_, foliage_, water_;
};

LandColours::LandColours(const Land& land, const Plan* plan, const Config& config, bool seamBiome)
    : land_(land), plan_(plan), seamBiome_(plan && seamBiome), rule_(config) {
  for (const std::string& name : land.blockNames) blocks_.push_back(entryFor(name));
  for (const std::string& name : land.biomeNames) biomes_.push_back(biomeTints(name));
  std::ranges::transform(kSurfaceBlocks, surfaces_.begin(), entryFor);
  if (seamBiome_ && plan->mix)
    std::ranges::transform(plan->mix->cells, std::back_inserter(mixed_), forestTints);
}

PerColumn<Packed> LandColours::of(const TileColumns& columns, VectorTarget target) const {
  PerColumn<Packed> colours;
  vectorised(target, [&] {
    TilePainter painter(*this, columns);
    for (int z = 0; z < kTileSide; ++z) std::ranges::copy(painter.paint(z), &colours[z * kTileSide]);
  });
  return colours;
}
}  // namespace seam
