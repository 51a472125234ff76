#pragma once
#include <string>
#include <vector>

#include "apps/jobs/asset_packs.h"
#include "libplanner/synth/synthetic_land.h"

namespace seam {
/// World structures, each a file or the name of a built-in one.
struct SynthSources {
  std::string structure = "hills";
  std::string old;  // the base's land; by default, what `structure` names as its OldLand, or else itself
  std::vector<std::string> assets;
};

/// Loads the structures and makes the land. Logs warnings, and throws InputError.
[[nodiscard]] Land synthesizeLand(const SynthOptions& options, const Workers& workers,
                                  const SynthSources& sources = {}, const FileOpened& opened = {});
}  // namespace seam
