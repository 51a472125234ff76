#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/port_job.h"

namespace seam {
Command portCommand() {
  const auto options = std::make_shared<PortOptions>();
  std::vector<Option> rows{
      {"OLD", &options->old, "FOLDER", "The world that has the base; it is never changed", true},
      {"NEW", &options->fresh, "FOLDER", "The world that gets it, at the same coordinates", true},
      {"--margin", &options->margin, "agree|even",
       "Grow towards where the two worlds agree (the default), or two chunks all round"},
      {"--reach", &options->reach, "CHUNKS", "How far the margin may grow; the default is 8"},
      {"--no-fold", &options->noFold, "", "Bring the chunks over, and leave the edge as it is"},
      {"--selection", &options->selection, "FILE.csv", "Write the chunks that come over, for MCA Selector"},
      {"--json", &options->json, "", "Print the chunks and the edge's figures as JSON"},
      dimensionRow(options->dimension)};
  appendRows(rows, {keepOptionRows(options->keep), jobOptionRows(options->job), jobOutputRows(options->job),
                    foldOptionRows(options->fold)});
  return {"port", "Move a base into a new world with a margin of its land, and fold the seam",
          "Examples:\n"
          "  seam port old new --keep-built --dry-run -o port.png\n"
          "  seam port old new --keep-box -48,-32,31,47 --name home",
          rows, [options](const Workers& workers) {
            runPort(*options, workers);
            return Exit::Done;
          }};
}
}  // namespace seam
