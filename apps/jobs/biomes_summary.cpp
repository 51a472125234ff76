#include "apps/jobs/biomes_summary.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "apps/jobs/console.h"
#include "libsurvey/json_text.h"
#include "preview/biome_picture.h"

namespace seam {
namespace {
std::string spanText(Interval span) { return fmt::format("{:.6g} to {:.6g}", span.low, span.high); }

std::string rangeText(const WorldStructure& structure, std::size_t index) {
  const BiomeRange& range = structure.ranges[index];
  return fmt::format("{} ({})", biomeLabel(structure, range.biome), spanText(range.span));
}

void printShares(const WorldStructure& structure, const RangeReport& report) {
  std::size_t width = 0;
  for (const std::string& id : structure.biomes) width = std::max(width, id.size());
  for (std::size_t code = 0; code < structure.biomes.size(); ++code) {
    std::vector<std::string> spans;
    for (const BiomeRange& range : structure.ranges) {
      if (range.biome == code) spans.push_back(spanText(range.span));
    }
    if (code == 0) spans.emplace_back("the default");
    printSummary(fmt::format("  {:{}}  {:>6}  {}", biomeLabel(structure, static_cast<BiomeCode>(code)), width,
                             shareOfArea(report, report.columns[code]), fmt::join(spans, ", ")));
  }
}

/// Five bins to a line, each with the biomes that its values go to.
void printHistogram(const WorldStructure& structure, const RangeReport& report) {
  constexpr std::size_t kBinsALine = 5;
  constexpr std::int64_t kLongestBar = 30;
  const DensityHistogram& histogram = report.histogram;
  std::vector<std::pair<Interval, std::int64_t>> lines;
  for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
    if (lines.empty() || std::fmod(histogram.first + static_cast<double>(bin), kBinsALine) == 0)
      lines.push_back({{histogram.edge(bin) + 0.0, 0}, 0});
    lines.back().first.high = histogram.edge(bin + 1) + 0.0;
    lines.back().second += histogram.counts[bin];
  }
  lines.insert(lines.begin(), {{histogram.seen.low, histogram.edge(0)}, histogram.below});
  lines.push_back({{histogram.edge(histogram.counts.size()), histogram.seen.high}, histogram.above});
  std::int64_t most = 1;
  for (const auto& [span, columns] : lines) most = std::max(most, columns);
  for (const auto& [span, columns] : lines) {
    if (columns == 0) continue;
    const auto meets = [within = span](Interval other) {
      return other.low < within.high && within.low < other.high;
    };
    std::set<BiomeCode> codes;
    for (const BiomeRange& range : structure.ranges) {
      if (meets(range.span)) codes.insert(range.biome);
    }
    if (std::ranges::any_of(report.gaps, meets)) codes.insert(0);
    std::string names;
    for (const BiomeCode code : codes) names += (names.empty() ? "" : ", ") + biomeLabel(structure, code);
    printSummary(fmt::format("  {:>16}  {:>6}  {:{}}  {:.80}", spanText(span), shareOfArea(report, columns),
                             std::string(static_cast<std::size_t>(columns * kLongestBar / most), '#'),
                             kLongestBar, names));
  }
}

void printFindings(const WorldStructure& structure, const RangeReport& report) {
  for (const RangeOverlap& overlap : report.overlaps) {
    printSummary(fmt::format("overlap: {} takes {} from {}", rangeText(structure, overlap.winner),
                             spanText(overlap.span), rangeText(structure, overlap.loser)));
  }
  for (const Interval gap : report.gaps)
    printSummary(fmt::format("gap: {} falls to the default, {}", spanText(gap), biomeLabel(structure, 0)));
  for (const auto [range, cause] : report.idle) {
    const std::string what = rangeText(structure, range);
    printSummary(cause == IdleRange::Cause::Hidden
                     ? fmt::format("never reached: {}; earlier ranges take all of it", what)
                 : cause == IdleRange::Cause::Beyond
                     ? fmt::format("never reached: {}; the density can only run from {}", what,
                                   spanText(structure.density.result.bounds))
                     : fmt::format("not reached in this area: {}", what));
  }
  if (report.histogram.undefined > 0) {
    printSummary(
        fmt::format("{} columns have no density (NaN), and fall to the default", report.histogram.undefined));
  }
  if (!report.spawns.empty()) printSummary(fmt::format("spawn points in the area: {}", report.spawns.size()));
  if (report.spawnsLeftOut)
    printSummary("there are too many spawn points to show them all; try a smaller --area");
}

nlohmann::json spanJson(Interval span) { return {{"min", span.low}, {"max", span.high}}; }

nlohmann::json rangeJson(const WorldStructure& structure, std::size_t index) {
  const BiomeRange& range = structure.ranges[index];
  nlohmann::json entry = spanJson(range.span);
  entry.update({{"index", index}, {"path", range.path}, {"biome", structure.biomes[range.biome]}});
  return entry;
}
}  // namespace

void summariseBiomes(const WorldStructure& structure, const RangeReport& report) {
  printSummary(fmt::format("{}x{} columns", report.area.width(), report.area.depth()));
  printShares(structure, report);
  if (!report.histogram.seen.empty())
    printSummary(fmt::format("density {}", spanText(report.histogram.seen)));
  printHistogram(structure, report);
  printFindings(structure, report);
}

std::string biomesJson(const WorldStructure& structure, const RangeReport& report, std::int64_t seed) {
  using nlohmann::json;
  const Box& area = report.area;
  const DensityHistogram& histogram = report.histogram;
  json out{{"area", {area.x0, area.z0, area.x1, area.z1}},
           {"seed", seed},
           {"transitionDistance", structure.transitionDistance},
           {"edgeReach", structure.edgeReach()},
           {"density", spanJson(histogram.seen)},
           {"densityBounds", spanJson(structure.density.result.bounds)},
           {"histogram",
            {{"counts", histogram.counts},
             {"below", histogram.below},
             {"above", histogram.above},
             {"nan", histogram.undefined}}},
           {"spawnsLeftOut", report.spawnsLeftOut}};
  for (const char* list : {"ranges", "overlaps", "gaps", "unreachable", "unmet", "spawns"})
    out[list] = json::array();
  for (std::size_t bin = 0; bin <= histogram.counts.size(); ++bin)
    out["histogram"]["edges"].push_back(histogram.edge(bin));
  const std::vector<Rgb> colours = biomeMapColours(structure);
  for (std::size_t code = 0; code < structure.biomes.size(); ++code) {
    out["biomes"].push_back(
        {{"code", code},
         {"name", structure.biomes[code]},
         {"columns", report.columns[code]},
         {"share", static_cast<double>(report.columns[code]) / static_cast<double>(area.area())},
         {"colour", fmt::format("#{:06x}", packed(colours[code]))}});
  }
  for (std::size_t i = 0; i < structure.ranges.size(); ++i) out["ranges"].push_back(rangeJson(structure, i));
  for (const RangeOverlap& overlap : report.overlaps) {
    out["overlaps"]
        .emplace_back(spanJson(overlap.span))
        .update({{"winner", rangeJson(structure, overlap.winner)},
                 {"loser", rangeJson(structure, overlap.loser)}});
  }
  for (const Interval gap : report.gaps) out["gaps"].push_back(spanJson(gap));
  for (const auto [range, cause] : report.idle) {
    json& entry = out[cause == IdleRange::Cause::Unmet ? "unmet" : "unreachable"].emplace_back(
        rangeJson(structure, range));
    if (cause != IdleRange::Cause::Unmet)
      entry["reason"] = cause == IdleRange::Cause::Hidden ? "hidden" : "beyond";
  }
  for (const auto& [at, biome] : report.spawns)
    out["spawns"].push_back({{"at", {at.x, at.y, at.z}}, {"biome", structure.biomes[biome]}});
  return toText(out);
}
}  // namespace seam
