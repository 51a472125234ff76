#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/find_job.h"

namespace seam {
Command findCommand() {
  const auto options = std::make_shared<FindOptions>();
  std::vector<Option> rows{{"WORLD", &options->world, "FOLDER", "A world, which is never changed", true},
                           {"-o,--output", &options->picture, "FILE.png", "Draw the walls on a map"},
                           {"--selection", &options->selection, "FILE.csv",
                            "Write the side to keep, for seam fold and MCA Selector"},
                           {"--min-height", &options->leastHeight, "BLOCKS",
                            "Leave out walls that are lower all along; the default is 4"},
                           {"--json", &options->json, "", "Print every wall as JSON"},
                           dimensionRow(options->dimension)};
  const std::vector<Option> plan = planOptionRows(options->plan);
  rows.append_range(plan);
  return {"find", "List a world's walls along chunk borders, and say how to mend them",
          "Examples:\n"
          "  seam find world -o walls.png\n"
          "  seam find world --selection keep.csv",
          rows, [options](const Workers& workers) {
            runFind(*options, workers);
            return Exit::Done;
          }};
}
}  // namespace seam
