#include "apps/jobs/option_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace seam {
namespace {
/// Each `take` returns what it wanted instead, or nothing.
std::string_view take(const std::string& text, std::string& target) {
  target = text;
  return {};
}

std::string_view take(const std::string& text, std::vector<std::string>& target) {
  target.push_back(text);
  return {};
}

std::string_view take(const std::string& text, bool& target) {
  target = text == "true";
  return target || text == "false" ? "" : "true or false";
}

template <class Number>
std::string_view take(const std::string& text, Number& target) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), target);
  if (error == std::errc{} && end == text.data() + text.size()) return {};
  return std::is_integral_v<Number> ? "a whole number" : "a number";
}

std::string_view take(const std::string& text, std::optional<int>& target) {
  return take(text, target.emplace());
}
}  // namespace

std::string_view longName(const Option& option) {
  const std::size_t dashes = option.names.rfind("--");
  return std::string_view(option.names).substr(dashes == std::string::npos ? 0 : dashes + 2);
}

const Option* findOption(std::span<const Option> options, std::string_view name) {
  const auto found = std::ranges::find(options, name, longName);
  return found == options.end() ? nullptr : &*found;
}

void giveValue(const Option& option, const std::string& text, const Place& place) {
  const std::string_view wanted =
      std::visit([&](auto* target) { return take(text, *target); }, option.target);
  if (wanted.empty()) return;
  throw InputError(place, fmt::format("{} cannot be {:.80}", longName(option), text),
                   fmt::format("give {}", wanted));
}
}  // namespace seam
