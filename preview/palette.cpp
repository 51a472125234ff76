#include "preview/palette.h"

#include <nlohmann/json.hpp>

#include <map>
#include <string>

#include "configs/built_in.h"
#include "libsurvey/json_text.h"
#include "libsurvey/letters.h"

namespace seam {
namespace {
template <class Value>
using ByWords = std::map<std::string, Value, std::less<>>;

Rgb colourOf(const nlohmann::json& hex) {
  return rgb(static_cast<std::uint32_t>(std::stoul(hex.get<std::string>().substr(1), nullptr, 16)));
}

template <class Value>
ByWords<Value> load(const std::string& file, Value (*convert)(const nlohmann::json&)) {
  const nlohmann::json entries = parseJson(builtInFile(file), file);
  ByWords<Value> table;
  for (const auto& [words, value] : entries.items()) table.emplace(words, convert(value));
  return table;
}

/// The last words of a name say what it is, and the first only what kind.
template <class Value>
const Value& match(const ByWords<Value>& table, std::string_view name, std::string_view fallback) {
  constexpr std::size_t kLongestName = 96;
  name = name.substr(0, name.find('['));
  name = name.substr(name.find_last_of(":/") + 1, kLongestName);
  for (std::size_t end = name.size(); end != 0 && end != name.npos; end = name.rfind('_', end - 1)) {
    for (std::size_t start = 0; start < end; start = std::min(name.find('_', start), end) + 1) {
      if (const auto found = table.find(name.substr(start, end - start)); found != table.end())
        return found->second;
    }
  }
  std::string_view best;
  for (const auto& [words, value] : table) {
    if (words.size() > std::max<std::size_t>(best.size(), 3) && name.contains(words)) best = words;
  }
  return table.find(best.empty() ? fallback : best)->second;
}
}  // namespace

Swatch blockSwatch(std::string_view name) {
  static const auto kBlocks = load<Swatch>("palettes/blocks.json", [](const nlohmann::json& value) -> Swatch {
    if (value == "grass") return {.tint = Tint::Grass};
    if (value == "foliage") return {.tint = Tint::Foliage};
    if (value == "water") return {.tint = Tint::Water};
    return {colourOf(value)};
  });
  return match(kBlocks, name, "stone");
}

Tints biomeTints(std::string_view name) {
  static const auto kBiomes = load<Tints>("palettes/biomes.json", [](const nlohmann::json& value) {
    return Tints{{colourOf(value.at(0)), colourOf(value.at(1)), colourOf(value.at(2))}};
  });
  if (const std::optional<ForestColours> spelt = coloursOfTintedBiome(name)) return forestTints(*spelt);
  return match(kBiomes, name, "plains");
}

Tints seamTints() { return biomeTints("tinfoil:ley_seam"); }

Tints forestTints(const ForestColours& colours) {
  return {{rgb(colours[0]), rgb(colours[1]), rgb(colours[2])}};
}

std::optional<Rgb> biomeMapColour(std::string_view id) {
  static const auto kColours = [] {
    auto colours = load<std::optional<Rgb>>("palettes/biome_map.json", [](const nlohmann::json& value) {
      return std::optional(colourOf(value));
    });
    colours[""] = std::nullopt;
    return colours;
  }();
  return match(kColours, lowerCase(std::string(id)), "");
}
}  // namespace seam
