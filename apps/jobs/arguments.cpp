#include "apps/jobs/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "libsurvey/error.h"

namespace seam {
namespace {
template <std::size_t Count>
std::array<int, Count> parseCoordinates(std::string_view text, const std::string& flag,
                                        std::string_view form) {
  const auto refuse = [&](std::string_view cause) {
    return InputError({flag}, fmt::format("\"{}\" {}", text, cause),
                      fmt::format("give whole block coordinates as {}", form));
  };
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skip = [&](char letter) {
    const bool found = at != end && *at == letter;
    if (found) ++at;
    return found;
  };
  std::array<int, Count> values{};
  for (std::size_t i = 0; i < Count; ++i) {
    const bool separated = i == 0 || skip(',');
    while (skip(' ')) continue;
    const auto [next, error] = std::from_chars(at, end, values[i]);
    if (!separated || error == std::errc::invalid_argument) {
      throw refuse(fmt::format("is not {} whole numbers with commas between", Count));
    }
    if (error != std::errc{} || values[i] < -kWorldReach || values[i] > kWorldReach) {
      throw refuse(fmt::format("lies past the world's border at {}", kWorldReach));
    }
    for (at = next; skip(' ');) continue;
  }
  if (at != end) throw refuse(fmt::format("has more than {} whole numbers", Count));
  return values;
}
}  // namespace

std::pair<Column, Column> parseLine(std::string_view text, const std::string& flag) {
  const auto [x0, z0, x1, z1] = parseCoordinates<4>(text, flag, "X0,Z0,X1,Z1");
  return {{x0, z0}, {x1, z1}};
}

Box parseBox(std::string_view text, const std::string& flag) {
  const auto [from, to] = parseLine(text, flag);
  return Box::spanning(from, to);
}

Column parseColumn(std::string_view text, const std::string& flag) {
  const auto [x, z] = parseCoordinates<2>(text, flag, "X,Z");
  return {x, z};
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::string tidied(std::string_view text) {
  std::string word;
  for (const char letter : text) {
    if (letter != ' ') word += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return word;
}

std::size_t choose(std::string_view text, std::span<const std::string_view> names, const std::string& flag,
                   std::string_view what) {
  const std::string word = tidied(text);
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw InputError({flag}, fmt::format("there is no {} \"{}\"", what, text), suggest(word, names));
}

std::string shellWord(std::string_view text) {
#ifdef _WIN32
  constexpr std::string_view kHarmless = "-_./+:\\";
#else
  constexpr std::string_view kHarmless = "-_./+:,";
#endif
  const bool plain = !text.empty() && std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || kHarmless.contains(letter);
  });
  if (plain) return std::string(text);
#ifdef _WIN32
  return fmt::format("\"{}\"", text);  // no path there holds a quote
#else
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
#endif
}
}  // namespace seam
