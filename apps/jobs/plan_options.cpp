#include "apps/jobs/plan_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "apps/jobs/console.h"
#include "apps/jobs/toml_config.h"
#include "libplanner/config/config_text.h"
#include "libplanner/config/knob_values.h"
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

void writeDefaultFile() {
  try {
    writeFile(fs::path(kDefaultFile).replace_filename(kSchemaName), configSchema() + '\n');
    writeFile(kDefaultFile, defaultConfigFile());
    logDetail(fmt::format("wrote the defaults to {}", kDefaultFile));
  } catch (const InputError& error) {
    logDetail(fmt::format("not writing {}: {}", kDefaultFile, error.cause()));
  }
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
  ConfigLayer layer = (extensionOf(path) == ".toml" ? parseTomlLayer : parseJsonLayer)(text, path.string());
  resolvePaths(layer.values, path.parent_path());
  return layer;
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

ConfigLayer flagLayer(const std::string& flag, std::string_view key, std::string_view value) {
  ConfigLayer layer{flag, ConfigLayer::Kind::Flag};
  layer.choose(trimmed(key), trimmed(value));
  resolvePaths(layer.values, ".");
  return layer;
}

ConfigLayer settingLayer(const std::string& flag, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError({flag}, fmt::format("\"{}\" has no value", setting),
                     "write it as KEY=VALUE, such as lagoonWidth=60");
  }
  return flagLayer(flag, setting.substr(0, equals), setting.substr(equals + 1));
}
}  // namespace

std::vector<Option> planOptionRows(PlanOptions& options) {
  return {
      {"-c,--config", &options.configFiles, "FILE",
       fmt::format("A .json or .toml config, or a .png that seam drew; repeats. Default: {}", kDefaultFile)},
      {"--style", &options.style, "STYLE", fmt::format("The whole look: {}", fmt::join(kStyleNames, ", "))},
      {"--seed", &options.seed, "N", std::string(findKnob("seed")->doc)},
      {"--set", &options.settings, "KEY=VALUE", "Sets one knob; repeats. `seam config --help` lists them"},
  };
}

std::vector<fs::path> configPaths(const PlanOptions& options) {
  if (options.configFiles.empty() && options.useConfigFolder) return {kDefaultFile, kCommonFile};
  return {options.configFiles.begin(), options.configFiles.end()};
}

std::string defaultConfigFile() {
  return configFile(defaultConfig(), fmt::format("./{}", kSchemaName)) + '\n';
}

LoadedConfig loadConfig(const PlanOptions& options) {
  LoadedConfig loaded{.files = configPaths(options)};
  if (options.configFiles.empty() && options.useConfigFolder) {
    if (isMissing(kDefaultFile)) writeDefaultFile();
    std::erase_if(loaded.files, isMissing);
  }
  std::vector<ConfigLayer> layers;
  for (const fs::path& path : loaded.files) layers.push_back(readLayer(path, loaded));
  if (!options.style.empty()) layers.push_back(flagLayer("--style", "style", options.style));
  if (!options.seed.empty()) layers.push_back(flagLayer("--seed", "seed", options.seed));
  for (const std::string& setting : options.settings) layers.push_back(settingLayer("--set", setting));

  MergedConfig merged = mergeLayers(layers);
  for (const std::string& warning : merged.warnings) logWarning(warning);
  loaded.config = std::move(merged.config);
  loaded.sources = std::move(merged.sources);
  for (const auto& [name, file] : loaded.config.ruinPieces) {
    if (!file.empty()) loaded.files.emplace_back(file);
  }
  return loaded;
}
}  // namespace seam
