#include "apps/jobs/earlier_jobs.h"

#include <fmt/core.h>

#include "apps/jobs/arguments.h"

namespace seam {
Option releaseRow(std::vector<std::string>& names) {
  return {"--release", &names, "NAME", "Let the base that this earlier job kept be reshaped; repeats"};
}

std::vector<Box> ruinsOf(const World& world, std::span<const JobEntry> history) {
  std::vector<Box> ruins;
  for (const JobEntry& job : history) {
    if (job.dimension == world.dimension) ruins.append_range(job.ruins);
  }
  return ruins;
}

EarlierJobs earlierJobs(const World& world, std::span<const JobEntry> history,
                        std::span<const std::string> released) {
  std::vector<std::string_view> names;
  EarlierJobs earlier{.ruins = ruinsOf(world, history)};
  for (const JobEntry& job : history) {
    if (!job.fault && job.dimension != world.dimension) continue;
    names.emplace_back(job.name);
    if (std::ranges::contains(released, job.name)) continue;
    if (job.fault) throw InputError(*job.fault);
    earlier.bases.push_back({job.kept, job.title(), "--release " + shellWord(job.name)});
  }
  for (const std::string& name : released) {
    if (std::ranges::contains(names, name)) continue;
    throw InputError({"--release"}, fmt::format("no earlier job is named \"{}\"", name),
                     names.empty() ? "leave it out" : suggest(name, names));
  }
  return earlier;
}
}  // namespace seam
