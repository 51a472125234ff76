#include "libplanner/structure/placement.h"

#include "libplanner/structure/attempt.h"
#include "libplanner/structure/harm.h"

namespace seam {
namespace {
bool adaptTerrain(Attempt& attempt) {
  const Terrain& terrain = attempt.terrain;
  const bool exact = terrain.mode == Terrain::Mode::Exact;
  if (attempt.support.empty() && !(exact && attempt.request.site.asksNothing()))
    return attempt.reject(Reason::TerrainSupport);
  const std::optional<Fit> fit = exact ? Fit{{}, attempt.request.at.y} : measureFit(attempt);
  if (!fit) return false;
  attempt.result.origin.y = fit->anchor + terrain.verticalOffset;
  attempt.note("resolvedAnchorY", attempt.originY());
  if (!exact && !terrain.conform && !checkFit(attempt, *fit)) return false;
  if (!checkSite(attempt) || (terrain.excavation && !excavate(attempt))) return false;
  if ((terrain.foundation && !layFoundation(attempt)) || (terrain.terrace && !levelTerrace(attempt)))
    return false;
  if (terrain.excavation) attempt.note("excavationAdaptationOverlaps", attempt.terrainOverlaps);
  // Conform's own limits say more exactly what is wrong, so they come before the shared ones.
  return !terrain.conform || (conformColumns(attempt, *fit) && checkFit(attempt, *fit));
}

/// Nothing if it has metadata that nobody has said how to turn.
std::optional<BlockId> turnedBlock(const Attempt& attempt, BlockId block) {
  const Turn turn = attempt.request.turn;
  const Finish& finish = attempt.structure.finish;
  if (turn == Turn{}) return block;
  if (const auto found = finish.turns.find({block, turn.index()}); found != finish.turns.end())
    return found->second;
  const BlockId turned = attempt.blocks.turned(block, turn);
  const bool unknown = turned == block && attempt.blocks.traits(block).has(BlockTrait::Oriented) &&
                       attempt.blocks.state(block).contains("[meta=");
  return unknown && !finish.preserveUnknownMetadata ? std::nullopt : std::optional(turned);
}

bool writeCells(Attempt& attempt) {
  const Finish& finish = attempt.structure.finish;
  const int terrainWrites = attempt.writeCount();
  int writes = 0;
  BoxValues<std::uint8_t> built(attempt.request.turn(attempt.structure.source.reach).footprint(), 0);
  for (const BuiltCell& cell : attempt.build.cells) {
    const BlockTraits own = attempt.blocks.traits(cell.block);
    if (own.has(BlockTrait::Air) && !finish.includeAir) continue;
    const Column c = cell.at.column();
    const BlockPos at = attempt.worldPos(c, attempt.originY() + cell.at.y + attempt.shifts(c));
    if (!attempt.checkBounds(c, at.y)) return false;
    if (built[c] == 0 && !attempt.world.loaded(at.column()))
      return attempt.reject(Reason::UnloadedChunk, c, at.y);
    const BlockId there = attempt.world.at(at);
    if (attempt.blocks.traits(there).has(BlockTrait::Entity)) {
      if (finish.preserveEntities) continue;
      return attempt.reject(Reason::Protected, c, at.y);
    }
    if (!finish.replaceOnly.empty() && !finish.replaceOnly.has(there, attempt.blocks))
      return attempt.reject(Reason::Protected, c, at.y);
    const std::optional<BlockId> block = turnedBlock(attempt, cell.block);
    if (!block) return attempt.reject(Reason::Blocked, c, at.y);
    attempt.write(at, *block);
    if (attempt.writeCount() > kWriteBudget) return attempt.reject(Reason::BudgetExceeded, c, at.y);
    ++writes;
    if (!own.has(BlockTrait::Air) && std::exchange(built[c], 1) == 0)
      attempt.result.footprint.push_back(at.column());
    if (!own.has(BlockTrait::Entity)) continue;
    const std::string& data = attempt.structure.source.palette[cell.state].variants[cell.variant].data;
    if (!data.empty()) attempt.result.markers.push_back({"tile_data", at, data});
  }
  attempt.note("terrainWritesPlanned", terrainWrites);
  attempt.note("structureWritesPlanned", writes);
  attempt.note("totalWritesPlanned", attempt.writeCount());
  attempt.note("terrainStructureOverlaps", terrainWrites + writes - attempt.writeCount());
  return attempt.writeCount() > 0 || attempt.reject(Reason::NoChanges);
}

bool sparesBuilds(Attempt& attempt) {
  const std::optional<BlockPos> harmed = findHarmedBuild(attempt.result.writes, attempt.world);
  return !harmed || attempt.reject(Reason::Protected, (*harmed - attempt.request.at).column(), harmed->y);
}

bool placeMarkers(Attempt& attempt) {
  const Turn turn = attempt.request.turn;
  for (const Marker* marker : attempt.build.markers) {
    if (marker->role < Marker::Role::Connector) continue;
    const BlockPos local = turn(marker->at);
    const int y = attempt.originY() + local.y + attempt.shifts(local.column());
    const auto holdsLoot = [&](const BuiltCell& cell) {
      return cell.at == local && attempt.blocks.traits(cell.block).has(BlockTrait::Entity);
    };
    if (marker->role == Marker::Role::Loot && std::ranges::none_of(attempt.build.cells, holdsLoot)) {
      return attempt.reject(Reason::LootTargetMissing, local.column(), y);
    }
    attempt.result.markers.push_back({marker->name, attempt.worldPos(local.column(), y), marker->value,
                                      marker->pool, turn(marker->facing)});
  }
  return true;
}
}  // namespace

Placement planPlacement(const Structure& structure, const BlockView& world, const PlacementRequest& request) {
  Attempt attempt(structure, world, request);
  attempt.note("terrainMode", Terrain::kModeNames[static_cast<std::size_t>(structure.terrain.mode)]);
  attempt.note("terrainSurface", kSamplerNames[static_cast<std::size_t>(structure.terrain.surface)]);
  attempt.note("siteType", Site::kTypeNames[static_cast<std::size_t>(request.site.type)]);
  attempt.note("supportColumns", attempt.supportMask.size());
  attempt.note("requestedAnchorY", request.at.y);
  Placement& result = attempt.result;
  if ((!attempt.build.conflict || attempt.reject(Reason::Blocked)) && adaptTerrain(attempt) &&
      writeCells(attempt) && sparesBuilds(attempt) && placeMarkers(attempt)) {
    BlockBox bounds{result.writes.front().at, result.writes.front().at};
    for (const BlockWrite& write : result.writes) bounds = bounds.joined(write.at);
    result.bounds = bounds;
  } else {
    attempt.note("terrainRejectedPosition", result.rejectedAt);
    result.writes = {};
    result.footprint = {};
    result.markers = {};
  }
  return std::move(result);
}
}  // namespace seam
