#include "apps/jobs/earlier_jobs.h"

#include <fmt/core.h>

#include "apps/jobs/arguments.h"
#include "libsurvey/box_set.h"

namespace seam {
Option releaseRow(std::vector<std::string>& names) {
  return {"--release", &names, "NAME", "Let the base that this earlier job kept be reshaped; repeats"};
}

EarlierJobs earlierJobs(const World& world, std::span<const JobEntry> history,
                        std::span<const std::string> released) {
  std::vector<std::string_view> names;
  EarlierJobs earlier;
  for (const JobEntry& job : history) {
    if (job.dimension != world.dimension) continue;
    names.emplace_back(job.name);
    earlier.ruins.insert(earlier.ruins.end(), job.ruins.begin(), job.ruins.end());
    if (std::ranges::count(released, job.name) > 0) continue;
    earlier.bases.push_back(
        {job.kept,
         fmt::format("the base of {} is within reach, and stays as it is; --release {} lets it change",
                     job.title(), shellWord(job.name))});
  }
  for (const std::string& name : released) {
    if (std::ranges::count(names, name) > 0) continue;
    throw InputError({"--release"}, fmt::format("no earlier job is named \"{}\"", name),
                     names.empty() ? "leave it out" : suggest(name, names));
  }
  return earlier;
}

std::vector<Box> baseLeftBy(const Landscape& after) {
  const auto& [land, plan] = after;
  std::vector<Box> runs;
  for (std::size_t number = 0; number < plan.layout().size(); ++number) {
    const TilePos tile = plan.layout().tiles()[number];
    const auto keep = plan.keep.tile(number);
    if (std::ranges::find(keep, Keep::Base) == keep.end()) continue;
    const auto marks = land.marks.tileAt(tile);
    const auto stays = [&](Column c) {
      const Slot i = TileLayout::withinTile(c);
      return keep[i] == Keep::Base &&
             (land.area.empty() || land.area.contains(c) || !marks[i].has(Mark::Wearable));
    };
    const Box box = tile.box();
    for (int z = box.z0; z <= box.z1; ++z) {
      for (int x = box.x0; x <= box.x1; ++x) {
        const int first = x;
        while (x <= box.x1 && stays({x, z})) ++x;
        if (x > first) runs.push_back({first, z, x - 1, z});
      }
    }
  }
  return joinedEndToEnd(std::move(runs));
}
}  // namespace seam
