#pragma once
#include <filesystem>
#include <memory>
#include <vector>

#include "libplanner/config/config.h"

namespace seam {
struct ForestKinds;

/// Null if the config has no seamMix. Throws InputError.
[[nodiscard]] std::shared_ptr<const ForestKinds> loadSeamMix(const Config& config);

/// Adds the files that it reads, as far as they can be read: a fault is for loadSeamMix to report. Logs
/// warnings.
void listSeamMixFiles(const Config& config, std::vector<std::filesystem::path>& files);

/// Whether a seamMix is a file's path, and not empty or a built-in structure's name.
[[nodiscard]] bool namesMixFile(const std::string& seamMix);
}  // namespace seam
