// What a job must respect of the jobs that a world has had before it.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "apps/cli.h"
#include "libworld/journal/journal_file.h"
#include "libworld/survey/world_survey.h"

namespace seam {
/// The row for --release, which points into `names`.
[[nodiscard]] Option releaseRow(std::vector<std::string>& names);

/// The ruins that those in the world's dimension have built.
[[nodiscard]] std::vector<Box> ruinsOf(const World& world, std::span<const JobEntry> history);

/// The bases of the jobs that are `released` are left out. Throws InputError if one of those names no job, or
/// if another's journal cannot be read, as its base is then unknown.
[[nodiscard]] EarlierJobs earlierJobs(const World& world, std::span<const JobEntry> history,
                                      std::span<const std::string> released);
}  // namespace seam
