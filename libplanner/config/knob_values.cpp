#include "libplanner/config/knob_values.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include "libsurvey/json_text.h"
#include "libsurvey/letters.h"

namespace seam {
namespace {
using nlohmann::json;

/// Each `read` returns false if the value is not one that the knob takes.
bool read(const Knob& knob, const json& value, double& field) {
  if (!value.is_number()) return false;
  field = value.get<double>() + 0.0;  // no negative zero
  return knob.min <= field && field <= knob.max;
}

bool read(const Knob& knob, const json& value, int& field) {
  double number = 0;
  if (!read(knob, value, number) || number != std::floor(number)) return false;
  field = static_cast<int>(number);
  return true;
}

bool read(const Knob& /*knob*/, const json& value, std::int64_t& field) {
  constexpr double kLargestExact = 1LL << 53;
  if (value.is_number_float()) {
    const double number = value.get<double>();
    if (std::abs(number) > kLargestExact || number != std::floor(number)) return false;
  } else if (!value.is_number()) {
    return false;
  }
  field = value.get<std::int64_t>();
  return !value.is_number_unsigned() || field >= 0;
}

bool read(const Knob& /*knob*/, const json& value, bool& field) {
  field = value == true;
  return value.is_boolean();
}

bool read(const Knob& /*knob*/, const json& value, Style& field) {
  if (!value.is_string()) return false;
  const auto* const found = std::ranges::find(kStyleNames, lowerCase(value.get<std::string>()));
  field = static_cast<Style>(found - kStyleNames.begin());
  return found != kStyleNames.end();
}

bool read(const Knob& /*knob*/, const json& value, std::string& field) {
  if (value.is_string()) field = value.get<std::string>();
  return value.is_string();
}

bool read(const Knob& /*knob*/, const json& value, Knob::Table& field) {
  if (!value.is_object() || !std::all_of(value.begin(), value.end(), std::mem_fn(&json::is_string)))
    return false;
  field = value.get<Knob::Table>();
  return true;
}

template <class T>
std::optional<T> wholeTextAs(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  T number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

json typedValue(std::string_view text, const Place& place) {
  if (const auto whole = wholeTextAs<std::int64_t>(text)) return *whole;
  if (const auto number = wholeTextAs<double>(text); number && std::isfinite(*number)) return *number;
  if (text.starts_with('{') || text.starts_with('"')) return parseJson(text, place.file);
  const std::string word = lowerCase(std::string(text));
  return word == "true" || word == "false" ? json(word == "true") : json(text);
}
}  // namespace

const Knob* findKnob(std::string_view key) {
  const auto found = std::ranges::find(knobs(), key, &Knob::key);
  return found == knobs().end() ? nullptr : &*found;
}

const Knob& knobNamed(std::string_view key, const Place& place) {
  if (const Knob* knob = findKnob(key)) return *knob;
  std::vector<std::string_view> keys;
  for (const Knob& knob : knobs()) keys.push_back(knob.key);
  constexpr std::size_t kLongestShown = 80;
  throw InputError(place, "there is no knob " + quoteJson(key.substr(0, kLongestShown)), suggest(key, keys));
}

void setKnob(Config& config, const Knob& knob, const json& value, const Place& place) {
  std::visit(
      [&]<class T>(T Config::* field) {
        if (T taken{}; read(knob, value, taken)) {
          config.*field = std::move(taken);
          return;
        }
        constexpr std::size_t kLongestShown = 80;
        const bool misspelt = holds<Style>(knob) && value.is_string();
        const bool quoted = value.is_string() && wholeTextAs<double>(value.get<std::string>());
        throw InputError(place,
                         fmt::format("{} cannot be {}", knob.key, toText(value).substr(0, kLongestShown)),
                         misspelt ? suggest(value.get<std::string>(), kStyleNames)
                                  : "give " + allowedValues(knob) + (quoted ? ", without quotes" : ""));
      },
      knob.field);
}

void setKnobFromText(Config& config, const Knob& knob, std::string_view text, const Place& place) {
  setKnob(config, knob, typedValue(text, place), place);
}

void overlayKnob(Config& config, const Knob& knob, const Config& from) {
  std::visit(
      [&]<class T>(T Config::* field) {
        if constexpr (std::is_same_v<T, Knob::Table>) {
          for (const auto& [name, value] : from.*field) (config.*field)[name] = value;
        } else {
          config.*field = from.*field;
        }
      },
      knob.field);
}

std::string knobText(const Config& config, const Knob& knob) {
  return std::visit(
      [&]<class T>(T Config::* field) {
        if constexpr (std::is_same_v<T, Knob::Table> || std::is_same_v<T, std::string>) {
          return toText(config.*field);
        } else if constexpr (std::is_same_v<T, Style>) {
          return std::string(kStyleNames[static_cast<std::size_t>(config.*field)]);
        } else {
          return fmt::format("{}", config.*field);
        }
      },
      knob.field);
}

std::string knobJson(const Config& config, const Knob& knob) {
  return holds<Style>(knob) ? quoteJson(knobText(config, knob)) : knobText(config, knob);
}

bool sameValue(const Knob& knob, const Config& a, const Config& b) {
  return std::visit([&](auto field) { return a.*field == b.*field; }, knob.field);
}

std::string allowedValues(const Knob& knob) {
  if (holds<int>(knob)) return fmt::format("a whole number from {} to {}", knob.min, knob.max);
  if (holds<double>(knob)) return fmt::format("a number from {} to {}", knob.min, knob.max);
  if (holds<bool>(knob)) return "true or false";
  if (holds<std::string>(knob)) return "text";
  if (holds<Style>(knob)) return fmt::format("one of {}", fmt::join(kStyleNames, ", "));
  return holds<Knob::Table>(knob) ? R"(a table of text, as {"name": "value"})"
                                  : "a whole number from -2^63 to 2^63 - 1";
}
}  // namespace seam
