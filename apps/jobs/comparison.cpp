#include "apps/jobs/comparison.h"

#include <fmt/format.h>

#include "apps/jobs/console.h"
#include "apps/jobs/picture_record.h"
#include "libplanner/config/config_text.h"
#include "libplanner/config/knob_values.h"
#include "libsurvey/json_text.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
constexpr std::size_t kMostListed = 8;

std::optional<PlanChanges> findPlanChanges(const PngFile& a, const PngFile& b, const Workers& workers) {
  const std::optional<PictureRecord> before = readRecord(a);
  const std::optional<PictureRecord> after = readRecord(b);
  if (!before || !after) return std::nullopt;
  PlanChanges changes{.before = before->config,
                      .after = after->config,
                      .origins = {{"survey", before->surveyHash, after->surveyHash},
                                  {"planner", before->planner, after->planner},
                                  {"view", before->view, after->view}},
                      .layers = comparePlans(a, b, workers)};
  std::erase_if(changes.origins, [](const ValueChange& change) { return change.from == change.to; });
  return changes;
}

std::string inWorld(const Box& box) {
  return fmt::format("x {} to {}, z {} to {}", box.x0, box.x1, box.z0, box.z1);
}

std::string verdict(const Comparison& comparison) {
  const Raster& a = comparison.before();
  const Raster& b = comparison.after();
  if (comparison.changedPixels() == 0)
    return comparison.planChanged() ? "the same pixels, but another plan" : "no difference";
  const std::string changed = fmt::format("{} changed in {}", counted(comparison.changedPixels(), "pixel"),
                                          counted(std::ssize(comparison.pixels.regions), "region"));
  if (comparison.pixels.overhangs.empty())
    return changed + (comparison.pixelsMatch ? ", within the budget" : "");
  return fmt::format("the size went from {}x{} to {}x{}; {}", a.width, a.height, b.width, b.height, changed);
}

template <class Items, class Describe>
void listFirst(std::vector<std::string>& lines, const Items& items, std::string_view noun,
               Describe describeItem) {
  for (std::size_t i = 0; i < std::min(items.size(), kMostListed); ++i)
    lines.push_back(describeItem(items[i]));
  if (items.size() > kMostListed) {
    lines.push_back("and " + counted(static_cast<std::int64_t>(items.size() - kMostListed), noun));
  }
}

std::string describeLayer(const LayerChange& change) {
  const Region all = total(change.regions);
  const std::string amount = change.listed ? fmt::to_string(all.count) : counted(all.count, "column");
  const std::string places =
      change.regions.size() == 1 ? "" : fmt::format("{} places, the largest at ", change.regions.size());
  return fmt::format("{}: {} changed, at {}{}", change.layer, amount, places,
                     inWorld(change.regions.front().box));
}

template <class Items, class Write>
std::string jsonArray(const Items& items, Write write) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + write(item);
  return '[' + text + ']';
}

std::string regionMembers(const Region& region, std::string_view unit) {
  const Box& box = region.box;
  return fmt::format(R"("box": [{}, {}, {}, {}], "{}": {})", box.x0, box.z0, box.x1, box.z1, unit,
                     region.count);
}

std::string regionsJson(const std::vector<Region>& regions, std::string_view unit) {
  return jsonArray(regions, [&](const Region& region) { return '{' + regionMembers(region, unit) + '}'; });
}

std::string planJson(const PlanChanges& plan) {
  std::vector<Knob> changed(knobs().begin(), knobs().end());
  std::erase_if(changed, [&](const Knob& knob) { return sameValue(knob, plan.before, plan.after); });
  const auto turn = [&](const Knob& knob) {
    return fmt::format(R"({{"key": "{}", "from": {}, "to": {}}})", knob.key, knobJson(plan.before, knob),
                       knobJson(plan.after, knob));
  };
  const auto move = [](const ZoneMove& moved) {
    return fmt::format(R"({{"from": "{}", "to": "{}", {}}})", moved.from, moved.to,
                       regionMembers(moved.columns, "columns"));
  };
  const auto layer = [](const LayerChange& change) {
    return fmt::format(R"({{"layer": "{}", {}, "regions": {}}})", change.layer,
                       regionMembers(total(change.regions), "count"), regionsJson(change.regions, "count"));
  };
  std::string origins;
  for (const ValueChange& change : plan.origins) {
    origins += fmt::format(R"(, "{}": {{"from": {}, "to": {}}})", change.name, quoteJson(change.from),
                           quoteJson(change.to));
  }
  return fmt::format(R"({{"knobs": {}, "zoneMoves": {}, "layers": {}{}}})", jsonArray(changed, turn),
                     jsonArray(plan.layers.moves, move), jsonArray(plan.layers.layers, layer), origins);
}
}  // namespace

std::vector<Option> allowanceRows(Allowance& allowance) {
  return {{"--tolerance", &allowance.tolerance, "N",
           "Ignore a pixel whose channels each moved by N in 255 or less"},
          {"--max-pixels", &allowance.maxPixels, "N", "Allow up to N changed pixels"}};
}

void checkAllowance(const Allowance& allowance) {
  if (allowance.tolerance < 0 || allowance.tolerance > 255) {
    throw InputError({}, fmt::format("the tolerance cannot be {}", allowance.tolerance),
                     "give a whole number from 0 to 255");
  }
  if (allowance.maxPixels < 0) throw InputError({}, "the pixel budget cannot be negative", "give 0 or more");
}

Comparison::Comparison(const PngFile& a, const PngFile& b, const Allowance& allowance, Need need,
                       const Workers& workers) {
  const auto read = need == Need::Picture ? decodePng : measurePng;
  workers.parallelFor(2, [&](std::size_t i) { rasters_[i] = read(i == 0 ? a : b); });
  if (need == Need::Picture) {
    pixels = comparePixels(before(), after(), allowance.tolerance, workers);
  } else if (!isOurs(a) || a.bytes() != b.bytes()) {  // ours is sound if its checksums hold
    pixels = comparePixels(a, b, allowance.tolerance, workers);
  }
  pixelsMatch = pixels.overhangs.empty() && changedPixels() <= allowance.maxPixels;
  try {
    plan = findPlanChanges(a, b, workers);
  } catch (const InputError& error) {
    logWarning(fmt::format("comparing pixels only: {}: {}", error.place().file, error.cause()));
  }
}

std::vector<std::string> describe(const Comparison& comparison) {
  std::vector<std::string> lines{verdict(comparison)};
  listFirst(lines, comparison.pixels.regions, "more region", [](const Region& region) {
    const Box& box = region.box;
    return fmt::format("{} from {},{} to {},{}", counted(region.count, "pixel"), box.x0, box.z0, box.x1,
                       box.z1);
  });
  if (!comparison.plan) return lines;
  for (const ValueChange& change : comparison.plan->origins) {
    lines.push_back(fmt::format("{}: {} -> {}", change.name, quoteJson(change.from), quoteJson(change.to)));
  }
  for (const std::string& line : describeChanges(comparison.plan->before, comparison.plan->after))
    lines.push_back(line);
  for (const LayerChange& change : comparison.plan->layers.layers) lines.push_back(describeLayer(change));
  listFirst(lines, comparison.plan->layers.moves, "smaller move", [](const ZoneMove& move) {
    return fmt::format("{} -> {}: {}, within {}", move.from, move.to, counted(move.columns.count, "column"),
                       inWorld(move.columns.box));
  });
  return lines;
}

std::string comparisonJson(const Comparison& comparison) {
  const Raster& a = comparison.before();
  const Raster& b = comparison.after();
  return fmt::format(
      R"({{"match": {}, "changedPixels": {}, "sizes": [[{}, {}], [{}, {}]], "regions": {}{}}})",
      comparison.pixelsMatch, comparison.changedPixels(), a.width, a.height, b.width, b.height,
      regionsJson(comparison.pixels.regions, "pixels"),
      comparison.plan ? R"(, "plan": )" + planJson(*comparison.plan) : "");
}
}  // namespace seam
