#include <fmt/core.h>

#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/console.h"
#include "apps/jobs/synth_job.h"
#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libsurvey/survey_file.h"

namespace seam {
namespace {
struct SynthArguments {
  SynthOptions land;
  SynthSources sources;
  std::string shape{kBaseShapeNames.front()};
  std::string output;
};

void requireWithin(const std::string& flag, int value, int least, int most) {
  if (value < least || value > most) {
    throw InputError({flag}, fmt::format("{} is out of range", value),
                     fmt::format("give {} to {}", least, most));
  }
}

Exit synthesize(SynthArguments arguments, const Workers& workers) {
  SynthOptions& options = arguments.land;
  const auto* const shape = std::ranges::find(kBaseShapeNames, arguments.shape);
  if (shape == kBaseShapeNames.end()) {
    throw InputError({"--base"}, fmt::format("there is no shape \"{}\"", arguments.shape),
                     suggest(arguments.shape, kBaseShapeNames));
  }
  options.shape = static_cast<BaseShape>(shape - kBaseShapeNames.begin());
  requireWithin("--size", options.size, 32, options.shape == BaseShape::Diagonal ? 65'536 : 8192);
  requireWithin("--base-size", options.baseSize, 0, options.size);
  requireWithin("--lift", options.lift, -100, 200);

  Survey survey;
  const auto opened = [&](const std::filesystem::path& file) {
    refuseToOverwrite(arguments.output, {&file, 1});
  };
  survey.lands.push_back(synthesizeLand(options, workers, arguments.sources, opened));
  writeSurvey(survey, arguments.output, workers);
  printSummary(fmt::format("{0}x{0} columns of made-up land: {1}", options.size, arguments.output));
  return Exit::Done;
}
}  // namespace

Command synthCommand() {
  const auto arguments = std::make_shared<SynthArguments>();
  SynthOptions& land = arguments->land;
  return {"synth",
          "Make up a survey, to try configs without a world",
          "Examples:\n"
          "  seam synth coast --seed 7 --lift 20 -o coast.survey\n"
          "  seam synth WorldStructures/Default.json --old plains -o mine.survey",
          {{"STRUCTURE", &arguments->sources.structure, "FILE",
            "A world structure, or hills (the default), coast, mountains, plains, islands or twins"},
           {"--old", &arguments->sources.old, "STRUCTURE", "The same for the land that the base is cut from"},
           {"--assets", &arguments->sources.assets, "DIR",
            "A pack to import from, besides the structure's own; repeats"},
           {"-o,--output", &arguments->output, "FILE", "The survey; FILE.json is the JSON form", true},
           {"--seed", &land.seed, "N", "Chooses the land; the default is 1"},
           {"--size", &land.size, "N", "Blocks a side; the default is 512"},
           {"--base", &arguments->shape, "SHAPE", "chunks (the default), square or diagonal"},
           {"--base-size", &land.baseSize, "N", "Blocks that the base spans; by default, all but the band"},
           {"--lift", &land.lift, "N",
            "How far the base's land is raised, or if negative sunk; the default is 8"}},
          [arguments](const Workers& workers) { return synthesize(*arguments, workers); }};
}
}  // namespace seam
