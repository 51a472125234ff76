#include "apps/jobs/plan_options.h"

#include "libplanner/config/knob_values.h"

namespace seam {
std::vector<Option> planOptionRows(PlanOptions& options) {
  return {
      {"--style", &options.style, "STYLE", "The whole look: calm, gorge or slope"},
      {"--seed", &options.seed, "N", "Chooses the shores, islets, falls, trees and ruins"},
      {"--set", &options.settings, "KEY=VALUE", "Sets one knob; repeats. `seam config --help` lists them"},
  };
}

LoadedConfig loadConfig(const PlanOptions& options) {
  LoadedConfig loaded;
  if (!options.style.empty()) setKnobFromText(loaded.config, *findKnob("style"), options.style, {"--style"});
  loaded.config = defaultConfig(loaded.config.style);
  if (!options.seed.empty()) setKnobFromText(loaded.config, *findKnob("seed"), options.seed, {"--seed"});
  for (const std::string& setting : options.settings) {
    const std::size_t equals = setting.find('=');
    setKnobFromText(loaded.config, knobNamed(setting.substr(0, equals), {"--set"}),
                    setting.substr(equals + 1), {"--set"});
  }
  loaded.sources.resize(knobs().size());
  return loaded;
}
}  // namespace seam
