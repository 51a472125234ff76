#include <climits>

#include "libplanner/structure/attempt.h"

namespace seam {
namespace {
using Cells = std::vector<BlockPos>;  // local columns, world heights

bool isMedium(BlockTraits traits, Site::Medium medium) {
  switch (medium) {
    case Site::Medium::Air:
      return traits.has(BlockTrait::Air);
    case Site::Medium::Water:
      return traits.has(BlockTrait::Water);
    case Site::Medium::Lava:
      return traits.has(BlockTrait::Lava);
    case Site::Medium::AnyFluid:
      return isFluid(traits);
    case Site::Medium::Solid:
      return traits.has(BlockTrait::Structural);
    default:
      return true;
  }
}

/// The depth of the site's fluid on a column's floor; 0 where it is dry.
int fluidDepth(Attempt& attempt, Column c, int floor) {
  const Site::Medium medium = attempt.request.site.medium;
  const bool named = medium == Site::Medium::Water || medium == Site::Medium::Lava;
  if (!isMedium(attempt.traitsAt(c, floor), named ? medium : Site::Medium::AnyFluid)) return 0;
  return std::max(0, attempt.surface(c, Sampler::Fluid).value_or(floor) - floor);
}

bool touchesItsSurface(Attempt& attempt, const SupportCell& cell, int floor) {
  const Site::Type type = attempt.request.site.type;
  const bool exact = attempt.terrain.mode == Terrain::Mode::Exact;
  const int contact = attempt.originY() + cell.y;
  if (type == Site::Type::FluidSurface) {
    const std::optional<int> fluid = attempt.surface(cell.at, Sampler::Fluid);
    return fluid && (!exact || contact == *fluid);
  }
  return !exact || contact == floor || (type != Site::Type::LandSurface && type != Site::Type::Underwater);
}

bool checkFooting(Attempt& attempt) {
  const Site& site = attempt.request.site;
  int wet = 0;
  std::optional<BlockPos> firstWet;
  std::optional<BlockPos> firstDry;
  std::optional<BlockPos> wrongDepth;
  for (const SupportCell& cell : attempt.support) {
    const std::optional<int> floor = attempt.surface(cell.at, Sampler::Solid);
    if (!floor) return attempt.reject(Reason::TerrainUnreadable, cell.at, attempt.originY());
    if (!touchesItsSurface(attempt, cell, *floor))
      return attempt.reject(Reason::SiteWrongSurfaceRelation, cell.at, attempt.originY() + cell.y);
    const int depth = fluidDepth(attempt, cell.at, *floor);
    const BlockPos at{cell.at.x, *floor, cell.at.z};
    wet += depth > 0 ? 1 : 0;
    if (auto& first = depth > 0 ? firstWet : firstDry; !first) first = at;
    if (depth > 0 && !wrongDepth && !site.fluidDepth.admit(depth)) wrongDepth = at;
  }
  const auto rejectAt = [&](Reason reason, BlockPos at) { return attempt.reject(reason, at.column(), at.y); };
  const double coverage = wet / static_cast<double>(attempt.support.size());
  attempt.note("fluidCoverage", coverage);
  if (site.type == Site::Type::LandSurface && wet > 0 && site.fluidCoverage.max == 0)
    return rejectAt(Reason::SiteWrongSurfaceRelation, *firstWet);
  if (site.type == Site::Type::Underwater && wet == 0)
    return rejectAt(Reason::SiteWrongSurfaceRelation, *firstDry);
  if (!site.fluidCoverage.admit(coverage))
    return rejectAt(Reason::SiteFluidCoverage, coverage < site.fluidCoverage.min ? *firstDry : *firstWet);
  return !wrongDepth || rejectAt(Reason::SiteFluidDepth, *wrongDepth);
}

/// Column by column, from the bottom up.
Cells scopedCells(const Attempt& attempt) {
  const Site::Scope scope = attempt.request.site.scope;
  Cells cells;
  if (scope == Site::Scope::Origin) cells.emplace_back();
  if (scope == Site::Scope::SupportFootprint) {
    for (const SupportCell& cell : attempt.support) cells.push_back({cell.at.x, cell.y, cell.at.z});
  }
  if (scope == Site::Scope::ClearanceMask) {
    cells = attempt.marked(Marker::Role::Clearance);
    std::ranges::sort(cells, {}, [](BlockPos p) { return std::tuple(p.z, p.x, p.y); });
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  }
  if (cells.empty())
    forEachBlock(attempt.request.turn(attempt.structure.source.bounds),
                 [&](BlockPos p) { cells.push_back(p); });
  for (BlockPos& cell : cells) cell.y += attempt.originY();
  return cells;
}

/// The first unbroken run of structural blocks above a cell.
int coverAbove(const Attempt& attempt, BlockPos cell) {
  const int top = attempt.world.top(attempt.worldPos(cell.column(), 0).column());
  int run = 0;
  for (int y = cell.y + 1; y <= top; ++y) {
    const bool solid = attempt.traitsAt(cell.column(), y).has(BlockTrait::Structural);
    if (!solid && run > 0) break;
    run += solid ? 1 : 0;
  }
  return run;
}

bool checkScope(Attempt& attempt) {
  const Site& site = attempt.request.site;
  const Cells cells = scopedCells(attempt);
  const auto all = [&](Reason reason, auto holds) {
    const auto failed = std::ranges::find_if_not(cells, holds);
    return failed == cells.end() || attempt.reject(reason, failed->column(), failed->y);
  };
  const auto loaded = [&](BlockPos p) {
    return attempt.world.loaded(attempt.worldPos(p.column(), 0).column());
  };
  const auto skyAgrees = [&](BlockPos p) {
    return (p.y >= *attempt.surface(p.column(), Sampler::World)) == *site.sky;
  };
  const auto inMedium = [&](BlockPos p) { return isMedium(attempt.traitsAt(p.column(), p.y), site.medium); };
  const auto deepEnough = [&](BlockPos p) {
    return site.depth.admit(*attempt.surface(p.column(), Sampler::Solid) - p.y);
  };
  const auto isAir = [&](BlockPos p) { return attempt.traitsAt(p.column(), p.y).has(BlockTrait::Air); };
  const auto covered = [&](const BlockPos& p) {
    const bool highest = &p == &cells.back() || (&p + 1)->column() != p.column();
    return !highest || site.cover.admit(coverAbove(attempt, p));
  };
  if (!all(Reason::TerrainUnreadable, loaded) || (site.sky && !all(Reason::SiteSkyMismatch, skyAgrees)) ||
      (site.medium != Site::Medium::Any && !all(Reason::SiteWrongMedium, inMedium)) ||
      (site.depth != Site::Limits{} && !all(Reason::SiteDepth, deepEnough))) {
    return false;
  }
  if (site.minAirRatio > 0 || site.type == Site::Type::Cave) {
    const double ratio =
        static_cast<double>(std::ranges::count_if(cells, isAir)) / static_cast<double>(cells.size());
    attempt.note("existingAirRatio", ratio);
    if (ratio < site.minAirRatio) return all(Reason::SiteInsufficientCavity, isAir);
  }
  return site.cover == Site::Limits{} || all(Reason::SiteInsufficientCover, covered);
}
}  // namespace

bool checkSite(Attempt& attempt) {
  return attempt.request.site.asksNothing() || (checkFooting(attempt) && checkScope(attempt));
}
}  // namespace seam
