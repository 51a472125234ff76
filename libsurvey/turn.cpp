#include "libsurvey/turn.h"

#include <array>
#include <charconv>

#include "libsurvey/block_state.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, 4> kSides{"north", "east", "south", "west"};

std::string_view turnedWord(std::string_view word, Turn turn) {
  if (turn.mirrored && word == "left") return "right";
  if (turn.mirrored && word == "right") return "left";
  const auto side = static_cast<int>(std::ranges::find(kSides, word) - kSides.begin());
  if (side == 4) return word;
  return kSides[static_cast<std::size_t>(((turn.mirrored ? 4 - side : side) + turn.quarters) & 3)];
}

/// Turns each word of a value such as "ascending_east" or "inner_left".
std::string turnedWords(std::string_view value, Turn turn) {
  const std::size_t split = value.find('_');
  if (split == std::string_view::npos) return std::string(turnedWord(value, turn));
  std::string_view first = turnedWord(value.substr(0, split), turn);
  std::string_view second = turnedWord(value.substr(split + 1), turn);
  // Rails name their two ends in a fixed order.
  constexpr std::array<std::string_view, 4> kRailOrder{"north", "south", "east", "west"};
  const auto firstRank = std::ranges::find(kRailOrder, first);
  if (firstRank != kRailOrder.end() && std::ranges::find(kRailOrder, second) < firstRank) {
    std::swap(first, second);
  }
  return std::string(first).append("_").append(second);
}

std::string turnedValue(std::string_view key, std::string_view value, Turn turn) {
  if (key == "axis" && value != "y" && turn.quarters % 2 == 1) return value == "x" ? "z" : "x";
  if (int sixteenths = 0;
      key == "rotation" && std::from_chars(value.begin(), value.end(), sixteenths).ec == std::errc{}) {
    sixteenths &= 15;
    return std::to_string(((turn.mirrored ? 16 - sixteenths : sixteenths) + 4 * turn.quarters) & 15);
  }
  return turnedWords(value, turn);
}
}  // namespace

std::string turnedState(std::string_view state, Turn turn) {
  BlockState before = BlockState::parse(state);
  if (before.name.ends_with("_stairs")) before.properties.emplace("facing", "north");  // the game's default
  BlockState after{before.name, {}};
  for (const auto& [key, value] : before.properties) {
    after.properties.emplace(turnedWord(key, turn), turnedValue(key, value, turn));
  }
  return after.text();
}
}  // namespace seam
