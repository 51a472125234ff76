#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/sweep_job.h"

namespace seam {
Command sweepCommand() {
  const auto options = std::make_shared<SweepOptions>();
  std::vector<Option> rows{
      {"SURVEY", &options->survey, "FILE", "What `seam survey` or `seam synth` saved", true},
      {"--vary", &options->varied, "KEY=A,B,C",
       "A knob and its values, where 1..6 counts; a second one goes down the sheet", true},
      {"-o,--output", &options->sheet, "FILE", "The sheet; the default is sheet.png"}};
  appendRows(
      rows, {viewOptionRows(options->view), planOptionRows(options->plan), planOutputRows(options->outputs)});
  return {"sweep", "Draw a contact sheet over one or two knobs, or over seeds",
          "Examples:\n"
          "  seam sweep base.survey --vary seed=1..6\n"
          "  seam sweep base.survey --vary lagoonWidth=20,44,80 --vary style=calm,gorge -o sheet.png",
          rows, [options](const Workers& workers) {
            runSweep(*options, workers);
            return Exit::Done;
          }};
}
}  // namespace seam
