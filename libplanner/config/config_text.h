// Configs and the table of knobs, as text. Each ends without a line break.
#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libplanner/config/config.h"

namespace seam {
/// Every knob's value as one line of JSON.
[[nodiscard]] std::string configLine(const Config& config);

/// Every knob's value as a JSON file to edit, in which values left at their defaults follow the style.
/// `schema` is where editors find the schema; it may be empty.
[[nodiscard]] std::string configFile(const Config& config, std::string_view schema = {});

/// The JSON Schema of a config file.
[[nodiscard]] std::string configSchema();

/// A line for each knob: its key, its value and its entry in `sources`.
[[nodiscard]] std::string explainConfig(const Config& config, std::span<const std::string> sources);

/// A line for each knob that differs, but one line for all those that only followed a change of style.
[[nodiscard]] std::vector<std::string> describeChanges(const Config& before, const Config& after);

/// Every knob with its default, range and meaning: for a terminal, and as a Markdown table.
[[nodiscard]] std::string knobHelp();
[[nodiscard]] std::string knobTable();
}  // namespace seam
