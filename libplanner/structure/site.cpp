#include "libplanner/structure/site.h"

namespace seam {
namespace {
Site preset(Site::Type type) {
  using enum Site::Scope;
  switch (type) {
    case Site::Type::LandSurface:
      return {.type = type, .scope = SupportFootprint, .fluidCoverage = {.max = 0}};
    case Site::Type::Underwater:
      return {.type = type,
              .scope = SupportFootprint,
              .medium = Site::Medium::Water,
              .fluidDepth = {1},
              .fluidCoverage = {1}};
    case Site::Type::Underground:
      return {.type = type, .scope = FullBounds, .depth = {1}};
    case Site::Type::Cave:
      return {.type = type,
              .scope = ClearanceMask,
              .medium = Site::Medium::Air,
              .depth = {8},
              .cover = {3},
              .minAirRatio = 0.9,
              .sky = false};
    case Site::Type::FluidSurface:
      return {.type = type, .scope = SupportFootprint};
    default:
      return {};
  }
}

template <class Read>
void readLimits(const Field& low, const Field& high, Site::Limits& limits, Read read) {
  if (low) limits.min = read(low);
  if (high) limits.max = read(high);
  if (limits.min > limits.max) {
    (high ? high : low)
        .fail("the least is above the greatest, counting the preset's own", "give both, the least first");
  }
}
}  // namespace

Site readSite(const Field& field) {
  Site site = preset((field.isTable() ? field["type"] : field).choice(Site::kTypeNames, Site::Type::Any));
  if (!field.isTable()) return site;
  field.only({"type", "scope", "medium", "minDepthBelowSurface", "maxDepthBelowSurface", "minFluidDepth",
              "maxFluidDepth", "minFluidCoverage", "maxFluidCoverage", "minExistingAirRatio", "minSolidCover",
              "maxSolidCover", "requireSky"});
  site.scope = field["scope"].choice(
      std::to_array<std::string_view>({"origin", "support_footprint", "clearance_mask", "full_bounds"}),
      site.scope);
  site.medium = field["medium"].choice(
      std::to_array<std::string_view>({"any", "air", "water", "lava", "any_fluid", "solid"}), site.medium);
  const auto blocks = [](const Field& value) { return value.integer({0, kHighestY - kLowestY}); };
  readLimits(field["minDepthBelowSurface"], field["maxDepthBelowSurface"], site.depth, blocks);
  readLimits(field["minFluidDepth"], field["maxFluidDepth"], site.fluidDepth, blocks);
  readLimits(field["minSolidCover"], field["maxSolidCover"], site.cover, blocks);
  readLimits(field["minFluidCoverage"], field["maxFluidCoverage"], site.fluidCoverage,
             [](const Field& value) { return value.ratio(); });
  site.minAirRatio = field["minExistingAirRatio"].ratio(site.minAirRatio);
  if (field["requireSky"]) site.sky = field["requireSky"].flag();
  return site;
}
}  // namespace seam
