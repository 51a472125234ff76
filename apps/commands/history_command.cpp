#include <fmt/chrono.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/console.h"
#include "apps/jobs/settled_world.h"
#include "apps/jobs/undo_summary.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
struct HistoryArguments {
  std::string world;
  std::string dimension;
  bool json = false;
};

std::tm calendarTime(const JobEntry& job) {
  constexpr std::int64_t kYear9999 = 253'370'764'800;
  return fmt::gmtime(static_cast<std::time_t>(std::clamp<std::int64_t>(job.time, 0, kYear9999)));
}

/// The later jobs that share a chunk with it.
std::vector<std::string> namesBuiltOn(const JobEntry& job, const std::vector<JobEntry>& history) {
  std::vector<std::string> names;
  for (const JobEntry& other : history) {
    if (other.number > job.number && job.overlaps(other)) names.push_back(other.name);
  }
  return names;
}

nlohmann::json jobJson(const JobEntry& job, const std::vector<JobEntry>& history) {
  if (job.fault) return {{"name", job.name}, {"fault", job.fault->cause()}};
  const Box box = job.bounds();
  return {{"name", job.name},
          {"command", nameOf(job.kind)},
          {"time", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", calendarTime(job))},
          {"dimension", job.dimension},
          {"about", job.about},
          {"chunks", job.chunks.size()},
          {"box", box.empty() ? nlohmann::json() : nlohmann::json{box.x0, box.z0, box.x1, box.z1}},
          {"files", job.files},
          {"partial", job.partial},
          {"overlappedBy", namesBuiltOn(job, history)}};
}

void printJob(const JobEntry& job, const std::vector<JobEntry>& history) {
  if (job.fault) return printResult(fmt::format("{}: {}", job.name, job.fault->what()));
  printResult(fmt::format("{}: {} on {:%Y-%m-%d at %H:%M} UTC{}", job.name, nameOf(job.kind),
                          calendarTime(job),
                          job.partial ? ", interrupted and only partly in the world" : ""));
  printResult("      " + describeExtent(job));
  if (!job.about.empty()) printResult("      " + job.about);
  for (const std::string& name : namesBuiltOn(job, history))
    printResult(fmt::format("      \"{}\" overlaps it, and has to be undone first", name));
}

Exit listHistory(const HistoryArguments& arguments, const Workers& workers) {
  const std::filesystem::path root = requireWorldRoot(arguments.world, arguments.dimension);
  if (needsSettling(root)) {
    if (WorldLock::isTaken(root)) {
      logWarning(
          "a job there is unfinished, and the world is in use; once it is free, run this again to settle it");
    } else {
      const SettledWorld settled(root, false, workers);
    }
  }
  std::vector<JobEntry> history = readHistory(root);
  if (!arguments.dimension.empty()) {
    std::erase_if(history, [&](const JobEntry& job) {
      return !job.fault && job.dimension != dimensionId(arguments.dimension);
    });
  }
  workers.parallelFor(history.size(), [&](std::size_t i) { checkWholeJournal(root, history[i]); });
  if (arguments.json) {
    nlohmann::json jobs = nlohmann::json::array();
    for (const JobEntry& job : history) jobs.push_back(jobJson(job, history));
    printResult(toText({{"jobs", jobs}}));
    return Exit::Done;
  }
  for (const JobEntry& job : history) printJob(job, history);
  if (history.empty()) printSummary("no jobs");
  return Exit::Done;
}
}  // namespace

Command historyCommand() {
  const auto arguments = std::make_shared<HistoryArguments>();
  return {
      "history",
      "List the jobs that can be undone in a world, the oldest first",
      "If a job was interrupted, this first finishes it or rolls it back.\n\nExample:\n  seam history world",
      {{"WORLD", &arguments->world, "FOLDER", "The world", true},
       {"--json", &arguments->json, "", "Print the list as JSON"},
       {"--dimension", &arguments->dimension, "ID", "List only those in this dimension"}},
      [arguments](const Workers& workers) { return listHistory(*arguments, workers); }};
}
}  // namespace seam
