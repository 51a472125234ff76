#include "apps/jobs/plan_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "apps/jobs/arguments.h"
#include "apps/jobs/console.h"
#include "apps/jobs/seam_mix.h"
#include "apps/jobs/toml_config.h"
#include "libplanner/config/config_text.h"
#include "libplanner/config/knob_values.h"
#include "libsurvey/block_class.h"
#include "libsurvey/files.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr const char* kDefaultFile = "config/tinfoil-fold.json";
constexpr const char* kCommonFile = "config/tinfoil-common.toml";
constexpr const char* kSchemaName = "tinfoil-fold.schema.json";
constexpr std::size_t kMaxConfigBytes = std::size_t{4} << 20;

bool isMissing(const fs::path& path) {
  std::error_code error;
  return !fs::exists(fs::symlink_status(path, error));
}

bool readsConfigFolder(const PlanOptions& options) {
  return options.configFiles.empty() && options.useConfigFolder;
}

/// Finishes what the knobs' own checks cannot: paths, and the names of block classes.
ConfigLayer checked(ConfigLayer layer, const fs::path& folder) {
  resolvePaths(layer.values, folder);
  try {
    (void)BlockClassifier(layer.values.blockClasses);
  } catch (const InputError& error) {
    throw InputError({layer.source, error.place().within}, error.cause(), error.remedy());
  }
  return layer;
}

ConfigLayer readPicture(const fs::path& path, LoadedConfig& loaded) {
  loaded.picture = readRecord(PngFile::read(path));
  if (!loaded.picture) {
    throw InputError({path.string()}, "this picture carries no config",
                     "give one that seam drew, as it was saved: editors and optimisers drop the config");
  }
  return {path.string(), ConfigLayer::Kind::Picture, loaded.picture->config,
          std::vector(knobs().size(), Choice::Chosen)};
}

ConfigLayer readLayer(const fs::path& path, LoadedConfig& loaded) {
  if (extensionOf(path) == ".png") return readPicture(path, loaded);
  const std::string text = readFile(path, kMaxConfigBytes);
  const auto parse = extensionOf(path) == ".toml" ? parseTomlLayer : parseJsonLayer;
  return checked(parse(text, path.string()), path.parent_path());
}
}  // namespace

ConfigLayer flagLayer(const std::string& flag, std::string_view key, std::string_view value,
                      const fs::path& folder) {
  ConfigLayer layer{flag, ConfigLayer::Kind::Flag};
  layer.choose(key, value);
  return checked(std::move(layer), folder);
}

std::pair<std::string_view, std::string_view> splitSetting(const std::string& flag,
                                                           std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError({flag}, fmt::format("\"{}\" has no value", setting),
                     "write it as KEY=VALUE, such as lagoonWidth=60");
  }
  return {trimmed(setting.substr(0, equals)), trimmed(setting.substr(equals + 1))};
}

std::vector<Option> planOptionRows(PlanOptions& options) {
  std::vector<std::string> settings;
  for (const Knob& knob : knobs()) settings.push_back(std::string(knob.key) + "=");
  return {
      {"-c,--config", &options.configFiles, "FILE",
       fmt::format("A .json or .toml config, or a .png that seam drew; repeats. Default: {}", kDefaultFile)},
      {"--style", &options.style, "STYLE", fmt::format("The whole look: {}", fmt::join(kStyleNames, ", ")),
       false, wordsOf(kStyleNames)},
      {"--seed", &options.seed, "N", std::string(findKnob("seed")->doc)},
      {"--set", &options.settings, "KEY=VALUE", "Sets one knob; repeats. `seam config --help` lists them",
       false, settings},
  };
}

std::vector<fs::path> configPaths(const PlanOptions& options) {
  if (readsConfigFolder(options)) return {kDefaultFile, kCommonFile};
  return {options.configFiles.begin(), options.configFiles.end()};
}

void ensureDefaultFile(const PlanOptions& options) {
  if (!readsConfigFolder(options) || !options.mayWriteDefaultFile || !isMissing(kDefaultFile)) return;
  try {
    writeFile(fs::path(kDefaultFile).replace_filename(kSchemaName), configSchema() + '\n');
    writeFile(kDefaultFile, configFile(defaultConfig(), fmt::format("./{}", kSchemaName)) + '\n');
    logDetail(fmt::format("wrote the defaults to {}", kDefaultFile));
  } catch (const InputError& error) {
    logDetail(fmt::format("not writing {}: {}", kDefaultFile, error.cause()));
  }
}

LoadedConfig loadConfig(const PlanOptions& options) {
  ensureDefaultFile(options);
  LoadedConfig loaded{.files = configPaths(options)};
  if (readsConfigFolder(options)) std::erase_if(loaded.files, isMissing);
  std::vector<ConfigLayer>& layers = loaded.layers;
  for (const fs::path& path : loaded.files) layers.push_back(readLayer(path, loaded));
  if (!options.style.empty()) layers.push_back(flagLayer("--style", "style", options.style));
  if (!options.seed.empty()) layers.push_back(flagLayer("--seed", "seed", options.seed));
  for (const std::string& setting : options.settings) {
    const auto [key, value] = splitSetting(options.settingsSource, setting);
    layers.push_back(flagLayer(options.settingsSource, key, value, options.folder));
  }

  MergedConfig merged = mergeLayers(layers);
  for (const std::string& warning : merged.warnings) logWarning(warning);
  loaded.config = std::move(merged.config);
  loaded.sources = std::move(merged.sources);
  for (const auto& [name, file] : loaded.config.ruinPieces) {
    if (!file.empty()) loaded.files.emplace_back(file);
  }
  listSeamMixFiles(loaded.config, loaded.files);
  return loaded;
}
}  // namespace seam
