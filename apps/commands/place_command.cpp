#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/place_job.h"

namespace seam {
Command placeCommand() {
  const auto options = std::make_shared<PlaceOptions>();
  std::vector<Option> rows{
      {"INPUT", &options->input, "PATH", "A case's JSON file; with --script, a world or a survey", true},
      {"--script", &options->script, "FILE", "The declarations, in Lua or JSON"},
      {"--area", &options->area, "BOX", "Where to try them: X0,Z0,X1,Z1"},
      {"-o,--output", &options->picture, "FILE", "Draw a map of the sites, coloured by reason"},
      {"--json", &options->json, "", "Print the result as JSON"},
      {"--seed", &options->seed, "N", "Chooses the sites, turns and weathering; 0 by default"},
      {"--plans", &options->plans, "FILE",
       "Keep regional structures' plans here, and go on with those that it has"},
      dimensionRow(options->dimension),
      {"--apply", &options->apply, "", "Build what is accepted in the world, as a job that can be undone"}};
  for (Option& row : jobOptionRows(options->job)) rows.push_back(std::move(row));
  return {"place", "Try a structure in a case file, or a script's over an area, and say why it is rejected",
          "Only --apply changes the world. Exits with 1 if nothing is accepted.\n\nExamples:\n"
          "  seam place case.json --json\n"
          "  seam place saves/world --script shrine.lua --area -200,-200,200,200 -o sites.png\n"
          "  seam place saves/world --script shrine.lua --area -200,-200,200,200 --apply --name shrines",
          rows, [options](const Workers& workers) {
            return options->script.empty() ? placeCase(*options) : placeOverArea(*options, workers);
          }};
}
}  // namespace seam
