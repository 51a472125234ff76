#include "apps/jobs/picture_record.h"

#include "apps/jobs/seam_mix.h"
#include "libplanner/config/config_text.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr std::string_view kFormat = "1";

/// Replaces each file that the config names with change(file).
template <class Change>
void changePaths(Config& config, Change change) {
  for (auto& [name, file] : config.ruinPieces) {
    if (!file.empty()) file = change(file).generic_string();
  }
  if (!namesMixFile(config.seamMix)) return;
  config.seamMix = change(config.seamMix).generic_string();
  if (!namesMixFile(config.seamMix)) config.seamMix.insert(0, "./");
}
}  // namespace

std::vector<PngChunk> recordChunks(const PictureRecord& record, const fs::path& picture) {
  Config config = record.config;
  changePaths(config, [&](const std::string& file) {
    return fs::proximate(file, fs::absolute(picture).parent_path());
  });
  return {textChunk("seam:format", kFormat),
          textChunk("seam:config", configLine(config)),
          textChunk("seam:seed", std::to_string(config.seed)),
          textChunk("seam:survey", record.surveyHash),
          textChunk("seam:planner", record.planner),
          textChunk("seam:view", record.view)};
}

bool isOurs(const PngFile& picture) { return picture.text("seam:format").has_value(); }

std::optional<PictureRecord> readRecord(const PngFile& picture) {
  if (!isOurs(picture)) return std::nullopt;
  if (picture.text("seam:format") != kFormat) {
    throw InputError({picture.name()}, "a later release of seam drew it", "update seam");
  }
  const auto text = [&](const std::string& keyword) {
    if (const auto found = picture.text(keyword)) return std::string(*found);
    throw picture.damaged("it has lost its text " + keyword);
  };
  const ConfigLayer layer = parseJsonLayer(text("seam:config"), picture.name());
  PictureRecord record{mergeLayers({&layer, 1}).config, text("seam:survey"), text("seam:planner"),
                       text("seam:view")};
  resolvePaths(record.config, fs::path(picture.name()).parent_path());
  return record;
}

void resolvePaths(Config& config, const fs::path& folder) {
  changePaths(config,
              [&](const std::string& file) { return fs::weakly_canonical(fs::absolute(folder / file)); });
}
}  // namespace seam
