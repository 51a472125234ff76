#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/console.h"
#include "apps/jobs/plan_options.h"
#include "libplanner/config/config_text.h"

namespace seam {
namespace {
struct ConfigOptions {
  PlanOptions plan;
  bool schema = false;
  bool explain = false;
  bool knobs = false;
};

std::string answer(const ConfigOptions& options) {
  if (options.schema + options.explain + options.knobs > 1) {
    throw InputError({}, "--schema, --explain and --knobs each print something else", "give one of them");
  }
  if (options.schema) return configSchema();
  if (options.knobs) return knobTable();
  const LoadedConfig loaded = loadConfig(options.plan);
  return options.explain ? explainConfig(loaded.config, loaded.sources) : configFile(loaded.config);
}
}  // namespace

Command configCommand() {
  const auto options = std::make_shared<ConfigOptions>();
  std::vector<Option> rows = planOptionRows(options->plan);
  rows.insert(rows.end(),
              {{"--explain", &options->explain, "", "Say which file or flag set each value"},
               {"--schema", &options->schema, "", "Print the JSON Schema, for editors"},
               {"--knobs", &options->knobs, "", "Print every knob's defaults and range in Markdown"}});
  return {"config", "Print the whole config, its schema, or where each value came from",
          "Knobs:\n" + knobHelp() +
              "\n\nExamples:\n"
              "  seam config --style gorge --set lagoonWidth=60 > gorge.json\n"
              "  seam config -c plan.png --explain",
          rows, [options](const Workers&) {
            printResult(answer(*options));
            return Exit::Done;
          }};
}
}  // namespace seam
