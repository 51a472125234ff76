// The reasons not to port. Each throws InputError.
#pragma once
#include "libworld/survey/port_survey.h"

namespace seam {
void refuseSameWorld(const World& old, const World& fresh);
/// The game upgrades old chunks, but cannot read newer ones.
void refuseOlderWorld(const World& fresh, const PortSurvey& survey, const ChunkSet& ported);
void refuseToBuryBuilds(const World& fresh, const PortSite& site);
/// A fold needs the new world's land beside the outline; the remedy asks for `band` blocks of it.
void refuseUngeneratedEdge(const World& fresh, const PortSite& site, const ChunkSet& ported, int band);
}  // namespace seam
