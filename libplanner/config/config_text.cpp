#include "libplanner/config/config_text.h"

#include <fmt/format.h>

#include <vector>

#include "libplanner/config/knob_values.h"
#include "libplanner/config/layers.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
std::string docOf(const Knob& knob) {
  return fmt::format("{}{}", knob.doc, knob.foldOnly ? " Shows only in a fold." : "");
}

template <class Describe>
std::vector<std::string> forEachKnob(Describe describe) {
  std::vector<std::string> lines;
  for (const Knob& knob : knobs()) lines.push_back(describe(knob));
  return lines;
}

std::vector<std::string> members(const Config& config) {
  return forEachKnob(
      [&](const Knob& knob) { return fmt::format("\"{}\": {}", knob.key, knobJson(config, knob)); });
}

/// "44; gorge 30; slope 0".
std::string describeDefaults(const Knob& knob) {
  const std::string usual = knobText(defaultConfig(), knob);
  std::string text = usual;
  for (std::size_t style = 0; style < kStyleNames.size() && followsStyle(knob); ++style) {
    const std::string value = knobText(defaultConfig(static_cast<Style>(style)), knob);
    if (value != usual) text += fmt::format("; {} {}", kStyleNames[style], value);
  }
  return text;
}

std::string describeRange(const Knob& knob) {
  if (!holds<int>(knob) && !holds<double>(knob)) return allowedValues(knob);
  return fmt::format("{} to {} ({})", knob.min, knob.max, knob.unit);
}

std::string schemaType(const Knob& knob) {
  if (holds<Style>(knob)) return fmt::format(R"("enum": ["{}"])", fmt::join(kStyleNames, "\", \""));
  if (holds<bool>(knob)) return R"("type": "boolean")";
  if (holds<std::string>(knob)) return R"("type": "string")";
  if (holds<Knob::Table>(knob)) return R"("type": "object", "additionalProperties": {"type": "string"})";
  if (holds<std::int64_t>(knob)) return R"("type": "integer")";
  return fmt::format(R"("type": "{}", "minimum": {}, "maximum": {})", holds<int>(knob) ? "integer" : "number",
                     knob.min, knob.max);
}

std::string schemaProperty(const Knob& knob) {
  const std::string doc =
      fmt::format("{} Takes {}. Default: {}.", docOf(knob), describeRange(knob), describeDefaults(knob));
  return fmt::format("\"{}\": {{\n      {}, \"default\": {},\n      \"description\": {}\n    }}", knob.key,
                     schemaType(knob), knobJson(defaultConfig(), knob), quoteJson(doc));
}
}  // namespace

std::string configLine(const Config& config) {
  return fmt::format("{{{}}}", fmt::join(members(config), ", "));
}

std::string configFile(const Config& config, std::string_view schema) {
  const Config defaults = defaultConfig(config.style);
  std::vector<std::string> untouched;
  for (const Knob& knob : knobs()) {
    if (followsStyle(knob)) untouched.push_back(fmt::format("{}={}", knob.key, knobText(defaults, knob)));
  }
  std::vector<std::string> lines = members(config);
  if (!schema.empty()) lines.insert(lines.begin(), "\"$schema\": " + quoteJson(schema));
  lines.push_back(fmt::format(R"("{}": "{}")", kUntouchedKey, fmt::join(untouched, " ")));
  return fmt::format("{{\n  {}\n}}", fmt::join(lines, ",\n  "));
}

std::string configSchema() {
  return fmt::format(R"json({{
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "tinfoil-fold.json",
  "description": "The knobs of the seam planner.",
  "type": "object",
  "allowComments": true,
  "additionalProperties": false,
  "patternProperties": {{"^(_|//|\\$comment$)": {{"description": "A comment."}}}},
  "properties": {{
    "$schema": {{"type": "string", "description": "Where editors find this schema."}},
    {},
    "{}": {{
      "type": "string",
      "description": "The defaults that this file was written with. A knob that still has the value listed here follows the style; remove its entry to hold it at that value."
    }}
  }}
}})json",
                     fmt::join(forEachKnob(schemaProperty), ",\n    "), kUntouchedKey);
}

std::string explainConfig(const Config& config, std::span<const std::string> sources) {
  const auto explain = [&](const Knob& knob) {
    return fmt::format("{:<18} {:<8} {}", knob.key, knobText(config, knob), sources[indexOf(knob)]);
  };
  return fmt::format("{}", fmt::join(forEachKnob(explain), "\n"));
}

std::vector<std::string> describeChanges(const Config& before, const Config& after) {
  const auto isDefault = [](const Knob& knob, const Config& config) {
    return sameValue(knob, config, defaultConfig(config.style));
  };
  std::vector<std::string> lines;
  std::vector<std::string_view> followers;
  for (const Knob& knob : knobs()) {
    if (sameValue(knob, before, after)) continue;
    if (followsStyle(knob) && isDefault(knob, before) && isDefault(knob, after)) {
      followers.push_back(knob.key);
    } else {
      lines.push_back(fmt::format("knob {}: {} -> {}{}", knob.key, knobText(before, knob),
                                  knobText(after, knob),
                                  knob.foldOnly ? ", which shows only in a fold" : ""));
    }
  }
  if (!followers.empty()) lines.push_back(fmt::format("with the style: {}", fmt::join(followers, ", ")));
  return lines;
}

std::string knobHelp() {
  const auto help = [](const Knob& knob) {
    return fmt::format("  {:<18} {}\n  {:<18} {}; default {}", knob.key, docOf(knob), "", describeRange(knob),
                       describeDefaults(knob));
  };
  return fmt::format("{}", fmt::join(forEachKnob(help), "\n"));
}

std::string knobTable() {
  const auto row = [](const Knob& knob) {
    return fmt::format("| `{}` | {} | {} | {} |", knob.key, describeDefaults(knob), describeRange(knob),
                       docOf(knob));
  };
  return fmt::format("| knob | default | takes | what it does |\n|---|---|---|---|\n{}",
                     fmt::join(forEachKnob(row), "\n"));
}
}  // namespace seam
