#include "libsurvey/survey_file.h"

#include <xxhash.h>

#include <deque>

#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libsurvey/forms/compact_form.h"
#include "libsurvey/forms/json_form.h"

namespace seam {
namespace fs = std::filesystem;

Survey readSurvey(const fs::path& path, const Workers& workers) {
  constexpr std::size_t kLargestFile = std::size_t{2000} << 20;
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    throw InputError({path.string()}, "it is a folder, not a survey",
                     "survey a world first: seam survey WORLD --keep-box X0,Z0,X1,Z1 -o base.survey");
  }
  const std::string bytes = readFile(path, kLargestFile);
  try {
    if (isCompactForm(bytes)) return decodeCompactForm(bytes, workers);
    if (const std::size_t first = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
        first == std::string::npos || (bytes[first] != '{' && bytes[first] != '/')) {
      throw InputError({}, "it is not a survey: neither the compact form nor a JSON object in UTF-8",
                       "make one with `seam survey`, or save the JSON as UTF-8");
    }
    Survey survey;
    survey.lands.push_back(parseJsonForm(bytes, workers));
    return survey;
  } catch (const InputError& error) {
    throw error.inFile(path.string());
  }
}

std::vector<fs::path> surveyPaths(const Survey& survey, const fs::path& path) {
  const std::size_t count = extensionOf(path) == ".json" ? survey.lands.size() : 1;
  std::vector<fs::path> paths(count);
  for (std::size_t index = 0; index < count; ++index) paths[index] = numbered(path, index, count);
  return paths;
}

std::vector<fs::path> writeSurvey(const Survey& survey, const fs::path& path, const Workers& workers) {
  std::vector<fs::path> paths = surveyPaths(survey, path);
  if (extensionOf(path) != ".json") {
    writeFile(path, encodeCompactForm(survey, workers));
    return paths;
  }
  std::deque<OutputFile> files;
  try {
    for (std::size_t i = 0; i < paths.size(); ++i)
      writeJsonForm(survey.lands[i], files.emplace_back(paths[i]));
  } catch (const InputError& error) {
    throw error.inFile(path.string());
  }
  for (OutputFile& file : files) file.commit();
  return paths;
}

std::uint64_t hashSurvey(const Survey& survey, const Workers& workers) {
  std::uint64_t hash = 0;
  for (const Land& land : survey.lands) {
    const std::string facts = encodeFacts(land);
    std::vector<std::span<const std::byte>> parts{std::as_bytes(std::span(facts))};
    Land::forEachLayer(
        land, [&](std::string_view, const auto& layer) { parts.push_back(std::as_bytes(layer.values())); });
    std::vector<std::uint64_t> hashes(parts.size());
    workers.parallelFor(parts.size(),
                        [&](std::size_t i) { hashes[i] = XXH3_64bits(parts[i].data(), parts[i].size()); });
    hash = XXH3_64bits_withSeed(hashes.data(), hashes.size() * sizeof hash, hash);
  }
  return hash;
}
}  // namespace seam
