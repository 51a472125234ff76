// What a job must respect of the jobs that a world has had before it.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "apps/cli.h"
#include "libplanner/seam/plan.h"
#include "libworld/journal/journal_file.h"
#include "libworld/survey/world_survey.h"

namespace seam {
/// The row for --release, which points into `names`.
[[nodiscard]] Option releaseRow(std::vector<std::string>& names);

/// Of those in the world's dimension. The bases of the jobs that are `released` are left out.
/// Throws InputError if one of those names no job.
[[nodiscard]] EarlierJobs earlierJobs(const World& world, std::span<const JobEntry> history,
                                      std::span<const std::string> released = {});

/// The base as a plan leaves it. A margin beyond the land's `area` is left out, as it has yet to wear.
[[nodiscard]] std::vector<Box> baseLeftBy(const Landscape& after);
}  // namespace seam
