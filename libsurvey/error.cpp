#include "libsurvey/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace seam {
namespace {
std::string describe(const Place& place, const std::string& cause, const std::string& remedy) {
  std::string text;
  if (!place.file.empty()) text += place.file + ": ";
  if (!place.within.empty()) text += place.within + ": ";
  text += cause;
  if (!remedy.empty()) text += "\n      " + remedy;
  return text;
}

/// Levenshtein distance, ignoring letter case.
std::size_t editDistance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t swapped = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({swapped, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}
}  // namespace

InputError::InputError(Place place, std::string cause, std::string remedy)
    : std::runtime_error(describe(place, cause, remedy)),
      place_(std::move(place)),
      cause_(std::move(cause)),
      remedy_(std::move(remedy)) {}

InputError InputError::inFile(const std::string& file) const {
  return {{place_.file.empty() ? file : place_.file, place_.within}, cause_, remedy_};
}

std::string_view closestTo(std::string_view word, std::span<const std::string_view> known) {
  constexpr std::size_t kLongestTypo = 64;
  word = word.substr(0, kLongestTypo);
  std::string_view closest;
  std::size_t least = std::max<std::size_t>(2, word.size() / 3) + 1;
  for (const std::string_view candidate : known) {
    const bool abbreviated = word.size() >= 4 && candidate.starts_with(word);
    if (const std::size_t distance = abbreviated ? 2 : editDistance(word, candidate); distance < least) {
      least = distance;
      closest = candidate;
    }
  }
  return closest;
}

bool isSlipFor(std::string_view given, std::string_view wanted) {
  constexpr std::size_t kLongWord = 7;
  if (given == wanted || given.size() > wanted.size() + 1 || wanted.size() > given.size() + 1) return false;
  // Words that differ only at the end, such as ScaleX and ScaleY, are kin and not slips.
  return editDistance(given, wanted) <=
         (wanted.size() >= kLongWord && given.back() == wanted.back() ? 1U : 0U);
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
  const std::string_view closest = closestTo(word, known);
  return closest.empty() ? fmt::format("use one of: {}", fmt::join(known, ", "))
                         : fmt::format("did you mean \"{}\"?", closest);
}
}  // namespace seam
