#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/comparison.h"
#include "apps/jobs/console.h"
#include "libsurvey/files.h"
#include "preview/diff_picture.h"

namespace seam {
namespace {
struct DiffOptions {
  std::array<std::string, 2> files;
  std::string output;
  bool json = false;
  Allowance allowance;
};

Exit runDiff(const DiffOptions& options, const Workers& workers) {
  checkAllowance(options.allowance);
  refuseToOverwrite(options.output, std::vector<std::filesystem::path>{options.files[0], options.files[1]});
  std::array<std::optional<PngFile>, 2> files;
  workers.parallelFor(2, [&](std::size_t i) { files[i] = PngFile::read(options.files[i]); });
  const auto need = options.output.empty() ? Comparison::Need::Verdict : Comparison::Need::Picture;
  const Comparison comparison(*files[0], *files[1], options.allowance, need, workers);
  if (!options.output.empty()) {
    writePng(options.output, drawDiff(comparison.before(), comparison.after(), comparison.pixels, workers),
             workers);
  }
  if (options.json) {
    printResult(comparisonJson(comparison));
  } else {
    const char* indent = "";
    for (const std::string& line : describe(comparison)) printSummary(std::exchange(indent, "  ") + line);
  }
  return comparison.pixelsMatch ? Exit::Done : Exit::No;
}
}  // namespace

Command diffCommand() {
  const auto options = std::make_shared<DiffOptions>();
  std::vector<Option> rows{
      {"A", &options->files[0], "FILE", "The picture before", true},
      {"B", &options->files[1], "FILE", "The picture after", true},
      {"-o,--output", &options->output, "FILE", "Draw the changed pixels here, with each region boxed"},
      {"--json", &options->json, "", "Print the result as JSON"},
  };
  for (const Option& row : allowanceRows(options->allowance)) rows.push_back(row);
  return {"diff", "Compare two PNG files; for two plans, say which knobs and zones changed",
          "Exits with 0 if they match, and 1 if they differ.\n\nExamples:\n"
          "  seam diff old.png new.png -o diff.png\n"
          "  seam diff old.png new.png --tolerance 2 --max-pixels 100 --json",
          rows, [options](const Workers& workers) { return runDiff(*options, workers); }};
}
}  // namespace seam
