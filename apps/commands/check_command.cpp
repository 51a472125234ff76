#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/check_job.h"

namespace seam {
Command checkCommand() {
  const auto options = std::make_shared<CheckOptions>();
  return {"check",
          "Draw each case of a suite and compare it with its golden picture",
          "A suite, with paths relative to its file and any preview option in a case:\n"
          R"(  {"cases": [{"name": "coast", "survey": "coast.survey", "config": "a.json", "view": "zones",)"
          "\n"
          R"(              "golden": "golden/coast.png"}]})"
          "\n\nExits with 0 if every case passes, 1 if one fails, and 2 if one cannot run.",
          {{"SUITE", &options->suite, "FILE", "The list of cases", true},
           {"--update", &options->update, "",
            "Accept the changes: rewrite each golden that differs or is missing"},
           {"--out", &options->out, "DIR",
            std::string("The folder for the reports; the default is ") + kCheckFolder}},
          [options](const Workers& workers) { return runCheck(*options, workers); }};
}
}  // namespace seam
