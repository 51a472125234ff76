#include "apps/jobs/seam_mix.h"

#include "apps/jobs/asset_packs.h"
#include "apps/jobs/console.h"
#include "libplanner/biome/forest_kinds.h"
#include "preview/palette.h"

namespace seam {
namespace {
ForestColours usualForestColours() {
  const Tints tints = seamTints();
  return {packed(tints[Tint::Grass]), packed(tints[Tint::Foliage]), packed(tints[Tint::Water])};
}
}  // namespace

std::shared_ptr<const ForestKinds> loadSeamMix(const Config& config) {
  if (config.seamMix.empty()) return nullptr;
  Assets assets(listAssets(config.seamMix, {}));
  return std::make_shared<const ForestKinds>(readForestKinds(assets, config.seed, usualForestColours()));
}

void listSeamMixFiles(const Config& config, std::vector<std::filesystem::path>& files) {
  if (!namesMixFile(config.seamMix)) return;
  try {
    Assets assets(
        listAssets(config.seamMix, {}, [&](const std::filesystem::path& file) { files.push_back(file); }));
    (void)readForestKinds(assets, config.seed, usualForestColours());
    for (const std::string& warning : assets.warnings()) logWarning(warning);
  } catch (const InputError& error) {
    logDetail(error.what());
  }
}

bool namesMixFile(const std::string& seamMix) { return seamMix.find_first_of("./\\") != std::string::npos; }
}  // namespace seam
