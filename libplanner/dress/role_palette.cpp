#include "libplanner/dress/role_palette.h"

#include <algorithm>

#include "libsurvey/block_class.h"
#include "libsurvey/block_state.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
constexpr int kPaletteVersion = 1;

bool isWellFormedState(std::string_view state) {
  const auto isWord = [](std::string_view word, std::string_view marks) {
    return !word.empty() && std::ranges::all_of(word, [&](char letter) {
      return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' ||
             marks.contains(letter);
    });
  };
  const BlockState parsed = BlockState::parse(state);
  const std::string_view name = parsed.name;
  const auto count = [&](char letter) { return std::ranges::count(state, letter); };
  const bool listed = count('[') == 1 && count(']') == 1 && count('=') == count(',') + 1 &&
                      count('=') == std::ssize(parsed.properties);
  return (listed || count('[') + count(']') == 0) && isWord(name.substr(0, name.find(':')), ".-") &&
         isWord(withoutNamespace(name), "./-") &&
         std::ranges::all_of(parsed.properties, [&](const auto& pair) {
           return isWord(pair.first, "") && isWord(pair.second, "");
         });
}

void putChoicesFirst(const Field& field, bool solid, RolePalette::Choices& choices) {
  constexpr std::size_t kMostChoices = 16;
  constexpr std::size_t kLongestState = 512;
  RolePalette::Choices first;
  for (const Field& choice : field.oneOrMore(kMostChoices)) {
    const std::string& text = choice.text();
    if (!text.empty() && (text.size() > kLongestState || !isWellFormedState(text)))
      choice.expected("a block, such as \"stone\" or \"minecraft:oak_log[axis=y]\"");
    if (solid && (text.empty() || classifyBlock(BlockState::parse(text).name).kind != BlockKind::Solid))
      choice.expected("a solid block, as the ground is made of it");
    first.push_back(text.empty() ? text : BlockState::parse(text).text());
  }
  choices.insert(choices.begin(), first.begin(), first.end());
}

const std::string* firstExisting(const RolePalette::Choices& choices, const RolePalette::Exists& exists) {
  const auto found =
      std::ranges::find_if(choices, [&](const std::string& state) { return state.empty() || exists(state); });
  return found == choices.end() ? nullptr : &*found;
}
}  // namespace

void RolePalette::overlay(const Field& file) {
  constexpr std::size_t kMostEntries = 4096;
  constexpr std::array<std::string_view, 1> kFormats{"seam-palette"};
  file.only({"format", "version", "roles", "blocks"});
  std::ignore = file["format"].word(kFormats, 0);
  std::ignore = file["version"].integer({kPaletteVersion, kPaletteVersion}, kPaletteVersion);
  const Field roles = file["roles"];
  roles.only({}, kRoleNames);
  for (std::size_t i = 0; i < kRoleNames.size(); ++i) {
    if (const Field role = roles[kRoleNames[i]])
      putChoicesFirst(role, isGroundRole(static_cast<Role>(i)), roles_[i]);
  }
  for (const Field& block : file["blocks"].members(kMostEntries)) {
    if (isRemark(block.key())) continue;
    if (!isWellFormedState(block.key()) || block.key().contains('['))
      block.fail("the key is not a block's name", "give a name without properties, such as \"calcite\"");
    putChoicesFirst(block, false, swaps_[BlockState::parse(block.key()).name]);
  }
}

std::string_view RolePalette::pick(Role role, const Exists& exists) const {
  const std::string* state = firstExisting(choices(role), exists);
  return state ? std::string_view(*state) : std::string_view();
}

std::string RolePalette::swap(std::string_view state, const Exists& exists) const {
  const std::string_view name = state.substr(0, state.find('['));
  const auto listed = swaps_.find(name);
  const std::string* choice = listed == swaps_.end() ? nullptr : firstExisting(listed->second, exists);
  if (!choice) return std::string(state);
  if (choice->empty() || choice->ends_with(']')) return *choice;
  return *choice + std::string(state.substr(name.size()));
}
}  // namespace seam
