#include "libplanner/structure/results.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libsurvey/json_text.h"

namespace seam {
namespace {
using Json = nlohmann::json;
constexpr std::string_view kPlansFormat = "seam-regional-plans";
constexpr int kPlansVersion = 1;
constexpr IntRange kAnywhere{-kWorldReach - 1024, kWorldReach + 1024};
constexpr std::size_t kMostPlans = 1 << 16;

Json listOf(BlockPos p) { return {p.x, p.y, p.z}; }
Json listOf(const Box& box) { return {box.x0, box.z0, box.x1, box.z1}; }
Json tableOf(const BlockBox& box) { return {{"min", listOf(box.min)}, {"max", listOf(box.max)}}; }

Json listOf(const std::vector<BlockWrite>& writes, const BlockTable& blocks) {
  Json list = Json::array();
  for (const BlockWrite& write : writes)
    list.push_back({{"at", listOf(write.at)}, {"block", blocks.state(write.block)}});
  return list;
}

Json listOf(const std::vector<PlacedMarker>& markers) {
  Json list = Json::array();
  for (const PlacedMarker& marker : markers) {
    Json value = marker.value.empty() ? Json() : parseJson(marker.value, marker.name);
    if (marker.name == "connector") {
      value["facing"] = kFaceNames[static_cast<std::size_t>(std::ranges::find(kFaceSteps, marker.facing) -
                                                            kFaceSteps.begin())];
    }
    list.push_back({{"name", marker.name}, {"at", listOf(marker.at)}, {"value", std::move(value)}});
  }
  return list;
}

RegionalPlan::Piece loadPiece(const Field& saved, BlockTable& blocks) {
  RegionalPlan::Piece piece{saved["structure"].text(), saved["origin"].position(kAnywhere),
                            saved["bounds"].box(kAnywhere)};
  for (const Field& write : saved["writes"].items(1, kWriteBudget)) {
    piece.writes.push_back({write["at"].position(kAnywhere), blocks.intern(write["block"].text())});
  }
  for (const Field& marker : saved["markers"].items(0, 2 * std::size_t{kWriteBudget})) {
    piece.markers.push_back(
        {marker["name"].text(), marker["at"].position(kAnywhere), marker["value"].json()});
  }
  return piece;
}

ChunkPos loadChunk(const Field& saved) {
  const std::vector<Field> parts = saved.items(2, 2);
  constexpr IntRange kChunks{kAnywhere.min / 16, kAnywhere.max / 16};
  return {parts[0].integer(kChunks), parts[1].integer(kChunks)};
}
}  // namespace

std::string describe(BlockPos pos) { return fmt::format("{},{},{}", pos.x, pos.y, pos.z); }

std::string describe(const Detail::Value& value) {
  return std::visit(
      []<class T>(const T& held) {
        if constexpr (std::is_same_v<T, BlockBox>) {
          return describe(held.min) + ".." + describe(held.max);
        } else if constexpr (std::is_same_v<T, BlockPos>) {
          return describe(held);
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

std::string placementJson(const Placement& placement, const BlockTable& blocks) {
  Json details = Json::object();
  for (const auto& [key, value] : placement.details) {
    const int* whole = std::get_if<int>(&value);
    const double* share = std::get_if<double>(&value);
    details[std::string(key)] = whole != nullptr   ? Json(*whole)
                                : share != nullptr ? Json(*share)
                                                   : Json(describe(value));
  }
  Json result{{"accepted", placement.accepted()},
              {"originY", placement.origin.y},
              {"details", std::move(details)},
              {"writes", listOf(placement.writes, blocks)},
              {"markers", listOf(placement.markers)}};
  if (placement.rejection) {
    result["reason"] = nameOf(*placement.rejection);
  } else {
    result["bounds"] = tableOf(placement.bounds);
  }
  return toText(result);
}

std::string trialJson(const AreaTrial& trial) {
  Json result{{"area", listOf(trial.area)},
              {"seed", trial.seed},
              {"tried", trial.sites.size()},
              {"accepted", std::ranges::count(trial.sites, std::optional<Reason>(), &TriedSite::rejection)},
              {"rejections", Json::object()},
              {"firstRejected", Json::object()},
              {"paused", Json::array()},
              {"sites", Json::array()}};
  for (const ReasonTally& tally : tallyRejections(trial.sites)) {
    const std::string name(nameOf(tally.reason));
    result["rejections"][name] = tally.count;
    result["firstRejected"][name] = listOf(tally.first->rejectedAt);
  }
  for (const RegionalPlan* plan : trial.paused)
    result["paused"].push_back({{"key", plan->key}, {"chunk", {plan->start.x, plan->start.z}}});
  for (const TriedSite& site : trial.sites) {
    Json& entry = result["sites"].emplace_back(
        Json{{"key", site.key}, {"at", listOf(site.at)}, {"accepted", !site.rejection}});
    if (site.rejection) {
      entry["reason"] = nameOf(*site.rejection);
      entry["rejectedAt"] = listOf(site.rejectedAt);
    } else {
      entry["box"] = listOf(site.box);
      entry["blocksChanged"] = site.writes;
    }
  }
  return toText(result);
}

std::string savePlans(const std::deque<RegionalPlan>& plans, const BlockTable& blocks) {
  Json list = Json::array();
  for (const RegionalPlan& plan : plans) {
    Json& saved = list.emplace_back(Json{{"key", plan.key},
                                         {"start", {plan.start.x, plan.start.z}},
                                         {"fingerprint", static_cast<std::int64_t>(plan.fingerprint)},
                                         {"unbuilt", Json::array()}});
    for (const ChunkPos chunk : plan.unbuilt) saved["unbuilt"].push_back({chunk.x, chunk.z});
    for (const RegionalPlan::Piece& piece : plan.pieces) {
      saved["pieces"].push_back({{"structure", piece.structure},
                                 {"origin", listOf(piece.origin)},
                                 {"bounds", tableOf(piece.bounds)},
                                 {"writes", listOf(piece.writes, blocks)},
                                 {"markers", listOf(piece.markers)}});
    }
  }
  return toText({{"format", kPlansFormat}, {"version", kPlansVersion}, {"plans", std::move(list)}}) + "\n";
}

std::deque<RegionalPlan> loadPlans(const Field& document, BlockTable& blocks) {
  std::ignore = document["format"].word(std::array{kPlansFormat});
  if (document["version"].seed() != kPlansVersion)
    document["version"].fail("these plans are from a later release", "use that release");
  std::deque<RegionalPlan> plans;
  for (const Field& saved : document["plans"].items(0, kMostPlans)) {
    RegionalPlan plan{saved["key"].text(), loadChunk(saved["start"]),
                      static_cast<std::uint64_t>(saved["fingerprint"].seed())};
    for (const Field& piece : saved["pieces"].items(0, 128)) plan.pieces.push_back(loadPiece(piece, blocks));
    for (const Field& chunk : saved["unbuilt"].items(0, kMostPlans)) plan.unbuilt.insert(loadChunk(chunk));
    plans.push_back(std::move(plan));
  }
  return plans;
}
}  // namespace seam
