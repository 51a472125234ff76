#include "libworld/era/biome_forms.h"

#include <fmt/core.h>

#include <map>
#include <optional>

#include "libsurvey/block_class.h"
#include "libsurvey/error.h"
#include "libsurvey/legacy_names.h"
#include "libworld/era/exists.h"
#include "libworld/era/valid_id.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
struct LateBiome {
  std::string_view name;
  int since;
};
constexpr LateBiome kLateBiomes[] = {
    {"meadow", kFirstWithNamedBiomes},       {"grove", kFirstWithNamedBiomes},
    {"snowy_slopes", kFirstWithNamedBiomes}, {"frozen_peaks", kRelease1_18},
    {"jagged_peaks", kRelease1_18},          {"stony_peaks", kFirstWithNamedBiomes},
    {"mangrove_swamp", kRelease1_19},        {"deep_dark", kRelease1_19},
    {"cherry_grove", kRelease1_20},          {"pale_garden", kRelease1_21_4},
    {"sulfur_caves", kRelease26_2},
};

// The first row that fits; following the rows always ends at a biome of 1.2. Any other becomes plains.
constexpr std::pair<std::string_view, std::string_view> kOlderBiomes[] = {
    {"ley_*", "sparse_jungle"},
    {"*_jungle lush_caves", "jungle"},
    {"mangrove_swamp", "swamp"},
    {"pale_garden", "dark_forest"},
    {"cherry_grove", "flower_forest"},
    {"grove", "snowy_taiga"},
    {"snowy_* ice_spikes frozen_peaks jagged_peaks", "snowy_plains"},
    {"*_taiga", "taiga"},
    {"*_ocean", "ocean"},
    {"stony_* windswept_gravelly_hills windswept_forest", "windswept_hills"},
    {"crimson_forest warped_forest basalt_deltas soul_sand_valley", "nether_wastes"},
    {"*_forest", "forest"},
    {"*badlands", "desert"},
    {"end_* small_end_islands", "the_end"},
};

/// The lowest of its numbers: the others are hills and shores that 1.18 merged into it.
std::optional<int> numberOfBiome(const std::string& name) {
  static const auto kNumbers = [] {
    std::map<std::string, int> numbers;
    for (int number = 0; number < 256; ++number) numbers.emplace(legacyBiomeName(number), number);
    return numbers;
  }();
  const auto found = kNumbers.find(name);
  return found == kNumbers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> firstVersionOfBiome(const std::string& name) {
  if (!isVanilla(name)) return kFirstWithNamedBiomes;
  for (const LateBiome& late : kLateBiomes) {
    if (late.name == withoutNamespace(name)) return late.since;
  }
  const std::optional<int> number = numberOfBiome(name);
  if (!number) return std::nullopt;
  if (*number >= 174) return kRelease1_17;
  if (*number >= 170) return kRelease1_16;
  if (*number >= 168) return kRelease1_14;
  if (*number == 127) return kRelease1_9;
  if (*number >= 40 && *number <= 50) return kRelease1_13;
  return *number >= 23 ? kRelease1_7 : kRelease1_2;
}

std::string olderBiome(const std::string& name) {
  for (const auto& [biomes, older] : kOlderBiomes) {
    if (fitsPatterns(withoutNamespace(name), biomes)) return plainName(older);
  }
  return "minecraft:plains";
}
}  // namespace

bool biomeExists(std::string_view name, int dataVersion) {
  const std::optional<int> first = firstVersionOfBiome(plainName(name));
  return first && *first <= dataVersion;
}

StoredBiome storedBiome(std::string_view name, int dataVersion) {
  StoredBiome biome{plainName(name)};
  requireValidId(biome.name);
  if (!firstVersionOfBiome(biome.name)) {
    throw InputError({}, fmt::format("no known version of the game has the biome {}", biome.name),
                     "check its spelling; a datapack's biome needs its namespace");
  }
  while (!biomeExists(biome.name, dataVersion)) biome.name = olderBiome(biome.name);
  if (dataVersion < kFirstWithNamedBiomes) biome.number = *numberOfBiome(biome.name);
  return biome;
}
}  // namespace seam
