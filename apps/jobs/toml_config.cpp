#include "apps/jobs/toml_config.h"

#include <fmt/format.h>

#include <algorithm>

#include "apps/jobs/console.h"
#include "apps/jobs/toml_library.h"
#include "libplanner/config/knob_values.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
std::string lineOf(const toml::source_region& region) { return fmt::format("line {}", region.begin.line); }

toml::table parseToml(std::string_view text, const std::string& file) {
  // The library limits nested brackets, but recurses once for each part of a dotted key.
  constexpr std::ptrdiff_t kMostDots = 10'000;
  if (std::ranges::count(text, '.') > kMostDots) {
    throw InputError({file}, fmt::format("it has more than {} dots", kMostDots),
                     "give the [folds] table a file of its own");
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError({file, lineOf(error.source())}, fmt::format("not valid TOML: {}", error.description()),
                     "write each knob as `lagoonWidth = 60` under [folds], and save the file as UTF-8");
  }
}

std::string asJson(const toml::node& node, const Place& place) {
  if (const auto* text = node.as_string()) return quoteJson(text->get());
  if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::to_string(number->get());
  if (const auto* flag = node.as_boolean()) return fmt::to_string(flag->get());
  const toml::table* table = node.as_table();
  if (!table) throw InputError(place, "no knob takes a list, a date or a time", "give one value");
  std::vector<std::string> members;
  for (const auto& [key, value] : *table) {
    if (!value.is_string()) {
      throw InputError({place.file, lineOf(value.source())}, "an entry of a table must be text",
                       R"(write it as "mod:block" = "plant")");
    }
    members.push_back(fmt::format("{}: {}", quoteJson(key.str()), asJson(value, place)));
  }
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

const toml::table* foldsOf(const toml::table& root, const std::string& file) {
  for (const char* name : {"folds", "Folds", "FOLDS"}) {
    if (const toml::node* folds = root.get(name)) {
      if (folds->is_table()) return folds->as_table();
      throw InputError({file, lineOf(folds->source())}, "folds is not a table",
                       "start it with the line [folds]");
    }
  }
  return nullptr;
}

/// The mod writes all of these, at calm's defaults. In such a file, those that still are were not chosen.
void noteStockValues(ConfigLayer& layer) {
  constexpr std::array kWritten{"bandWidth", "lagoonWidth", "fissureDepth", "fallsPer100Blocks",
                                "seamBelt",  "ruinSpacing", "overgrowth",   "seamBiome"};
  const auto choiceOf = [&](const char* key) -> Choice& { return layer.choices[indexOf(*findKnob(key))]; };
  if (choiceOf("style") != Choice::Unset || std::ranges::contains(kWritten, Choice::Unset, choiceOf)) return;
  for (const char* key : kWritten) {
    const Knob& knob = *findKnob(key);
    if (followsStyle(knob) && sameValue(knob, layer.values, defaultConfig()))
      choiceOf(key) = Choice::Untouched;
  }
}
}  // namespace

ConfigLayer parseTomlLayer(std::string_view text, const std::string& file) {
  const toml::table root = parseToml(text, file);
  const toml::table* folds = foldsOf(root, file);
  bool knobsAtTop = false;
  for (const auto& [key, value] : root) {
    if (!findKnob(key.str())) continue;
    knobsAtTop = true;
    if (folds) logWarning(fmt::format("{}: {} is ignored outside [folds]", file, key.str()));
  }
  ConfigLayer layer{file};
  if (!folds && !knobsAtTop) {
    logWarning(file + " has no [folds] table, so it sets nothing");
    return layer;
  }
  for (const auto& [key, value] : folds ? *folds : root) {
    if (!folds && value.is_table() && !findKnob(key.str())) continue;
    const Place place{file, lineOf(key.source())};
    layer.choose(knobNamed(key.str(), place).key, asJson(value, place), place.within);
  }
  noteStockValues(layer);
  return layer;
}
}  // namespace seam
