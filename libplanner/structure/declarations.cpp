#include "libplanner/structure/declarations.h"

#include <fmt/core.h>

#include "libsurvey/block_state.h"

namespace seam {
namespace {
constexpr std::size_t kMaxDeclarations = 1024;
constexpr auto kSpawningKeys =
    std::to_array<std::string_view>({"key", "displayName", "salt", "dimensions", "stage"});

template <class Declared>
std::string readNewKey(const Field& table, const std::deque<Declared>& others) {
  const std::string& key = table["key"].text();
  if (key.empty() || key.size() > 200) table["key"].expected(R"(a key such as "mymod:shrine")");
  if (std::ranges::contains(others, key, &Declared::key))
    table["key"].fail("this key is already declared", "give each its own");
  if (others.size() == kMaxDeclarations)
    table.fail("there are more than 1024 declarations of this kind", "declare fewer");
  return key;
}

std::vector<std::string> readNames(const Field& list) {
  std::vector<std::string> names = list.texts();
  for (std::string& name : names) name = withoutNamespace(BlockState::parse(name).name);
  return names;
}

Spawning readSpawning(std::string key, const Field& table, const HeightProvider& height, const Field& site) {
  std::vector<std::string> dimensions =
      table["dimensions"] ? readNames(table["dimensions"]) : std::vector<std::string>{"overworld"};
  if (std::ranges::contains(dimensions, "all") || std::ranges::contains(dimensions, "both"))
    dimensions.clear();
  return {std::move(key), table["salt"].seed(), std::move(dimensions), height, readSite(site)};
}

void readAttempts(const Field& field, PlacementRule& rule) {
  constexpr int kMost = 256;
  const auto readCount = [](const Field& count) -> IntRange {
    if (!count.isTable()) return {count.integer({0, kMost}, 1), count.integer({0, kMost}, 1)};
    const int min = count["min"].integer({0, kMost});
    return {min, count["max"].integer({min, kMost})};
  };
  if (!field.isTable()) {
    rule.attempts = readCount(field);
    return;
  }
  field.only({"min", "max", "perChunk", "extraChance", "probability", "rarity"});
  field.apart("perChunk", {"min", "max"});
  field.apart("probability", {"rarity"});
  rule.attempts = readCount(field["min"] || field["max"] ? field : field["perChunk"]);
  rule.extraChance = field["extraChance"].ratio(0);
  rule.probability = field["probability"].ratio(1.0 / field["rarity"].integer(kWeights, 1));
}

void readConditions(const Field& table, PlacementRule& rule, BlockTable& blocks) {
  table.only({"site", "ground", "air", "water", "lava", "requireSky", "minLight", "maxLight"});
  rule.ground = {table["ground"], blocks};
  for (const auto& [key, trait] :
       {std::pair{"air", BlockTrait::Air}, {"water", BlockTrait::Water}, {"lava", BlockTrait::Lava}}) {
    if (table[key]) rule.originCell.emplace_back(trait, table[key].flag());
  }
  if (table["requireSky"]) rule.sky = table["requireSky"].flag();
  rule.light.min = table["minLight"].integer({0, 15}, 0);
  rule.light.max = table["maxLight"].integer({rule.light.min, 15}, 15);
}
}  // namespace

Field findTemplate(const Field& declaration, const TemplateSource& source, Document& loaded) {
  declaration.apart("template", {"path"});
  if (declaration["template"]) return declaration["template"];
  const Field named = declaration[declaration["path"] ? "path" : "key"];
  if (!named) declaration["template"].expected("a template, or the `path` of one");
  std::vector<std::string> paths{named.text(), "assets/" + named.text()};
  if (!declaration["path"]) {
    std::string_view name = withoutNamespace(named.text());
    if (constexpr std::string_view kKind = "structure/"; name.starts_with(kKind))
      name.remove_prefix(kKind.size());
    const std::string stem =
        fmt::format("assets/{}/worldgen/structures/{}", named.text().substr(0, named.text().find(':')), name);
    paths = {stem + ".json", stem + ".nbt"};
  }
  for (const std::string& path : paths) {
    if (std::optional<Document> found = source(path)) return Field(loaded = std::move(*found));
  }
  named.fail(fmt::format("there is no template at {}", paths.front()),
             "put it there, beside this file, or give `template` or `path`");
}

const Structure& Declarations::addStructure(const Field& table) {
  table.only({"key", "displayName"}, kStructureKeys);
  std::string key = readNewKey(table, structures_);
  Document loaded;
  const Field source = findTemplate(table, templates_, loaded);
  Structure structure = readStructure(std::move(key), table, source, blocks_);
  structure.fingerprint = Dice(0, structure.key)
                              .with(source.json())
                              .with(table["processors"].json())
                              .with(table["terrain"].json())
                              .bits();
  return structures_.emplace_back(std::move(structure));
}

const PlacementRule& Declarations::addPlacement(const Field& table) {
  constexpr auto kStages =
      std::to_array<std::string_view>({"underground_structures", "underground_features", "surface_structures",
                                       "surface_features", "vegetation", "entities", "post_process"});
  table.only({"feature", "attempts", "position", "conditions", "biomes", "successLimit", "priority", "before",
              "after"},
             kSpawningKeys);
  const Field position = table["position"];
  position.only({"height", "horizontal", "gridSpacing"});
  PlacementRule rule{readSpawning(readNewKey(table, placements_), table,
                                  HeightProvider::read(position["height"], {}), table["conditions"]["site"])};
  rule.feature = &structureNamed(table["feature"]);
  rule.stage = table["stage"].word(kStages, 3);
  rule.priority = table["priority"].integer({-1'000'000, 1'000'000}, 0);
  rule.before = table["before"].texts();
  rule.after = table["after"].texts();
  readAttempts(table["attempts"], rule);
  rule.successLimit = table["successLimit"].integer({1, 256}, 257);
  const bool grid = position["horizontal"].word(std::to_array<std::string_view>({"chunk", "grid"}), 0) == 1;
  rule.gridSpacing = position["gridSpacing"].integer({1, 16}, grid ? 4 : 1);
  const Field biomes = table["biomes"];
  if (biomes.isTable()) biomes.only({"include", "exclude"});
  rule.biomes = readNames(biomes.isTable() ? biomes["include"] : biomes);
  if (biomes.isTable()) rule.excludedBiomes = readNames(biomes["exclude"]);
  readConditions(table["conditions"], rule, blocks_);
  return placements_.emplace_back(std::move(rule));
}

const Regional& Declarations::addRegional(const Field& table) {
  table.only({"start", "pieces", "height", "site", "siteSearch", "spacing", "separation", "maxDepth",
              "maxPieces", "maxDistance", "terminationChance", "connectorVerticalTolerance"},
             kSpawningKeys);
  const HeightProvider height =
      HeightProvider::read(table["height"], {.type = HeightProvider::Type::Surface});
  Regional regional{readSpawning(readNewKey(table, regionals_), table, height, table["site"])};
  regional.start = &structureNamed(table["start"]);
  Dice fingerprint = Dice(static_cast<std::int64_t>(regional.start->fingerprint), table.json());
  for (const Field& piece : table["pieces"].items(0, 128)) {
    piece.only({"pool", "structure", "weight"});
    regional.pieces.push_back(
        {piece["pool"].text(), &structureNamed(piece["structure"]), piece["weight"].integer(kWeights, 1)});
    fingerprint = fingerprint.with(static_cast<std::int64_t>(regional.pieces.back().structure->fingerprint));
  }
  regional.fingerprint = fingerprint.bits();
  regional.spacing = table["spacing"].integer({2, 512}, 32);
  regional.separation =
      table["separation"].integer({0, regional.spacing - 1}, std::min(8, regional.spacing - 1));
  const Field search = table["siteSearch"];
  search.only({"attempts", "radius"});
  regional.searchAttempts = search["attempts"].integer({1, 64}, search ? 8 : 1);
  regional.searchRadius = search["radius"].integer({0, 7}, 7);
  regional.maxDepth = table["maxDepth"].integer({0, 16}, 4);
  regional.maxPieces = table["maxPieces"].integer({1, 128}, 32);
  regional.maxDistance = table["maxDistance"].integer({16, 512}, 128);
  regional.terminationChance = table["terminationChance"].ratio(0.2);
  regional.verticalTolerance = table["connectorVerticalTolerance"].integer({0, 16}, 0);
  return regionals_.emplace_back(std::move(regional));
}

void Declarations::addAll(const Field& document) {
  document.only({"structures", "regional", "placements"});
  for (const Field& table : document["structures"].items(0, kMaxDeclarations)) addStructure(table);
  for (const Field& table : document["regional"].items(0, kMaxDeclarations)) addRegional(table);
  for (const Field& table : document["placements"].items(0, kMaxDeclarations)) addPlacement(table);
}

const Structure& Declarations::structureNamed(const Field& key) const {
  std::vector<std::string_view> keys;
  for (const Structure& structure : structures_) {
    if (structure.key == key.text()) return structure;
    keys.emplace_back(structure.key);
  }
  key.fail(fmt::format("no structure has the key \"{}\"", key.text()),
           keys.empty() ? "declare it first" : suggest(key.text(), keys));
}

std::vector<const PlacementRule*> Declarations::orderedPlacements() const {
  std::vector<const PlacementRule*> waiting;
  waiting.reserve(placements_.size());
  for (const PlacementRule& rule : placements_) waiting.push_back(&rule);
  std::ranges::sort(waiting, {}, [](const PlacementRule* rule) {
    return std::tie(rule->stage, rule->priority, rule->key);
  });
  std::vector<const PlacementRule*> ordered;
  while (!waiting.empty()) {
    const auto next = std::ranges::find_if(waiting, [&](const PlacementRule* rule) {
      return std::ranges::none_of(waiting, [&](const PlacementRule* other) {
        return std::ranges::contains(rule->after, other->key) ||
               std::ranges::contains(other->before, rule->key);
      });
    });
    if (next == waiting.end()) {
      throw InputError({"", waiting.front()->key},
                       "the placements' `before` and `after` go round in a circle", "drop one of them");
    }
    ordered.push_back(*next);
    waiting.erase(next);
  }
  return ordered;
}
}  // namespace seam
