// Reads the old world and the new one round a base that is to be ported.
#pragma once
#include <vector>

#include "libsurvey/port_site.h"
#include "libworld/survey/belongings.h"
#include "libworld/survey/world_survey.h"

namespace seam {
struct PortSurvey : ScanNotes {
  PortSite site;
  std::vector<Box> built;           // the builds that `keepBuilt` found
  std::vector<Box> attachedPieces;  // of the structures that stand partly in the base
  std::vector<Box> groups;          // round each set of bases that lie near each other, and all that was read
  std::vector<ChunkFacts> oldChunks;
  std::vector<Belonging> belongings;  // in the new world, where each is a landmark too
  int newestInNew = 0;                // the DataVersion of the new world's newest chunk that was read
};

/// The base is what the request names or finds in `old`, and both worlds are read to `reach` chunks from it
/// and one more. `earlier` is of `fresh`. Throws InputError if there is no base, or if either world has a
/// damaged chunk there.
[[nodiscard]] PortSurvey surveyPort(const World& old, const World& fresh, const SurveyRequest& request,
                                    const EarlierJobs& earlier, int reach, const Workers& workers);
}  // namespace seam
