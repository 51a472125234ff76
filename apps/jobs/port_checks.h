// The reasons not to port. Each throws InputError.
#pragma once
#include "libworld/survey/port_survey.h"
#include "libworld/write/merge.h"

namespace seam {
void refuseSameWorld(const World& old, const World& fresh);
/// The game upgrades old chunks, but cannot read newer ones.
void refuseOlderWorld(const World& fresh, const PortSurvey& survey, const ChunkSet& ported);
/// A port replaces chunks whole, and with them the `conflicts` that the undo in a --redo has left standing.
void refuseToLoseConflicts(const World& fresh, std::span<const Conflict> conflicts, const ChunkSet& ported);
void refuseToLoseBelongings(const World& fresh, const PortSurvey& survey);
void refuseToBuryBuilds(const World& fresh, const PortSite& site);
void refuseToReplaceBases(const World& fresh, const EarlierJobs& earlier, const ChunkSet& base);
/// A fold needs the new world's land beside the outline; the remedy asks for `band` blocks of it.
void refuseUngeneratedEdge(const World& fresh, const PortSite& site, const ChunkSet& ported, int band);
}  // namespace seam
