#include "apps/jobs/world_picture.h"

#include <fmt/core.h>

#include "apps/jobs/side_outputs.h"
#include "apps/jobs/survey_job.h"
#include "apps/jobs/world_job.h"
#include "libworld/world_view.h"
#include "preview/png.h"
#include "preview/solid/iso.h"

namespace seam {
namespace {
void checkWorldLook(const PreviewOptions& options, const Look& look) {
  constexpr int kWidestCrop = 2048;
  if (look.view != View::Iso || !look.crop) {
    throw InputError({options.survey}, "it is a folder, and a world is drawn only with --view iso and --crop",
                     "add --view iso --crop X0,Z0,X1,Z1; for a plan, give the file that `seam survey` saves");
  }
  if (std::max(look.crop->width(), look.crop->depth()) > kWidestCrop)
    throw InputError({"--crop"}, fmt::format("it is over {} blocks a side", kWidestCrop),
                     "give a smaller box");
  const PlanOptions& plan = options.plan;
  if (options.watch || !options.outputs.empty() || !options.probes.empty() ||
      !options.view.overlays.empty() || !(plan.style + plan.seed).empty() || !plan.settings.empty() ||
      !plan.configFiles.empty()) {
    throw InputError({options.survey}, "a world is drawn as it is, so the options for a plan do not apply",
                     "leave them out, or give a survey");
  }
}

/// The lowest y to draw; nothing if no land is loaded.
std::optional<int> floorOfBlocks(const BlockView& view, const Box& box) {
  GroundCensus census;
  bool any = false;
  forEachColumn(box, [&](Column c) {
    BlockPos p{c.x, view.top(c), c.z};
    if (p.y == kNoHeight) return;
    while (p.y > view.heights().min && view.blocks().classOf(view.at(p)).kind != BlockKind::Solid) --p.y;
    census.add(p.y);
    any = true;
  });
  return any ? std::optional(census.floor()) : std::nullopt;
}
}  // namespace

bool namesWorld(const std::string& input) {
  std::error_code ignored;
  return std::filesystem::is_directory(input, ignored) ||
         std::filesystem::path(input).filename() == "level.dat";
}

void previewWorld(const PreviewOptions& options, const Workers& workers) {
  const Look look = parseLook(options.view);
  checkWorldLook(options, look);
  checkPictureName(options.picture);
  const Box box = look.crop.value_or(Box{});
  const World world = openWorld(options.survey, options.dimension);
  refuseToWriteInto(world, options.picture);
  warnOfUnfinishedJob(world);
  BlockTable blocks;
  std::vector<std::string> warnings;
  const std::shared_ptr<const BlockView> view = viewWorld(world, box, blocks, workers, warnings);
  for (const std::string& warning : warnings) logWarning(warning);
  const std::optional<int> floor = floorOfBlocks(*view, box);
  if (!floor) throw InputError({"--crop"}, "the world has no generated land there", "give another box");

  const double scale = look.scale > 0 ? look.scale : isoScale(box, kUsualPanelSide * 3 / 2);
  const Panel panel = isoPanel(view, {box, {}, *floor, look.side, scale}, workers);
  writePng(options.picture,
           look.bare ? drawBare(panel)
                     : drawSheet({.title = "The world", .subtitle = "as saved", .panels = {panel}}),
           workers);
  printSummary(fmt::format("wrote {}", options.picture));
}
}  // namespace seam
