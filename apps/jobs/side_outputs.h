#pragma once
#include <filesystem>
#include <set>
#include <span>
#include <string>

#include "apps/jobs/survey_job.h"
#include "libsurvey/error.h"
#include "libsurvey/files.h"

namespace seam {
/// Throws InputError if an output would replace another, one of `inputs` or one of the world's files. Those
/// that are empty were not asked for.
inline void checkSideOutputs(const std::vector<std::string>& outputs, const World& world,
                             std::span<const std::filesystem::path> inputs) {
  std::set<std::filesystem::path> taken;
  for (const std::string& output : outputs) {
    if (output.empty()) continue;
    refuseToOverwrite(output, inputs);
    refuseToWriteInto(world, output);
    std::error_code ignored;
    if (!taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(output), ignored)).second)
      throw InputError({output}, "it is named as two of the outputs", "give each its own name");
  }
}
}  // namespace seam
