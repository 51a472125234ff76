#include "apps/jobs/synth_job.h"

#include "apps/jobs/console.h"

namespace seam {
Land synthesizeLand(const SynthOptions& options, const Workers& workers, const SynthSources& sources,
                    const FileOpened& opened) {
  Assets fresh(listAssets(sources.structure, sources.assets, opened));
  std::string name = sources.old;
  if (const Field named = fresh.structure()["Seam"]["OldLand"]; named && name.empty())
    name = builtInStructures()[named.word(builtInStructures())];
  std::optional<Assets> old;
  if (!name.empty()) old.emplace(listAssets(name, sources.assets, opened));

  Land land = synthesizeLand(options, fresh, old ? *old : fresh, workers);
  std::set<std::string> warnings = fresh.warnings();
  if (old) warnings.insert_range(old->warnings());
  for (const std::string& warning : warnings) logWarning(warning);
  return land;
}
}  // namespace seam
