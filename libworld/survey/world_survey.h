#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "libsurvey/block_class.h"
#include "libsurvey/survey.h"
#include "libsurvey/workers.h"
#include "libworld/survey/kept_land.h"
#include "libworld/world.h"

namespace seam {
/// What the jobs in a world's history have left there.
struct EarlierJobs {
  struct Base {
    std::vector<Box> boxes;
    std::string title;    // such as: fold "home"
    std::string release;  // the option that lifts its protection
  };
  std::vector<Base> bases;  // protected, as a survey cannot see all that makes them dear
  std::vector<Box> ruins;   // these are structures, and no player's builds
};

struct SurveyRequest {
  std::vector<Box> named;  // base, kept whole
  bool keepBuilt = false;  // players' builds anywhere are base too, with a margin
  bool wear = false;       // the unbuilt rim of what is named may wear away
  Box area;                // the one stretch to mend; empty for all of it
  int band = 0;
  std::int64_t livedInTicks = 0;  // with more player time than this, a chunk's little things stay
  BlockClassifier classifier;
  std::function<Progress(std::string what)> showProgress;  // optional

  EarlierJobs earlier;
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
  KeptLand kept;
};

/// Reads the base and the band round it. Throws InputError if there is no base, or the world has a roof.
[[nodiscard]] WorldSurvey surveyWorld(const World& world, const SurveyRequest& request,
                                      const Workers& workers);
}  // namespace seam
