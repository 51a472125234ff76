#include "libplanner/biome/world_structure.h"

#include <fmt/core.h>

#include "libsurvey/json_text.h"
#include "libsurvey/letters.h"

namespace seam {
namespace {
constexpr int kLargestWhole = std::numeric_limits<int>::max();

void readFramework(const Field& top, GraphContext& context) {
  constexpr std::array<std::string_view, 3> kTypes{"DecimalConstants", "Positions", "BaseHeight"};
  // Older servers have ContentFields instead.
  for (const std::string_view key : {"ContentFields", "Framework"}) {
    for (const Field& part : top[key].oneOrMore(kMostAssetItems)) {
      const std::size_t type = typeOf(part, kTypes, "framework");
      if (type == 2) context.constants[part["Name"].text()] = part["Y"].number(0);
      for (const Field& entry : part["Entries"].items(0, kMostAssetItems)) {
        if (type == 0) context.constants[entry["Name"].text()] = entry["Value"].number(0);
        if (type == 1) context.positions.insert_or_assign(entry["Name"].text(), entry["Positions"]);
      }
    }
  }
}

class BiomeRegistry {
 public:
  explicit BiomeRegistry(std::vector<std::string>& ids) : ids_(ids) {}

  BiomeCode codeOf(const Field& field) {
    constexpr std::size_t kLongestId = 200;
    const std::string id = field ? field.text() : "";
    if (id.size() > kLongestId) field.expected(fmt::format("a biome's id, of at most {} bytes", kLongestId));
    const auto [entry, isNew] = codes_.try_emplace(lowerCase(id), static_cast<BiomeCode>(ids_.size()));
    if (isNew) ids_.push_back(id);
    return entry->second;
  }

 private:
  std::vector<std::string>& ids_;
  std::map<std::string, BiomeCode> codes_;
};

void readRanges(Assets& assets, BiomeRegistry& registry, std::vector<BiomeRange>& ranges) {
  const auto add = [&](const Field& entry, const std::string& key) {
    const Interval span{entry["Min"].number(-1), entry["Max"].number(1)};
    if (span.empty()) {
      entry.fail(fmt::format("Min {} is above Max {}", span.low, span.high),
                 "swap them; one that is left out is -1 or 1");
    }
    ranges.push_back({span, registry.codeOf(entry["Biome"]), "/Biomes/" + key});
  };
  const Field biomes = assets.structure()["Biomes"];
  if (!biomes.isTable()) {
    for (const Field& entry : biomes.items(0, WorldStructure::kMostRanges))
      add(entry, std::to_string(ranges.size()));
  } else if (!biomes.members(WorldStructure::kMostRanges).empty()) {
    std::set<std::string> seen;
    for (const std::string& key : assets.keysInOrder(biomes)) {
      if (key.starts_with('$') || (isRemark(key) && !biomes[key].isTable())) continue;
      if (!seen.insert(key).second) biomes[key].fail("two ranges have this key", "rename one of them");
      add(biomes[key], key);
    }
  }
}
}  // namespace

WorldStructure readWorldStructure(GraphContext& context) {
  const Field top = context.assets.structure();
  if (top["Type"]) {
    (void)typeOf(top, std::array<std::string_view, 1>{"NoiseRange"}, "world structure");
  } else if (!top["Biomes"] && !top["DefaultBiome"]) {
    top.fail("it is not a world structure: it has no Type, Biomes or DefaultBiome",
             "give a file from a pack's WorldStructures folder");
  }
  readFramework(top, context);
  WorldStructure structure;
  BiomeRegistry registry(structure.biomes);
  (void)registry.codeOf(top["DefaultBiome"]);
  structure.density = compileDensity(context, top["Density"]);
  readRanges(context.assets, registry, structure.ranges);
  structure.transitionDistance = top["DefaultTransitionDistance"].integer({1, kLargestWhole}, 32);
  structure.maxEdgeDistance = top["MaxBiomeEdgeDistance"].integer({0, kLargestWhole}, 0);
  structure.spawns = readPositions(context, top["SpawnPositions"]);
  return structure;
}

Field requireBiome(Assets& assets, const std::string& id) {
  if (const std::optional<Field> biome = assets.biome(id)) return *biome;
  if (id.empty())
    assets.structure().fail("a range, or the default, names no biome",
                            "give each Biome and the DefaultBiome");
  assets.structure().fail(
      fmt::format("there is no biome {}", quoteJson(id)),
      fmt::format("pass the pack that has {}.json with --assets DIR, or define it under BiomeAssets", id));
}
}  // namespace seam
