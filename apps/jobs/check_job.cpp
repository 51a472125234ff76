#include "apps/jobs/check_job.h"

#include <fmt/core.h>

#include <atomic>
#include <cctype>
#include <iterator>
#include <set>

#include "apps/jobs/check_case.h"
#include "libsurvey/files.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code unknown;
  return fs::weakly_canonical(fs::absolute(path), unknown);
}

/// Safe in a path and a URL, and unlike those `taken` even where letter case is ignored.
std::string folderName(std::string_view name, std::set<std::string>& taken) {
  constexpr std::size_t kLongest = 80;
  std::string plain;
  for (const char byte : name.substr(0, kLongest)) {
    const auto letter = static_cast<unsigned char>(byte);
    plain += std::isalnum(letter) || letter == '_' ? static_cast<char>(std::tolower(letter)) : '-';
  }
  if (taken.insert(plain).second) return plain;
  // No name has a dot left in it, so this one is free.
  return *taken.insert(fmt::format("{}.{}", plain, taken.size())).first;
}

struct Report {
  const char* file;
  std::string (*text)(std::string_view, std::span<const CaseResult>);
};
constexpr std::array kReports{Report{"index.html", htmlIndex}, Report{"junit.xml", junitXml},
                              Report{"summary.md", markdownSummary}};

void refuseToOverwriteInputs(const fs::path& suite, const std::vector<CaseRun>& runs, const fs::path& out) {
  std::set<fs::path> inputs{resolved(suite)};
  std::vector<fs::path> outputs;
  for (const CaseRun& run : runs) {
    const PreviewOptions& preview = run.test.preview;
    inputs.insert({resolved(preview.survey), resolved(preview.picture)});
    for (const std::string& config : preview.plan.configFiles) inputs.insert(resolved(config));
    outputs.append_range(outputsOf(run));
  }
  for (const Report& report : kReports) outputs.push_back(out / report.file);
  for (const fs::path& output : outputs) {
    if (!inputs.contains(resolved(output))) continue;
    throw InputError({output.string()}, "the check would write here, but it is one of the suite's own files",
                     "give --out, or the case's report, another place");
  }
}

std::vector<CaseRun> prepare(const std::vector<SuiteCase>& cases, const CheckOptions& options,
                             const fs::path& out) {
  std::set<std::string> folders;
  std::set<fs::path> goldens;
  std::vector<CaseRun> runs;
  for (const SuiteCase& test : cases) {
    const bool ownsGolden = goldens.insert(resolved(test.preview.picture)).second;
    runs.push_back({test, out, folderName(test.name, folders), options.update && ownsGolden});
  }
  return runs;
}

std::vector<CaseResult> runAll(const std::vector<CaseRun>& runs, const Workers& workers) {
  std::vector<CaseResult> results(runs.size());
  const Progress progress = showProgress("checking");
  std::atomic<std::size_t> done = 0;
  // A case that shares a golden is held to it as its owner has just left it.
  for (const bool updating : {true, false}) {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (runs[i].update == updating) chosen.push_back(i);
    }
    workers.parallelFor(chosen.size(), [&](std::size_t i) {
      results[chosen[i]] = checkCase(runs[chosen[i]], workers);
      progress(++done, runs.size());
    });
  }
  return results;
}

void print(const CaseResult& result) {
  if (result.verdict == Verdict::Error) {
    for (const std::string& reason : result.reasons) logError(fmt::format("{}: {}", result.name, reason));
    return;
  }
  printSummary(fmt::format("{:<8} {}", verdictName(result.verdict), result.name));
  for (const std::string& reason : result.reasons) printSummary("           " + reason);
}
}  // namespace

Exit runCheck(const CheckOptions& options, const Workers& workers) {
  const std::vector<SuiteCase> cases = readSuite(options.suite);
  const fs::path out = options.out.empty() ? kCheckFolder : options.out;
  const std::vector<CaseRun> runs = prepare(cases, options, out);
  refuseToOverwriteInputs(options.suite, runs, out);

  std::vector<CaseResult> results = runAll(runs, workers);
  if (results.empty())
    results.push_back({"suite", Verdict::Failed, {"it has no cases, so it checks nothing"}});
  const Verdict worst = std::ranges::max(results, {}, &CaseResult::verdict).verdict;
  std::ranges::for_each(results, print);
  printSummary(tally(results));
  if (std::error_code unknown; worst >= Verdict::Failed || !options.out.empty() || fs::exists(out, unknown)) {
    for (const Report& report : kReports) writeFile(out / report.file, report.text(options.suite, results));
  }
  if (worst >= Verdict::Failed) printSummary(fmt::format("see {}", (out / kReports[0].file).string()));
  if (worst == Verdict::Failed && !cases.empty() && !options.update)
    printSummary("--update accepts the changes");
  return worst == Verdict::Error ? Exit::Failed : worst == Verdict::Failed ? Exit::No : Exit::Done;
}
}  // namespace seam
