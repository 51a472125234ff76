#include "apps/jobs/place_ground.h"

#include <fmt/core.h>

#include "apps/jobs/console.h"
#include "apps/jobs/survey_job.h"
#include "apps/jobs/world_job.h"
#include "libplanner/dress/column_view.h"
#include "libsurvey/box_text.h"
#include "libsurvey/error.h"
#include "libsurvey/survey_file.h"
#include "libworld/world_view.h"

namespace seam {
PlaceGround::PlaceGround(const std::filesystem::path& input, const std::string& dimension, const Box& area,
                         BlockTable& blocks, const Workers& workers)
    : area_(area), blocks_(blocks), workers_(workers) {
  if (!isSavedSurvey(input)) {
    world_ = openWorld(input, dimension);
    warnOfUnfinishedJob(*world_);
    return;
  }
  survey_ = readSurvey(input, workers);
  const Box first = survey_.lands.empty() ? Box{} : survey_.lands.front().bounds;
  std::erase_if(survey_.lands, [&](const Land& land) { return !land.bounds.overlaps(area); });
  if (survey_.lands.size() != 1) {
    throw InputError({"--area"}, fmt::format("it touches {} of the survey's grids", survey_.lands.size()),
                     fmt::format("give a box on one grid, such as {}", boxText(first)));
  }
  margin_ = kWorldReach;
  view_ = std::make_unique<ColumnView>(survey_.lands.front(), blocks);
  edits_ = std::make_unique<EditSet>(*view_);
}

EditSet& PlaceGround::edits(int margin) {
  if (margin <= margin_) return *edits_;
  std::vector<std::string> warnings;
  std::unique_ptr<BlockView> view = viewWorld(*world_, area_.grown(margin), blocks_, workers_, warnings);
  for (const std::string& warning : warnings) logWarning(warning);
  auto edits = std::make_unique<EditSet>(*view);
  if (edits_) edits_->forEachChange([&](const BlockWrite& write) { edits->set(write.at, write.block); });
  edits_ = std::move(edits);
  view_ = std::move(view);
  margin_ = margin;
  return *edits_;
}

}  // namespace seam
