#include "libplanner/config/layers.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "libplanner/config/knob_values.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
void markUntouched(ConfigLayer& layer, const nlohmann::json& list) {
  if (!list.is_string()) {
    throw InputError({layer.source}, fmt::format("{} must be text", kUntouchedKey),
                     R"(write it as "warp=12 islets=1", or remove it)");
  }
  std::istringstream words(list.get<std::string>());
  for (std::string word; words >> word;) {
    const Knob* knob = findKnob(word.substr(0, word.find('=')));
    if (!knob || !followsStyle(*knob) || layer.choices[indexOf(*knob)] == Choice::Unset) continue;
    if (word == fmt::format("{}={}", knob->key, knobText(layer.values, *knob))) {
      layer.choices[indexOf(*knob)] = Choice::Untouched;
    }
  }
}

Style lastStyle(std::span<const ConfigLayer> layers) {
  Style style{};
  for (const ConfigLayer& layer : layers) {
    if (layer.choices[indexOf(*findKnob("style"))] == Choice::Chosen) style = layer.values.style;
  }
  return style;
}

Choice choiceUnder(Style style, const ConfigLayer& layer, const Knob& knob) {
  const bool restyled = layer.kind == ConfigLayer::Kind::Picture && layer.values.style != style;
  return restyled && followsStyle(knob) && sameValue(knob, layer.values, defaultConfig(layer.values.style))
             ? Choice::Untouched
             : layer.choices[indexOf(knob)];
}

/// Whether `after` has lost a value of `before` that was not the default.
bool losesChange(const Knob& knob, const Config& defaults, const Config& before, const Config& after) {
  Config restored = after;
  overlayKnob(restored, knob, before);
  return !sameValue(knob, before, defaults) && !sameValue(knob, restored, after);
}

void mergeKnob(MergedConfig& merged, const Knob& knob, std::span<const ConfigLayer> layers,
               const Config& defaults) {
  const std::string styleSource =
      fmt::format("default of {}", kStyleNames[static_cast<std::size_t>(defaults.style)]);
  std::string& source = merged.sources[indexOf(knob)] = followsStyle(knob) ? styleSource : "default";
  const Config baseline = followsStyle(knob) ? defaults : defaultConfig();
  overlayKnob(merged.config, knob, baseline);
  for (const ConfigLayer& layer : layers) {
    const Choice choice = choiceUnder(defaults.style, layer, knob);
    if (choice == Choice::Unset) continue;
    const Config before = merged.config;
    overlayKnob(merged.config, knob, choice == Choice::Chosen ? layer.values : defaults);
    if (layer.kind != ConfigLayer::Kind::Flag && losesChange(knob, baseline, before, merged.config)) {
      merged.warnings.push_back(fmt::format("{} is {} in {}, but {} overrides it with {}", knob.key,
                                            knobText(before, knob), source, layer.source,
                                            knobText(merged.config, knob)));
    }
    if (!holds<Knob::Table>(knob)) {
      source = choice == Choice::Chosen ? layer.source : styleSource;
    } else if (!sameValue(knob, before, merged.config)) {
      source = sameValue(knob, before, baseline) ? layer.source : fmt::format("{}, {}", source, layer.source);
    }
  }
}
}  // namespace

void ConfigLayer::choose(std::string_view key, std::string_view text, const std::string& within) {
  const Place place{source, within};
  const std::size_t dot = key.find('.');
  const Knob* table = dot == std::string_view::npos ? nullptr : findKnob(key.substr(0, dot));
  const Knob& knob = table && holds<Knob::Table>(*table) ? *table : knobNamed(key, place);
  if (&knob == table) {
    (values.*std::get<Knob::Table Config::*>(knob.field))[std::string(key.substr(dot + 1))] = text;
  } else {
    setKnobFromText(values, knob, text, place);
  }
  choices[indexOf(knob)] = Choice::Chosen;
}

ConfigLayer parseJsonLayer(std::string_view text, const std::string& source) {
  const nlohmann::json object = parseJson(text, source, RepeatedKeys::Refuse);
  if (!object.is_object()) {
    throw InputError({source}, "a config must be a JSON object", R"(write it as {"lagoonWidth": 60})");
  }
  ConfigLayer layer{source};
  for (const auto& [key, value] : object.items()) {
    if (key == "$schema" || key == kUntouchedKey || isRemark(key)) continue;
    const Place place{source};
    const Knob& knob = knobNamed(key, place);
    setKnob(layer.values, knob, value, place);
    layer.choices[indexOf(knob)] = Choice::Chosen;
  }
  if (const auto list = object.find(kUntouchedKey); list != object.end()) markUntouched(layer, *list);
  return layer;
}

MergedConfig mergeLayers(std::span<const ConfigLayer> layers) {
  const Config defaults = defaultConfig(lastStyle(layers));
  MergedConfig merged{defaults, std::vector<std::string>(knobs().size())};
  for (const Knob& knob : knobs()) mergeKnob(merged, knob, layers, defaults);
  return merged;
}
}  // namespace seam
