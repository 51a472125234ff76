#include "libworld/write/datapack.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <span>

#include "libsurvey/block_class.h"
#include "libsurvey/error.h"
#include "libworld/era/versions.h"

namespace seam {
namespace {
using PackJson = nlohmann::ordered_json;
constexpr int kLastWholeFormat = 81;  // later ones have a minor number, and other keys in pack.mcmeta

struct PackRelease {
  int version;
  int format;
  bool breaks = false;  // it cannot read our files for the release before
};
constexpr PackRelease kPackReleases[] = {
    {kRelease1_18, 8},        {kRelease1_18_2, 9},         {kRelease1_19, 10},
    {kRelease1_19_3, 10},     {kRelease1_19_4, 12},        {kRelease1_20, 15},
    {kRelease1_20_2, 18},     {kRelease1_20_3, 26},        {kRelease1_20_5, 41, true},
    {kRelease1_21, 48, true}, {kRelease1_21_2, 57, true},  {kRelease1_21_4, 61},
    {kRelease1_21_5, 71},     {kRelease1_21_6, 80},        {kRelease1_21_7, 81},
    {kRelease1_21_9, 88},     {kRelease1_21_11, 94, true}, {kRelease26_1, 101},
    {kRelease26_2, 107},      {kRelease26_3, 121, true}};

struct Spawn {
  std::string_view category;
  std::string_view mob;
  int weight;
  int least;
  int most;
};
constexpr Spawn kSpawns[] = {{"monster", "spider", 100, 4, 4},
                             {"monster", "zombie", 95, 4, 4},
                             {"monster", "zombie_villager", 5, 1, 1},
                             {"monster", "skeleton", 100, 4, 4},
                             {"monster", "creeper", 100, 4, 4},
                             {"monster", "slime", 100, 4, 4},
                             {"monster", "enderman", 10, 1, 4},
                             {"monster", "witch", 5, 1, 1},
                             {"creature", "sheep", 12, 4, 4},
                             {"creature", "pig", 10, 4, 4},
                             {"creature", "chicken", 10, 4, 4},
                             {"creature", "cow", 8, 4, 4},
                             {"ambient", "bat", 10, 8, 8},
                             {"underground_water_creature", "glow_squid", 10, 4, 6}};

PackJson spawnsOf(bool monsters, int version) {
  PackJson spawns{{"monster", PackJson::array()}};
  for (const Spawn& spawn : kSpawns) {
    if (!monsters && spawn.category == "monster") continue;
    PackJson entry{{"type", plainName(spawn.mob)}, {"weight", spawn.weight}};
    if (version < kRelease26_3) {
      entry["minCount"] = spawn.least;
      entry["maxCount"] = spawn.most;
    } else if (spawn.least == spawn.most) {
      entry["count"] = spawn.least;
    } else {
      entry["count"] = {
          {"type", "minecraft:uniform"}, {"min_inclusive", spawn.least}, {"max_inclusive", spawn.most}};
    }
    spawns[std::string(spawn.category)].push_back(entry);
  }
  return spawns;
}

/// It is only ever painted, so it has no features or carvers, whose names change from release to release.
PackJson biomeJson(bool monsters, int version) {
  const bool hasAttributes = version >= kRelease1_21_11;
  const auto colour = [&](int rgb) {
    return hasAttributes ? PackJson(fmt::format("#{:06x}", rgb)) : PackJson(rgb);
  };
  // The game ignores keys that it does not know, so the flag of 1.19.4 is there before it is needed.
  PackJson biome{{"temperature", 0.95}, {"downfall", 0.8}, {"has_precipitation", true}};
  if (version < kRelease1_19_4) biome["precipitation"] = "rain";
  if (version < kRelease1_19) biome["category"] = "jungle";
  biome["effects"] = {{"grass_color", colour(0x93b251)},
                      {"foliage_color", colour(0x5a9630)},
                      {"water_color", colour(0x3dbfa6)}};
  for (const auto& [name, rgb] :
       {std::pair{"sky_color", 0x86b4f5}, {"fog_color", 0xe9ddb6}, {"water_fog_color", 0x0d4a42}})
    (hasAttributes ? biome["attributes"][fmt::format("minecraft:visual/{}", name)] : biome["effects"][name]) =
        colour(rgb);
  if (version < kRelease26_3) {
    biome["spawners"] = spawnsOf(monsters, version);
    biome["spawn_costs"] = PackJson::object();
  } else {
    biome["attributes"]["minecraft:gameplay/natural_mob_spawns"] = {
        {"modifier", "overlay"},
        {"argument",
         {{"spawns_by_category", spawnsOf(monsters, version)}, {"spawn_costs", PackJson::object()}}}};
  }
  biome["carvers"] = version < kRelease1_21_2 ? PackJson::object() : PackJson::array();
  biome["features"] = PackJson::array();
  return biome;
}

PackJson advancementJson(int version) {
  const bool newest = version >= kRelease26_3;
  const PackJson place{{version < kRelease1_20_5 ? "biome" : "biomes", kLeyFallsBiome}};
  const PackJson condition{{newest ? "type" : "condition", "minecraft:entity_properties"},
                           {"entity", "this"},
                           {"predicate", {{newest ? "minecraft:location" : "location", place}}}};
  PackJson advancement{{"parent", "minecraft:adventure/root"}};
  advancement["display"] = {{"icon", {{version < kRelease1_20_5 ? "item" : "id", "minecraft:lily_pad"}}},
                            {"title", {{"text", "Ley Falls"}}},
                            {"description", {{"text", "Find the ruined citadel in the river forest"}}}};
  advancement["criteria"]["arrived"] = {
      {"trigger", "minecraft:location"},
      {"conditions", {{"player", newest ? condition : PackJson::array({condition})}}}};
  return advancement;
}

void addPackData(const std::string& overlay, int version, std::vector<PackFile>& files) {
  const auto add = [&](std::string_view kind, std::string_view id, const PackJson& json) {
    files.push_back(
        {fmt::format("{}{}data/tinfoil/{}/{}.json", kPackFolder, overlay, kind, withoutNamespace(id)),
         json.dump(2) + '\n'});
  };
  add("worldgen/biome", kSeamBiome, biomeJson(true, version));
  add("worldgen/biome", kLeyFallsBiome, biomeJson(false, version));
  add(version < kRelease1_21 ? "advancements" : "advancement", kLeyFallsBiome, advancementJson(version));
}

/// That release and all later ones.
std::span<const PackRelease> releasesFrom(int version) {
  constexpr int kPatches = 50;  // a release's patches follow it closely; the next snapshots jump ahead
  const auto* next = std::ranges::upper_bound(kPackReleases, version, {}, &PackRelease::version);
  if (next == std::begin(kPackReleases)) {
    throw InputError({"--datapack"}, "a world from before 1.18 cannot hold a biome of its own",
                     "leave out --datapack, or open the world in 1.18 or later first");
  }
  if (version > kNewestKnownVersion || version - next[-1].version >= kPatches) {
    throw InputError(
        {"--datapack"},
        fmt::format("the world's DataVersion is {}, which is no release from 1.18 to 26.3, and a "
                    "pack in the wrong form would keep it from opening",
                    version),
        "leave out --datapack");
  }
  return {next - 1, std::end(kPackReleases)};
}
}  // namespace

std::vector<PackFile> datapackFiles(int gameVersion) {
  constexpr int kAnyLaterFormat = 9999;
  const std::span<const PackRelease> releases = releasesFrom(gameVersion);
  const int format = releases.front().format;
  PackJson meta{{"pack", {{"description", "The biomes of seam's folds and Ley Falls sites"}}}};
  if (format <= kLastWholeFormat) {
    meta["pack"]["pack_format"] = format;
  } else {
    meta["pack"]["min_format"] = format;
    meta["pack"]["max_format"] = kPackReleases[std::size(kPackReleases) - 1].format;
  }
  std::vector<PackFile> files;
  addPackData("", gameVersion, files);
  // Overlays hold the forms of later releases, so that the world still opens after an upgrade.
  std::vector<PackRelease> later;
  std::ranges::copy_if(releases.subspan(1), std::back_inserter(later), &PackRelease::breaks);
  for (std::size_t i = 0; i < later.size(); ++i) {
    const int last = i + 1 < later.size() ? later[i + 1].format - 1 : kAnyLaterFormat;
    const std::string folder = fmt::format("format_{}", later[i].format);
    PackJson entry{{"directory", folder}, {"min_format", later[i].format}, {"max_format", last}};
    if (later.front().format <= kLastWholeFormat) entry["formats"] = {later[i].format, last};
    meta["overlays"]["entries"].push_back(entry);
    addPackData(folder + '/', later[i].version, files);
  }
  files.push_back({fmt::format("{}pack.mcmeta", kPackFolder), meta.dump(2) + '\n'});
  return files;
}
}  // namespace seam
