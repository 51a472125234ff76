#include <fmt/core.h>

#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/arguments.h"
#include "apps/jobs/dress_job.h"
#include "apps/jobs/earlier_jobs.h"
#include "apps/jobs/fold_job.h"
#include "apps/jobs/survey_job.h"
#include "configs/built_in.h"
#include "libplanner/dress/citadel.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
struct SiteArguments {
  std::string world;
  std::string dimension;
  std::string at;
  std::vector<std::string> released;
  JobOptions job;
  FoldOptions fold;
};

Document citadelFile(const std::string& name) {
  return Document::parse(builtInFile("citadel/" + name), name);
}

/// Stages the rise and the citadel on it.
Citadel stageCitadel(WorldJob& job, Column point, const EarlierJobs& earlier, const FoldSettings& settings,
                     AppliedEdits& applied, const Workers& workers, Timings& timings) {
  Config config = settings.loaded.config;
  config.bandWidth = kCitadelReach;
  if (job.world().chunks->list(Box::spanning(point, point)).empty()) {
    throw InputError({"--at"}, fmt::format("the land at {},{} is not generated", point.x, point.z),
                     "go there in the game first, or choose another point");
  }
  const Survey survey =
      runSurvey(job.world(), {.named = {Box::spanning(point, point)}, .earlier = earlier}, config, workers)
          .survey;
  const Land& land = survey.lands.front();
  const auto blocks = std::make_shared<BlockTable>();
  Declarations declared(*blocks, citadelFile);
  const Document design = citadelFile("citadel.json");
  declared.addAll(Field(design));
  std::optional<Citadel> citadel =
      planCitadel(land, point, declared.regionals().front(), blocks, config, workers);
  if (!citadel) {
    throw InputError(
        {"--at"},
        fmt::format(
            "there is no room for the citadel within {} blocks of {},{}: it keeps clear of "
            "structures, builds, earlier jobs' bases, land that is not generated, and chunks with over {} of "
            "player time",
            kCitadelShift, point.x, point.z, counted(config.livedInMinutes, "minute")),
        "choose another point, or raise the time with --set livedInMinutes=N");
  }
  timings.done("citadel");
  // The fold paints the whole site, and stocks it.
  FoldSettings bare = settings;
  bare.loaded.config.seamBiome = false;
  bare.loaded.config.wildlife = 0;
  stageDressing(dressingOf({land, citadel->plan}, citadel->pieces, bare), job.staged(), applied, workers,
                timings);
  return std::move(*citadel);
}

Exit growSite(const SiteArguments& arguments, const Workers& workers) {
  Timings timings;
  const Column point = parseColumn(arguments.at, "--at");
  FoldSettings settings = loadFoldSettings(arguments.fold, arguments.job);
  settings.site = true;
  settings.loaded.config.protectLivedIn = true;
  WorldJob job(JobKind::Site, arguments.world, arguments.dimension, arguments.job, workers);
  timings.done("open");
  AppliedEdits applied;
  const EarlierJobs earlier = earlierJobs(job.world(), job.history(), arguments.released);
  const Citadel citadel = stageCitadel(job, point, earlier, settings, applied, workers, timings);
  Fold fold = stageFold(job, {.named = citadel.ground, .earlier = earlier}, settings, workers, timings);
  fold.applied.add(applied);
  printSummary(fmt::format("citadel of {}, with its keep at {},{},{}",
                           counted(citadel.pieces.placed.size(), "piece"), citadel.keep.x, citadel.keep.y + 1,
                           citadel.keep.z));
  finishFold(job, fold, settings, arguments.job, workers, timings);
  return Exit::Done;
}
}  // namespace

Command siteCommand() {
  const auto arguments = std::make_shared<SiteArguments>();
  std::vector<Option> rows{
      {"WORLD", &arguments->world, "FOLDER", "The world to change; close the game first", true},
      {"--at", &arguments->at, "X,Z", "Where the citadel stands, or as near as there is room", true},
      dimensionRow(arguments->dimension),
      releaseRow(arguments->released)};
  appendRows(rows,
             {jobOptionRows(arguments->job), jobOutputRows(arguments->job), foldOptionRows(arguments->fold)});
  return {"site", "Build a Ley Falls site: a ruined citadel, and a seam round it",
          "Examples:\n"
          "  seam site world --at 400,-250 --dry-run -o site.png\n"
          "  seam site world --at 400,-250 --name falls --datapack",
          rows, [arguments](const Workers& workers) { return growSite(*arguments, workers); }};
}
}  // namespace seam
