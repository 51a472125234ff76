#include "apps/jobs/undo_summary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "apps/jobs/arguments.h"
#include "apps/jobs/console.h"
#include "libsurvey/box_text.h"
#include "libsurvey/json_text.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
struct ConflictWords {
  std::string_view key;
  std::string_view why;
};

ConflictWords wordsFor(Conflict::Kind kind) {
  switch (kind) {
    case Conflict::Kind::Block:
      return {"block", "a player has built or dug there"};
    case Conflict::Kind::Container:
      return {"container", "its contents have changed"};
    case Conflict::Kind::Animal:
      return {"animal", "a player has named, tamed or leashed it"};
    case Conflict::Kind::Outdated:
      break;
  }
  return {"outdated", "its old data does not fit the upgraded chunk"};
}
}  // namespace

std::string describeExtent(const JobEntry& job) {
  std::string text = counted(job.chunks.size(), "chunk");
  if (const Box box = job.bounds(); !box.empty()) text += fmt::format(" in {}", boxText(box));
  if (job.dimension != dimensionId({})) text += " of " + job.dimension;
  if (!job.files.empty()) text += ", and " + counted(job.files.size(), "datapack file");
  return text;
}

std::string undoCommandFor(const std::filesystem::path& world, const JobEntry& job) {
  return fmt::format("seam undo {} {}", shellWord(world.string()), shellWord(job.name));
}

void refuseIfBuiltOn(const JobEntry& job, std::span<const JobEntry> order,
                     const std::filesystem::path& world) {
  if (order.size() == 1) return;
  std::string later;
  for (const JobEntry& other : order.first(order.size() - 1))
    later += (later.empty() ? "" : ", then ") + other.title();
  throw InputError({world.string()}, fmt::format("later jobs overlap {}", job.title()),
                   fmt::format("first undo {}; or undo them all at once: {} --with-later", later,
                               undoCommandFor(world, job)));
}

std::vector<std::string> describeUndo(const JobEntry& job, const UndoReport& report, bool dryRun) {
  std::string line = fmt::format("{} {}: {} restored", dryRun ? "would undo" : "undid", job.title(),
                                 counted(report.restored, "chunk"));
  if (report.merged > 0)
    line += fmt::format(", {} merged with what was saved since", counted(report.merged, "chunk"));
  if (report.strays > 0) line += fmt::format(", {} found further off", counted(report.strays, "animal"));
  std::vector<std::string> lines = describeLeftovers(report);
  lines.insert(lines.begin(), line);
  return lines;
}

std::vector<std::string> describeLeftovers(const UndoReport& report) {
  constexpr std::size_t kMostNamed = 20;
  std::vector<std::string> lines;
  if (!report.conflicts.empty())
    lines.push_back(
        fmt::format("{}, where the world stays as it is now:", counted(report.conflicts.size(), "conflict")));
  for (std::size_t i = 0; i < report.conflicts.size(); ++i) {
    const auto& [kind, at, name] = report.conflicts[i];
    const std::string line = fmt::format("  {} {} {}  {}: {}", at.x, at.y, at.z, name, wordsFor(kind).why);
    i < kMostNamed ? lines.push_back(line) : logDetail(line);
  }
  if (report.conflicts.size() > kMostNamed) {
    lines.push_back(
        fmt::format("  and {} more, which --verbose names", report.conflicts.size() - kMostNamed));
  }
  if (report.deleted > 0)
    lines.push_back(
        fmt::format("left out {} deleted or generated anew since", counted(report.deleted, "chunk")));
  for (const std::string& damage : report.overwritten)
    lines.push_back(damage + "; it is back as it was before the job");
  for (const std::string& file : report.editedFiles)
    lines.push_back(fmt::format("kept {}, which has been edited since", file));
  if (!report.sharedFiles.empty())
    lines.push_back(
        fmt::format("kept {} that another job needs", counted(report.sharedFiles.size(), "datapack file")));
  return lines;
}

std::string undoJson(std::span<const JobEntry> jobs, std::span<const UndoReport> reports) {
  nlohmann::json undone = nlohmann::json::array();
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const UndoReport& report = reports[i];
    nlohmann::json conflicts = nlohmann::json::array();
    for (const auto& [kind, at, name] : report.conflicts)
      conflicts.push_back({{"kind", wordsFor(kind).key}, {"at", {at.x, at.y, at.z}}, {"name", name}});
    undone.push_back({{"name", jobs[i].name},
                      {"restoredChunks", report.restored},
                      {"mergedChunks", report.merged},
                      {"deletedChunks", report.deleted},
                      {"conflicts", conflicts},
                      {"overwritten", report.overwritten},
                      {"editedFiles", report.editedFiles},
                      {"sharedFiles", report.sharedFiles}});
  }
  return toText({{"undone", undone}});
}
}  // namespace seam
