#include "apps/jobs/suite.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cctype>
#include <set>

#include "apps/jobs/option_values.h"
#include "libplanner/config/knob_values.h"
#include "libsurvey/files.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::size_t kMaxSuiteBytes = std::size_t{16} << 20;
constexpr const char* kExample =
    R"({"cases": [{"name": "coast", "survey": "coast.survey", "golden": "golden/coast.png"}]})";

/// "maxPixels" is the option "max-pixels".
std::string optionName(std::string_view key) {
  std::string name;
  for (const char byte : key.substr(key.starts_with("--") ? 2 : 0)) {
    const auto letter = static_cast<unsigned char>(byte);
    if (std::isupper(letter) && !name.empty()) name += '-';
    name += static_cast<char>(std::tolower(letter));
  }
  return name;
}

std::string textOf(const json& value) { return value.is_string() ? value.get<std::string>() : toText(value); }

/// A list is a repeated option, or for one that does not repeat, a value with commas. An object is KEY=VALUE
/// pairs.
void giveJson(const Option& option, const json& value, const Place& place) {
  if (value.is_null()) return;
  if (!value.is_structured()) return giveValue(option, textOf(value), place);
  const bool repeats = std::holds_alternative<std::vector<std::string>*>(option.target);
  std::string joined;
  for (const auto& [key, item] : value.items()) {
    const std::string text = value.is_object() ? key + '=' + textOf(item) : textOf(item);
    if (repeats) giveValue(option, text, place);
    joined += (joined.empty() ? "" : ",") + text;
  }
  if (!repeats) giveValue(option, joined, place);
  if (value.empty() && longName(option) == "overlay") giveValue(option, "none", place);
}

std::vector<Option> caseRows(SuiteCase& test) {
  PreviewOptions& preview = test.preview;
  std::vector<Option> rows{{"name", &test.name}, {"survey", &preview.survey}, {"golden", &preview.picture}};
  for (const std::vector<Option>& more : {planOptionRows(preview.plan), viewOptionRows(preview.view),
                                          planOutputRows(preview.outputs), allowanceRows(test.allowance)}) {
    rows.append_range(more);
  }
  return rows;
}

void fillCase(SuiteCase& test, const json& object, const Place& place) {
  const std::vector<Option> rows = caseRows(test);
  for (const auto& [key, value] : object.items()) {
    const std::string name = optionName(key);
    const bool changesNoPixel = name == "threads" || name == "quiet" || name == "verbose" || name == "probe";
    if (const Option* option = findOption(rows, name)) {
      giveJson(*option, value, place);
    } else if (findKnob(key)) {
      test.preview.plan.settings.push_back(key + '=' + textOf(value));
    } else if (!isRemark(key) && !changesNoPixel) {
      std::vector<std::string_view> names(rows.size());
      std::ranges::transform(rows, names.begin(), longName);
      throw InputError(place, fmt::format("a case has no option {:.80}", quoteJson(key)),
                       suggest(name, names));
    }
  }
}

void checkCase(const SuiteCase& test, const Place& place) {
  for (const auto& [key, value] :
       {std::pair{"survey", &test.preview.survey}, {"golden", &test.preview.picture}}) {
    if (value->empty())
      throw InputError(place, fmt::format("the case has no \"{}\"", key),
                       fmt::format("write it as {}", kExample));
  }
  if (extensionOf(test.preview.picture) != ".png") {
    throw InputError(place, "its golden is not a PNG file", "end the name in .png");
  }
  try {
    checkAllowance(test.allowance);
    (void)parseLook(test.preview.view);
  } catch (const InputError& error) {
    throw InputError(place, error.cause(), error.remedy());
  }
}

void resolveCase(PreviewOptions& preview, const fs::path& folder) {
  const auto resolve = [&](std::string& path) {
    // A suite written on Windows must run in CI on Linux.
    std::ranges::replace(path, '\\', '/');
    if (!path.empty()) path = (folder / path).string();
  };
  for (std::string* path : {&preview.survey, &preview.picture, &preview.outputs.exportFolder}) resolve(*path);
  std::ranges::for_each(preview.plan.configFiles, resolve);
  std::ranges::for_each(preview.outputs.reports, resolve);
  preview.plan.folder = folder;
}

const json& casesOf(const json& suite, const std::string& file) {
  if (!suite.is_object() || !suite.contains("cases") || !suite["cases"].is_array()) {
    throw InputError({file}, "a suite needs a list of \"cases\"", fmt::format("write it as {}", kExample));
  }
  for (const auto& [key, value] : suite.items()) {
    if (key == "version" && value != 1) throw InputError({file}, "its version is not 1", "update seam");
    if (key == "cases" || key == "version" || isRemark(key)) continue;
    logWarning(fmt::format("{}: {:.80} is ignored; options go in each case", file, quoteJson(key)));
  }
  return suite["cases"];
}
}  // namespace

std::vector<SuiteCase> readSuite(const fs::path& file) {
  const json suite = parseJson(readFile(file, kMaxSuiteBytes), file.string(), RepeatedKeys::Refuse);
  std::vector<SuiteCase> cases;
  std::set<std::string> names;
  for (const json& object : casesOf(suite, file.string())) {
    const Place place{file.string(), fmt::format("at /cases/{}", cases.size())};
    if (!object.is_object())
      throw InputError(place, "a case must be an object", fmt::format("write it as {}", kExample));
    SuiteCase test{.preview = {.picture = "", .plan = {.useConfigFolder = false}}};
    fillCase(test, object, place);
    checkCase(test, place);
    resolveCase(test.preview, file.parent_path());
    test.preview.plan.settingsSource = fmt::format("{}: {}", place.file, place.within);
    if (test.name.empty()) test.name = fs::path(test.preview.picture).stem().string();
    if (!names.insert(test.name).second) {
      throw InputError(place, fmt::format("an earlier case is also named {}", quoteJson(test.name)),
                       "rename one");
    }
    cases.push_back(std::move(test));
  }
  return cases;
}
}  // namespace seam
