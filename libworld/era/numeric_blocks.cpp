#include "libworld/era/numeric_blocks.h"

#include <array>
#include <bit>
#include <charconv>
#include <map>

#include "libsurvey/legacy_names.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
constexpr int kVanillaIds = 256;

// What the data of some ids means. In "key&MASK=a|b|c" the masked bits choose a value, and "#" is their
// number. "-", or running off the end, leaves the key out. The key "name" overrides the block's name, where
// "*" stands for all but its last word and "!" marks a code that is read but never written.
struct DataMeaning {
  std::string_view ids;
  std::string_view fields;
};
// clang-format off
constexpr DataMeaning kDataMeanings[] = {
    {"6", "stage&8=#"},
    {"8 10", "name&0=!"},  // liquid that is yet to settle
    {"8-11", "level&15=#"},
    {"17 162", "axis&12=y|x|z|y name&12=-|-|-|*_wood"},
    {"18 161", "persistent&4=false|true"},
    {"23 29 33 34 36 137 158 198 210 211 218-234", "facing&7=down|up|north|south|west|east"},
    {"23 158", "triggered&8=false|true"},
    {"26 86 91 93 94 107 120 127 131 145 149 150 183-187 235-250", "facing&3=south|west|north|east"},
    {"26", "part&8=foot|head"},
    {"27 28 157", "shape&7=north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south"},
    {"27 28 69 77 131 143 157 218", "powered&8=false|true"},
    {"29 33", "extended&8=false|true"},
    {"31", "name&3=!|-|-|!"},
    {"34 36", "type&8=normal|sticky"},
    {"43 125 181 204", "type&0=double"},
    {"43", "name&15=-|-|-|-|-|-|-|-|smooth_stone|smooth_sandstone|-|-|-|-|-|smooth_quartz"},
    {"181", "name&8=-|smooth_red_sandstone"},
    {"44 126 182 205", "type&8=bottom|top"},
    {"50", "name&7=!|wall_torch|wall_torch|wall_torch|wall_torch|-|!|!"},
    {"75 76", "name&7=!|*_wall_torch|*_wall_torch|*_wall_torch|*_wall_torch|-|!|!"},
    {"50 75 76", "facing&7=-|east|west|south|north"},
    {"51 81 83", "age&15=#"},
    {"53 67 108 109 114 128 134-136 156 163 164 180 203", "facing&3=east|west|south|north half&4=bottom|top"},
    {"54 61 62 65 68 130 144 146 177", "facing&7=-|-|north|south|west|east"},
    {"55 147 148 151 178", "power&15=#"},
    {"59 104 105 141 142", "age&7=#"},
    {"60", "moisture&7=#"},
    {"61 73 75 123", "lit&0=false"},
    {"62 74 76 124", "lit&0=true"},
    {"63 176", "rotation&15=#"},
    {"64 71 193-197", "half&8=lower|upper facing&11=east|south|west|north open&12=false|true "
                      "hinge&9=-|-|-|-|-|-|-|-|left|right"},
    {"66", "shape&15=north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south|"
           "south_east|south_west|north_west|north_east"},
    {"69", "face&7=ceiling|wall|wall|wall|wall|floor|floor|ceiling facing&7=west|east|west|south|north|north|west|north"},
    {"77 143", "face&7=ceiling|wall|wall|wall|wall|floor facing&7=north|east|west|south|north|north"},
    {"70 72 132", "powered&1=false|true"},
    {"78", "layers&7=1|2|3|4|5|6|7|8"},
    {"84", "has_record&1=false|true"},
    {"90", "axis&3=-|x|z"},
    {"92", "bites&7=0|1|2|3|4|5|6"},
    {"93 94", "delay&12=1|2|3|4"},
    {"93", "powered&0=false"},
    {"94", "powered&0=true"},
    {"96 167", "facing&3=north|south|west|east open&4=false|true half&8=bottom|top"},
    {"99 100", "name&15=-|-|-|-|-|-|-|-|-|-|mushroom_stem|!|!|!|-|mushroom_stem "
               "north&15=false|true|true|true|false|false|false|false|false|false|true|-|-|-|true|true "
               "south&15=false|false|false|false|false|false|false|true|true|true|true|-|-|-|true|true "
               "west&15=false|true|false|false|true|false|false|true|false|false|true|-|-|-|true|true "
               "east&15=false|false|false|true|false|false|true|false|false|true|true|-|-|-|true|true "
               "up&15=false|true|true|true|true|true|true|true|true|true|false|-|-|-|true|true "
               "down&15=false|false|false|false|false|false|false|false|false|false|false|-|-|-|true|true"},
    {"106", "south&1=false|true west&2=false|true north&4=false|true east&8=false|true up&15=true"},
    {"107 183-187", "open&4=false|true"},
    {"115 207 212", "age&3=#"},
    {"118", "level&3=#"},
    {"120", "eye&4=false|true"},
    {"127", "age&12=0|1|2"},
    {"131 132", "attached&4=false|true"},
    {"144", "name&7=!|-|*_wall_skull|*_wall_skull|*_wall_skull|*_wall_skull"},
    {"145", "name&12=-|chipped_anvil|damaged_anvil"},
    {"149 150", "mode&4=compare|subtract powered&8=false|true"},
    {"151", "inverted&0=false"},
    {"178", "inverted&0=true"},
    {"154", "facing&7=down|-|north|south|west|east enabled&8=true|false"},
    {"155", "axis&7=-|-|y|x|z"},
    {"170 202 216", "axis&12=y|x|z"},
    {"175", "half&8=lower|upper"},
    {"200", "age&7=0|1|2|3|4|5"},
    {"255", "mode&3=save|load|corner|data"},
};
// clang-format on

int leadingNumber(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

struct DataField {
  std::string_view key;
  unsigned mask = 0;
  std::vector<std::string_view> values;

  [[nodiscard]] std::string valueOf(unsigned data) const {
    const unsigned index = mask == 0 ? 0 : (data & mask) >> std::countr_zero(mask);
    if (values[0] == "#") return std::to_string(index);
    return std::string(index < values.size() ? values[index] : "-");
  }
};

const std::vector<DataField>& fieldsOf(int id) {
  static const auto kFields = [] {
    std::array<std::vector<DataField>, kVanillaIds> fields;
    for (const DataMeaning& meaning : kDataMeanings) {
      for (const std::string_view field : splitWords(meaning.fields)) {
        const DataField parsed{field.substr(0, field.find('&')),
                               static_cast<unsigned>(leadingNumber(field.substr(field.find('&') + 1))),
                               splitWords(field.substr(field.find('=') + 1), '|')};
        for (const std::string_view range : splitWords(meaning.ids)) {
          for (int each = leadingNumber(range); each <= leadingNumber(range.substr(range.find('-') + 1));
               ++each)
            fields[static_cast<std::size_t>(each)].push_back(parsed);
        }
      }
    }
    return fields;
  }();
  return kFields[static_cast<std::size_t>(id)];
}

/// Returns whether the code may be written.
bool addMeaning(int code, BlockState& state) {
  bool writable = true;
  for (const DataField& field : fieldsOf(code >> 4)) {
    const std::string value = field.valueOf(static_cast<unsigned>(code) & 15U);
    if (value == "-") continue;
    if (field.key != "name") {
      state.properties.emplace(field.key, value);
    } else if (value == "!") {
      writable = false;
    } else if (value.starts_with('*')) {
      state.name = state.name.substr(0, state.name.rfind('_')) + value.substr(1);
    } else {
      state.name = std::string(kVanilla) + value;
    }
  }
  return writable;
}

/// 1.3 to 1.6 cannot be told from 1.2, so what they added counts from 1.7.
int firstVersionOfCode(int code) {
  const int id = code >> 4;
  const int data = code & 15;
  if (id >= 235 && id < 255) return kRelease1_12;
  if (id >= 218 && id < 255) return kRelease1_11;
  if (id >= 213 && id < 255) return kRelease1_10;
  if (id >= 198) return kRelease1_9;
  if (id >= 176 || (id >= 165 && id <= 169) || ((id == 1 || id == 19) && data > 0)) return kRelease1_8;
  const bool laterKind = ((id == 3 || id == 12 || id == 38) && data > 0) ||
                         ((id == 5 || id == 6 || id == 17) && data > 3) || (id == 43 && data > 5) ||
                         (id == 44 && data % 8 > 5) || (id == 97 && data > 2) || (id == 98 && data > 3);
  return id >= 125 || id == 95 || laterKind ? kRelease1_7 : kRelease1_2;
}

/// The codes of each block, lowest first: a repeat of a lower code's meaning is not a valid code.
const std::map<std::string, std::vector<std::uint16_t>, std::less<>>& codesByName() {
  static const auto kCodes = [] {
    std::map<std::string, std::vector<std::uint16_t>, std::less<>> codes;
    for (std::uint16_t code = 0; code < kVanillaIds * 16; ++code) {
      BlockState state{legacyBlockName(code >> 4, code & 15), {}};
      if (addMeaning(code, state) && isVanilla(state.name)) codes[state.name].push_back(code);
    }
    return codes;
  }();
  return kCodes;
}

int agreement(const BlockState& stored, const BlockState& wanted) {
  int score = 0;
  for (const auto& [key, value] : stored.properties) {
    const auto found = wanted.properties.find(key);
    if (found != wanted.properties.end() && found->second == value)
      score += key == "half" || key == "face" ? 4 : 1;
  }
  return score;
}
}  // namespace

BlockState numericBlockState(std::uint16_t code) {
  BlockState state{legacyBlockName(code >> 4, code & 15), {}};
  if (isVanilla(state.name)) {
    addMeaning(code, state);
  } else {
    state.properties["data"] = std::to_string(code & 15);
  }
  return state;
}

std::optional<std::uint16_t> numericBlockCode(const BlockState& state, int dataVersion) {
  const auto found = codesByName().find(state.name);
  if (found == codesByName().end()) return std::nullopt;
  std::optional<std::uint16_t> best;
  int bestScore = -1;
  for (const std::uint16_t code : found->second) {
    const int score = agreement(numericBlockState(code), state);
    if (score <= bestScore || firstVersionOfCode(code) > dataVersion) continue;
    best = code;
    bestScore = score;
  }
  return best && isTallPlantTop(*best) ? kTallPlantTop : best;
}

std::optional<int> firstVersionWithId(std::string_view name) {
  const auto found = codesByName().find(name);
  return found == codesByName().end() ? std::nullopt
                                      : std::optional(firstVersionOfCode(found->second.front()));
}

std::vector<std::string> namesWithIds() {
  std::vector<std::string> names;
  for (const auto& [name, codes] : codesByName()) names.push_back(name);
  return names;
}
}  // namespace seam
