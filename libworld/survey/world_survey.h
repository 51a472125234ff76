#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "libsurvey/block_class.h"
#include "libsurvey/survey.h"
#include "libsurvey/workers.h"
#include "libworld/world.h"

namespace seam {
struct SurveyRequest {
  std::vector<Box> named;  // base, kept whole
  bool keepBuilt = false;  // players' builds anywhere are base too, with a margin
  bool wear = false;       // the unbuilt rim of what is named may wear away
  Box area;                // the one stretch to mend; empty for all of it
  int band = 0;
  std::int64_t livedInTicks = 0;  // with more player time than this, a chunk's little things stay
  BlockClassifier classifier;
  std::function<Progress(std::string what)> showProgress;  // optional

  std::vector<Box> ruins;   // of earlier folds: protected like any build, but no base for keepBuilt
  std::vector<Box> built;   // builds that are known already: base, which never wears
  std::vector<Box> ported;  // land from another world: all of it but the base wears, round what stands on it
};

/// What the user should hear of, from reading a world.
struct ScanNotes {
  std::vector<std::string> damagedChunks;  // a message for each
  std::vector<std::string> warnings;
};

struct WorldSurvey : ScanNotes {
  Survey survey;
  std::size_t unfinishedChunks = 0;
};

/// Reads the base and the band round it. Throws InputError if there is no base, or the world has a roof.
[[nodiscard]] WorldSurvey surveyWorld(const World& world, const SurveyRequest& request,
                                      const Workers& workers);
}  // namespace seam
