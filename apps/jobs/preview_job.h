// From a survey to its pictures and reports. The stages are planScene, drawScene (preview/picture.h),
// writePictures and writePlanOutputs; runPreview is all of them.
#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "apps/jobs/plan_options.h"
#include "apps/jobs/timings.h"
#include "apps/jobs/view_options.h"
#include "preview/picture.h"

namespace seam {
/// Plans every grid. The scene points into the survey.
[[nodiscard]] Scene planScene(const Survey& survey, const Config& config, const Workers& workers,
                              Timings& timings, const Progress& progress = {});

/// Throws InputError unless the name ends in .png. A device or a pipe has no ending, and is fine.
void checkPictureName(const std::string& name);

/// Writes the pictures with the record of how they were made, numbered if there are several.
/// Returns the files written.
std::vector<std::filesystem::path> writePictures(const std::vector<Image>& images,
                                                 const std::filesystem::path& path, const Survey& survey,
                                                 const Scene& scene, const Look& look,
                                                 const Workers& workers);

/// What any command that plans can write besides.
struct PlanOutputs {
  std::string exportFolder;
  std::vector<std::string> reports;

  [[nodiscard]] bool empty() const { return exportFolder.empty() && reports.empty(); }
};

/// The rows for --export and --report, which point into `outputs`.
[[nodiscard]] std::vector<Option> planOutputRows(PlanOutputs& outputs);
/// Throws InputError if one is of no known kind, or would replace an input. Call it before the work.
void checkPlanOutputs(const PlanOutputs& outputs, const std::vector<std::filesystem::path>& inputs);
/// Returns the files and folders written.
std::vector<std::filesystem::path> writePlanOutputs(const Scene& scene, const PlanOutputs& outputs,
                                                    const Workers& workers, Timings& timings);

struct PreviewOptions {
  std::string survey;
  std::string picture = "plan.png";
  PlanOptions plan;
  ViewOptions view;
  PlanOutputs outputs;
  std::vector<std::string> probes;
  bool watch = false;
  std::string dimension;  // where a world is named in place of a survey
};

/// All that `seam preview` does once the survey is read and the config loaded, the summary included.
void runPreview(const PreviewOptions& options, const Survey& survey, const LoadedConfig& loaded,
                const Workers& workers, Timings& timings);
}  // namespace seam
