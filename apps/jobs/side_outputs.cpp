#include "apps/jobs/side_outputs.h"

#include <set>

#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libworld/journal/journal_file.h"

namespace seam {
namespace fs = std::filesystem;

void refuseToWriteInto(const World& world, const fs::path& output) {
  std::error_code ignored;
  const fs::path target = fs::weakly_canonical(fs::absolute(output), ignored);
  const fs::path& folder =
      world.dataVersion ? world.root : world.path;  // only level.dat marks a root for certain
  const fs::path within = target.lexically_relative(fs::weakly_canonical(fs::absolute(folder), ignored));
  const bool inside = !within.empty() && *within.begin() != "..";
  const std::string ending = extensionOf(target);
  const bool gameFile = ending == ".mca" || ending == ".mcc" || ending == ".dat" || ending == ".dat_old" ||
                        ending == ".lock" || target.parent_path().filename() == kJournalFolder;
  // Players' statistics and data packs are JSON too, but lie in folders of their own.
  if (gameFile || (inside && within.has_parent_path() && fs::is_regular_file(target, ignored))) {
    throw InputError({output.string()},
                     "that could be one of a world's own files, and seam never writes an output there",
                     "give another name, outside the world's folder");
  }
}

void checkSideOutputs(const std::vector<std::string>& outputs, const World* world,
                      std::span<const fs::path> inputs) {
  std::set<fs::path> taken;
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    refuseToOverwrite(output, inputs);
    if (world) refuseToWriteInto(*world, output);
    std::error_code ignored;
    if (!taken.insert(fs::weakly_canonical(fs::absolute(output), ignored)).second)
      throw InputError({output}, "it is named as two of the outputs", "give each its own name");
  }
}
}  // namespace seam
