// What each of our pictures says about how it was made, in text chunks that any image tool can show.
#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "libplanner/config/layers.h"
#include "preview/png_file.h"

namespace seam {
struct PictureRecord {
  Config config;
  std::string surveyHash;
  std::string planner;  // kPlannerVersion
  std::string view;     // the options that chose the view, as "view=zones scale=2"
};

/// The chunks for a picture that will be saved as `picture`, to which the config's files are made relative.
[[nodiscard]] std::vector<PngChunk> recordChunks(const PictureRecord& record,
                                                 const std::filesystem::path& picture);

[[nodiscard]] bool isOurs(const PngFile& picture);

/// Empty for a picture that is not ours. Throws InputError.
[[nodiscard]] std::optional<PictureRecord> readRecord(const PngFile& picture);

/// Makes the paths in a config absolute. They were relative to `folder`.
void resolvePaths(Config& config, const std::filesystem::path& folder);
}  // namespace seam
