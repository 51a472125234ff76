// The options that choose a config, and the loader that layers them.
#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "apps/cli.h"
#include "apps/jobs/picture_record.h"

namespace seam {
struct PlanOptions {
  std::vector<std::string> configFiles;  // -c
  std::string style;
  std::string seed;
  std::vector<std::string> settings;     // --set KEY=VALUE
  std::filesystem::path folder;          // what a path in a setting is relative to
  std::string settingsSource = "--set";  // what a message calls them
  bool useConfigFolder = true;           // with no -c, read the files in config/
  bool mayWriteDefaultFile = true;
};

/// The rows for -c, --style, --seed and --set, which point into `options`.
[[nodiscard]] std::vector<Option> planOptionRows(PlanOptions& options);

struct LoadedConfig {
  Config config;                             // the files in its `ruinPieces` are absolute paths
  std::vector<std::string> sources;          // for each row of knobs(): the file, flag or style that set it
  std::vector<std::filesystem::path> files;  // every file that the config depends on, ruin pieces included
  std::vector<ConfigLayer> layers;           // that it was merged from
  std::optional<PictureRecord> picture;      // of the last -c file that is a picture
};

/// The config files that loadConfig would look for, whether or not they exist.
[[nodiscard]] std::vector<std::filesystem::path> configPaths(const PlanOptions& options);

/// Writes config/tinfoil-fold.json and its schema, if the options would read it and it is missing.
void ensureDefaultFile(const PlanOptions& options);

/// One knob as a flag sets it. Throws InputError.
[[nodiscard]] ConfigLayer flagLayer(const std::string& flag, std::string_view key, std::string_view value,
                                    const std::filesystem::path& folder = {});

/// "KEY=VALUE" as the two. Throws InputError, naming `flag`.
[[nodiscard]] std::pair<std::string_view, std::string_view> splitSetting(const std::string& flag,
                                                                         std::string_view setting);

/// Layers the style's defaults, the files and the flags. Logs warnings, and throws InputError.
[[nodiscard]] LoadedConfig loadConfig(const PlanOptions& options);
}  // namespace seam
