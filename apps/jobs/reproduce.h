// Recording in a picture how it was made, and making it again from `-c plan.png`.
#pragma once
#include <filesystem>
#include <span>
#include <vector>

#include "apps/jobs/plan_options.h"
#include "apps/jobs/view_options.h"
#include "preview/plan_layers.h"
#include "preview/scene.h"

namespace seam {
[[nodiscard]] PictureRecord recordOf(const Survey& survey, const Config& config, const Look& look,
                                     const Workers& workers);

/// One of the `count` pictures that drawScene gave.
struct PicturePlace {
  std::filesystem::path file;
  std::size_t index = 0;
  std::size_t count = 1;
};

/// All that the picture carries beside its pixels.
[[nodiscard]] std::vector<PngChunk> pictureChunks(const PictureRecord& record, const Scene& scene,
                                                  const PicturePlace& place, PlanDetail detail,
                                                  const Workers& workers);

/// The look that the options give; or if they say nothing and the config came from a picture, that picture's.
[[nodiscard]] Look chooseLook(const ViewOptions& options, const LoadedConfig& loaded);

/// Warns if the config came from a picture of another survey, or by another planner.
void warnIfOriginsDiffer(const LoadedConfig& loaded, const Survey& survey, const Workers& workers);
}  // namespace seam
