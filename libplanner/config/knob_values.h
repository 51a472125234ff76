// One knob's value in a Config, whatever its type.
#pragma once
#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

#include "libplanner/config/knobs.h"
#include "libsurvey/error.h"

namespace seam {
/// Null if there is none.
[[nodiscard]] const Knob* findKnob(std::string_view key);
/// Throws InputError, with the closest key, if there is none.
[[nodiscard]] const Knob& knobNamed(std::string_view key, const Place& place);
/// Its row in knobs().
[[nodiscard]] inline std::size_t indexOf(const Knob& knob) {
  return static_cast<std::size_t>(&knob - knobs().data());
}

template <class T>
[[nodiscard]] bool holds(const Knob& knob) {
  return std::holds_alternative<T Config::*>(knob.field);
}
/// Whether a style gives its default: true of every number and switch but the seed.
[[nodiscard]] inline bool followsStyle(const Knob& knob) {
  return holds<int>(knob) || holds<double>(knob) || holds<bool>(knob);
}

/// Replaces the knob's value. Throws InputError for the wrong type, or a value out of range.
void setKnob(Config& config, const Knob& knob, const nlohmann::json& value, const Place& place);
/// The same from a command line, where text needs no quotes.
void setKnobFromText(Config& config, const Knob& knob, std::string_view text, const Place& place);

/// Takes the knob's value from `from`. A table gains its entries, and keeps the others.
void overlayKnob(Config& config, const Knob& knob, const Config& from);

[[nodiscard]] bool sameValue(const Knob& knob, const Config& a, const Config& b);

/// The value as one line of JSON.
[[nodiscard]] std::string knobJson(const Config& config, const Knob& knob);
/// The same, but a style's name has no quotes.
[[nodiscard]] std::string knobText(const Config& config, const Knob& knob);
/// What the knob takes, such as "a whole number from 0 to 256".
[[nodiscard]] std::string allowedValues(const Knob& knob);
}  // namespace seam
