#include "libplanner/structure/processor_reader.h"

namespace seam {
namespace {
void readSelection(const Field& select, const Template& owner, Processor& processor) {
  select.only({"states", "tags", "match", "excludeStates", "excludeTags", "bounds", "height", "faces",
               "exposed", "minExposedFaces", "maxExposedFaces", "nearMarker", "excludeMarkers"});
  for (const std::string_view key : {"states", "excludeStates"}) {
    for (const std::string& name : select[key].texts()) std::ignore = owner.readState(select[key], name);
  }
  processor.filter = owner.readFilter(select, select["exclude"]);
  if (select["faces"]) processor.faces = readFaces(select["faces"]);
  IntRange& exposed = processor.exposedFaces;
  if (const Field flag = select["exposed"]) exposed = flag.flag() ? IntRange{1, 6} : IntRange{0, 0};
  exposed.min = std::max(exposed.min, select["minExposedFaces"].integer({0, exposed.max}, 0));
  exposed.max = std::min(exposed.max, select["maxExposedFaces"].integer({exposed.min, 6}, 6));
  if (const Field near = select["nearMarker"]) {
    near.only({"name", "distance", "value"});
    processor.near = {near["name"].text(), near["distance"].integer({0, 32}, 1), near["value"].json()};
  }
  processor.excludedMarkers = select["excludeMarkers"].texts();
}

void readPattern(const Field& pattern, Processor& processor) {
  using enum Processor::Pattern;
  processor.pattern = pattern["type"].choice(
      std::to_array<std::string_view>({"independent", "noise", "clusters"}), Independent);
  if (processor.pattern == Noise) {
    pattern.only({"type", "scale", "threshold"});
    processor.scale = pattern["scale"].integer({1, 32}, 3);
    processor.level = pattern["threshold"].ratio(0.5);
  } else if (processor.pattern == Clusters) {
    pattern.only({"type", "radius", "density", "falloff"});
    processor.scale = pattern["radius"].integer({1, 16}, 2);
    processor.level = pattern["density"].ratio(0.2);
    processor.falloff = pattern["falloff"].ratio(0.65);
  } else {
    pattern.only({"type"});
  }
}

std::vector<Processor::Outcome> readOutcomes(const Field& with, const Template& owner) {
  if (!with.isList()) return {{owner.readState(with, with.text()), 1}};
  std::vector<Processor::Outcome> outcomes;
  for (const Field& entry : with.items(1, 64)) {
    entry.only({"state", "weight"});
    outcomes.push_back({owner.readState(entry, entry["state"].text()), entry["weight"].integer(kWeights, 1)});
  }
  return outcomes;
}
}  // namespace

Processor readProcessor(const Field& field, const Template& owner) {
  using enum Processor::Type;
  constexpr auto kShared =
      std::to_array<std::string_view>({"type", "key", "select", "allowProtected", "chance", "pattern"});
  Processor processor;
  processor.type = static_cast<Processor::Type>(field["type"].word(
      std::to_array<std::string_view>({"recolor", "replace", "decay", "erode", "deposit"})));
  switch (processor.type) {
    case Recolor:
      field.only({"with", "map"}, std::span(kShared).first(4));
      field.apart("map", {"with"});
      break;
    case Replace:
      field.only({"with"}, kShared);
      break;
    case Decay:
      field.only({}, kShared);
      break;
    case Erode:
      field.only({"iterations"}, kShared);
      break;
    case Deposit:
      field.only({"with", "distance", "onConflict"}, kShared);
  }
  processor.key = field["key"].text();
  readSelection(field["select"], owner, processor);
  processor.allowProtected = field["allowProtected"].flag(false);
  processor.chance = field["chance"].ratio(1);
  readPattern(field["pattern"], processor);
  for (const Field& entry : field["map"].members(1024)) {
    processor.map.emplace_back(owner.readState(entry, entry.key()), owner.readState(entry, entry.text()));
  }
  if (processor.type != Decay && processor.type != Erode && !field["map"])
    processor.with = readOutcomes(field["with"], owner);
  processor.iterations = field["iterations"].integer({1, 16}, 1);
  processor.distance = field["distance"].integer({1, 8}, 1);
  processor.onConflict = field["onConflict"].choice(
      std::to_array<std::string_view>({"skip", "error", "replace"}), Processor::Conflict::Skip);
  return processor;
}
}  // namespace seam
