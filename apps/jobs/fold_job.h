// A fold, from the survey to the staged chunks:
//
//   const FoldSettings settings = loadFoldSettings(options, jobOptions);
//   WorldJob job(...);
//   const Fold fold = stageFold(job, request, settings, workers, timings);
//   writeFoldOutputs(fold, settings, jobOptions, workers, timings);
//   summarise(fold);
//   job.commit(describe(fold));
#pragma once
#include <memory>

#include "apps/jobs/preview_job.h"
#include "apps/jobs/world_job.h"
#include "libworld/survey/world_survey.h"
#include "libworld/write/apply_edits.h"

namespace seam {
class RolePalette;
struct Dressing;

struct FoldOptions {
  PlanOptions plan;
  PlanOutputs outputs;
  std::string palette;
  bool datapack = false;
};

/// The rows for PLAN, --export, --report, --palette and --datapack, which point into `options`.
[[nodiscard]] std::vector<Option> foldOptionRows(FoldOptions& options);

struct FoldSettings {
  LoadedConfig loaded;
  PlanOutputs outputs;
  std::shared_ptr<const RolePalette> palette;
  bool datapack = false;
  std::vector<std::filesystem::path> inputs;  // which no output may replace
  bool site = false;                          // paint Ley Falls, and over the base too
};

/// Loads the config and the palette, and checks that no output would replace one of them, another output or
/// one of `inputs`. Throws InputError.
[[nodiscard]] FoldSettings loadFoldSettings(const FoldOptions& options, const JobOptions& job,
                                            std::vector<std::filesystem::path> inputs = {});

/// How a plan is dressed with these settings. It points into all three.
[[nodiscard]] Dressing dressingOf(const Landscape& after, const Ruins& ruins, const FoldSettings& settings);

struct Fold {
  std::unique_ptr<const Survey> survey;
  Scene scene;  // points into the survey
  AppliedEdits applied;
  std::string biome;  // what it paints; empty for nothing
  std::vector<Box>
      toGenerate;  // for each grid whose band is not all generated, the box round what is missing
};

/// Surveys job.world(), plans, dresses, and stages the result. Of the request, give the land to keep
/// (`named`, `keepBuilt`, `wear`, `area`) and `earlier`: the rest comes from the config. Prints nothing to
/// stdout. Throws InputError.
[[nodiscard]] Fold stageFold(WorldJob& job, SurveyRequest request, const FoldSettings& settings,
                             const Workers& workers, Timings& timings);

/// Writes -o (the plan's picture), --save-survey, --export and --report, and returns the files written.
/// A command that draws its own picture passes options without one.
std::vector<std::filesystem::path> writeFoldOutputs(const Fold& fold, const FoldSettings& settings,
                                                    const JobOptions& job, const Workers& workers,
                                                    Timings& timings);

/// Prints the plan's figures, what was written, and any area to generate for a full seam.
void summarise(const Fold& fold);
/// A line for `seam history`.
[[nodiscard]] std::string describe(const Fold& fold);

/// The last three steps in one: the outputs, the summary and the commit.
void finishFold(WorldJob& job, const Fold& fold, const FoldSettings& settings, const JobOptions& options,
                const Workers& workers, Timings& timings);
}  // namespace seam
