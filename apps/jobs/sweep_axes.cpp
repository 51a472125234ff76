#include "apps/jobs/sweep_axes.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "apps/jobs/arguments.h"

namespace seam {
namespace {
constexpr const char* kFlag = "--vary";

InputError tooMany() {
  return {{kFlag}, fmt::format("a sheet holds at most {} tiles", Variants::kMost), "give fewer values"};
}

/// Adds the value or, for "1..6", each whole number in that range.
void addValues(std::vector<std::string>& values, std::string_view text) {
  const char* const end = text.data() + text.size();
  std::int64_t first = 0;
  std::int64_t last = 0;
  const auto [dots, notFirst] = std::from_chars(text.data(), text.data() + text.size(), first);
  if (notFirst == std::errc{} && std::string_view(dots, end).starts_with("..")) {
    if (const auto [rest, notLast] = std::from_chars(dots + 2, end, last);
        notLast == std::errc{} && rest == end) {
      for (; first != last; first += first < last ? 1 : -1) {
        if (values.size() > Variants::kMost) throw tooMany();
        values.push_back(std::to_string(first));
      }
      return values.push_back(std::to_string(last));
    }
  }
  values.emplace_back(text);
}

struct Axis {
  std::string key;
  std::vector<std::string> values;
};

Axis parseAxis(std::string_view text) {
  const auto [key, list] = splitSetting(kFlag, text);
  Axis axis{std::string(key)};
  for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.find(',', start), list.size());
    addValues(axis.values, trimmed(list.substr(start, end - start)));
  }
  return axis;
}
}  // namespace

Variants variantsOf(const LoadedConfig& loaded, const std::vector<std::string>& varied) {
  if (varied.size() > 2)
    throw InputError({kFlag}, "a sheet has room for two knobs", "fix the others with --set");
  std::vector<Axis> axes(varied.size());
  std::ranges::transform(varied, axes.begin(), parseAxis);
  if (axes.size() == 2 && axes[0].key == axes[1].key) {
    throw InputError({kFlag}, fmt::format("{} is varied twice", axes[0].key),
                     "list all its values in one --vary");
  }
  Variants variants{.across = axes.front().values.size()};
  std::size_t count = 1;
  for (const Axis& axis : axes) {
    variants.keys.push_back(axis.key);
    count *= axis.values.size();
  }
  if (count > Variants::kMost) throw tooMany();
  for (std::size_t index = 0; index < count; ++index) {
    std::vector<ConfigLayer> layers = loaded.layers;
    std::string label;
    std::size_t rest = index;
    for (const Axis& axis : axes) {
      const std::string& value = axis.values[rest % axis.values.size()];
      rest /= axis.values.size();
      layers.push_back(flagLayer(kFlag, axis.key, value));
      label += fmt::format("{}{} {}", label.empty() ? "" : ", ", axis.key, value);
    }
    variants.all.push_back({mergeLayers(layers).config, label});
  }
  return variants;
}
}  // namespace seam
