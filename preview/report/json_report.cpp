#include "preview/report/json_report.h"

#include <nlohmann/json.hpp>

#include <cmath>

#include "libplanner/config/config_text.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
using nlohmann::json;

json jsonOf(BlockPos at) { return {at.x, at.y, at.z}; }
json jsonOf(const Box& box) { return {box.x0, box.z0, box.x1, box.z1}; }

void addFigures(json& report, const Figures& figures) {
  report["cut"] = figures.cut;
  report["fill"] = figures.fill;
  report["deepestCut"] = figures.deepestCut;
  report["highestFill"] = figures.highestFill;
  report["trees"] = figures.trees;
  report["columns"] = {{"water", figures.water}, {"belt", figures.belt}, {"biome", figures.biome}};
  for (std::size_t code = 1; code < kZoneNames.size(); ++code) {
    report["zones"][std::string(kZoneNames[code])] = figures.zones[code];
  }
  for (const auto& [reason, count] : figures.rejections) report["rejections"][std::string(reason)] = count;
  for (const auto& [level, area] : figures.levels)
    report["levels"].push_back({{"y", level}, {"columns", area}});
}

void addGrid(json& report, const PlannedLand& planned) {
  const Land& land = planned.land;
  report["grids"].push_back({{"box", jsonOf(land.bounds)},
                             {"seaSurface", land.seaSurface},
                             {"bandShortfall", planned.plan.bandShortfall},
                             {"cut", planned.figures.cut},
                             {"fill", planned.figures.fill}});
  for (const Fall& fall : planned.plan.falls) {
    report["falls"].push_back({{"at", jsonOf(fall.top)},
                               {"width", fall.width},
                               {"drop", fall.drop},
                               {"plungePool", fall.plungePool}});
  }
  for (const Ruin& ruin : planned.ruins.placed) {
    report["ruins"].push_back({{"piece", ruin.piece},
                               {"family", kRuinFamilyNames[static_cast<std::size_t>(ruin.family)]},
                               {"at", jsonOf(ruin.at)},
                               {"box", jsonOf(ruin.box)}});
  }
  for (const RejectedRuin& tried : planned.ruins.rejected) {
    report["rejected"].push_back(
        {{"piece", tried.piece}, {"reason", tried.reason}, {"at", jsonOf(tried.at)}});
  }
  for (const std::size_t index : planned.plan.cleared) {
    const Feature& feature = land.features[index];
    report["cleared"].push_back({{"name", feature.name},
                                 {"at", jsonOf(feature.box.min)},
                                 {"box", jsonOf(feature.box.footprint())},
                                 {"blocks", feature.blocks}});
  }
}
}  // namespace

std::string jsonReport(const Scene& scene, const StageTimes& times) {
  json report{{"format", "seam-report"}, {"version", 1}, {"planner", kPlannerVersion}};
  report["config"] = parseJson(configLine(scene.config), "");
  for (const char* list : {"grids", "levels", "falls", "cleared", "ruins", "rejected"})
    report[list] = json::array();
  for (const char* table : {"rejections", "timingsMs"}) report[table] = json::object();
  addFigures(report, scene.figures);
  for (const PlannedLand& planned : scene.lands) addGrid(report, planned);
  for (const auto& [stage, milliseconds] : times)
    report["timingsMs"][stage] = std::round(milliseconds * 100) / 100;
  return toText(report, 2) + "\n";
}
}  // namespace seam
