#include <fmt/core.h>

#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/console.h"
#include "apps/jobs/settled_world.h"
#include "apps/jobs/timings.h"
#include "apps/jobs/undo_summary.h"
#include "libworld/journal/world_change.h"

namespace seam {
namespace {
struct UndoArguments {
  std::string world;
  std::string name;
  std::string dimension;
  bool dryRun = false;
  bool withLater = false;
  bool force = false;
  bool json = false;
};

[[noreturn]] void refuseUnknownJob(const UndoArguments& arguments, const std::vector<JobEntry>& history) {
  std::vector<std::string_view> names;
  names.reserve(history.size());
  for (const JobEntry& job : history) names.emplace_back(job.name);
  throw InputError({arguments.world}, fmt::format("it has no job named \"{}\"", arguments.name),
                   names.empty() ? "it has no jobs to undo" : suggest(arguments.name, names));
}

Exit undoJob(const UndoArguments& arguments, const Workers& workers) {
  Timings timings;
  const std::filesystem::path root = requireWorldRoot(arguments.world, arguments.dimension);
  const SettledWorld settled(root, arguments.dryRun, workers);
  const std::vector<JobEntry> history = readHistory(root);
  const auto job = std::ranges::find(history, arguments.name, &JobEntry::name);
  if (job == history.end()) {
    if (!settled.settled(arguments.name)) refuseUnknownJob(arguments, history);
    arguments.json ? printResult(undoJson({}, {}))
                   : printSummary(fmt::format("nothing of \"{}\" is left in the world", arguments.name));
    return Exit::Done;
  }
  const std::vector<JobEntry> order = undoOrder(*job, history);
  if (!arguments.withLater) refuseIfBuiltOn(*job, order, arguments.world);
  if (!arguments.dimension.empty() && dimensionId(arguments.dimension) != job->dimension) {
    throw InputError({"--dimension"}, fmt::format("{} is in {}", job->title(), job->dimension),
                     "leave it out: the name is enough");
  }
  const World world = openWorld(root, job->dimension);
  if (!arguments.dryRun) requireChangeable(world);
  WorldChange change(world);
  std::vector<UndoReport> reports;
  reports.reserve(order.size());
  for (const JobEntry& undone : order)
    reports.push_back(change.undo(undone, arguments.force ? UndoRisks::Accept : UndoRisks::Refuse, workers));
  for (UndoReport& report : reports) {  // the job that needed a file may have gone next
    std::erase_if(report.sharedFiles, [&](const std::string& file) {
      return std::ranges::none_of(change.history(),
                                  [&](const JobEntry& left) { return left.needsFile(file); });
    });
  }
  timings.done("undo");
  if (!arguments.dryRun) change.commit(nullptr, workers);
  timings.done("commit");

  if (arguments.json) printResult(undoJson(order, reports));
  for (std::size_t i = 0; i < order.size() && !arguments.json; ++i) {
    for (const std::string& line : describeUndo(order[i], reports[i], arguments.dryRun)) printSummary(line);
  }
  return Exit::Done;
}
}  // namespace

Command undoCommand() {
  const auto arguments = std::make_shared<UndoArguments>();
  return {"undo",
          "Take a fold, site, port or placement back, and keep what players have built since",
          "Examples:\n"
          "  seam undo world north-shore\n"
          "  seam undo world north-shore --dry-run --verbose",
          {{"WORLD", &arguments->world, "FOLDER", "The world", true},
           {"NAME", &arguments->name, "NAME", "The job, as `seam history` lists it", true},
           {"--dry-run", &arguments->dryRun, "", "Say what would change, and leave the world alone"},
           {"--with-later", &arguments->withLater, "", "Also undo the later jobs that overlap it"},
           {"--force", &arguments->force, "",
            "Go on though items, a damaged chunk or the design of a sign, banner or head may be lost"},
           {"--json", &arguments->json, "", "Print the result, with every conflict, as JSON"},
           {"--dimension", &arguments->dimension, "ID", "Not needed; if it is given, it must be the job's"}},
          [arguments](const Workers& workers) { return undoJob(*arguments, workers); }};
}
}  // namespace seam
