#include "libsurvey/forms/json_form.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <charconv>

#include "libsurvey/error.h"
#include "libsurvey/forms/json_grids.h"
#include "libsurvey/forms/land_check.h"
#include "libsurvey/json_text.h"
#include "libsurvey/letters.h"
#include "libsurvey/sea_level.h"

namespace seam {
namespace {
using nlohmann::json;
constexpr std::string_view kFormat = "seam-survey";
constexpr int kJsonVersion = 1;
constexpr std::array<std::string_view, 2> kOrigins{"player", "structure"};
constexpr std::array<std::string_view, 3> kFates{"kept", "buried", "cleared"};

[[noreturn]] void refuse(std::string_view key, const std::string& cause) {
  throw InputError({{}, fmt::format("at /{}", key)}, cause, "docs/survey.md describes the JSON form");
}

template <class T = int>
T wholeNumber(const json& value, std::string_view key) {
  constexpr auto kMost = static_cast<double>(std::numeric_limits<T>::max() >> 1);
  if (value.is_number_integer() && sizeof(T) == sizeof(std::int64_t)) return value.get<T>();
  const double number = value.is_number() ? value.get<double>() : 0.5;
  if (number != std::floor(number)) refuse(key, "expected a whole number");
  if (std::abs(number) > kMost) refuse(key, "the number is out of range");
  return static_cast<T>(number);
}

template <std::size_t Count, class T = int>
std::array<T, Count> wholeNumbers(const json& list, std::string_view key) {
  if (!list.is_array() || list.size() != Count) refuse(key, fmt::format("expected {} numbers", Count));
  std::array<T, Count> numbers{};
  for (std::size_t i = 0; i < Count; ++i) numbers[i] = wholeNumber<T>(list[i], key);
  return numbers;
}

const json kAbsent;

/// In any letter case. It is kAbsent, which is null, if there is no such key.
const json& member(const json& object, const char* key) {
  const auto found = object.find(key);
  if (found != object.end()) return *found;
  for (auto other = object.begin(); object.is_object() && other != object.end(); ++other) {
    if (lowerCase(other.key()) == lowerCase(key)) return *other;
  }
  return kAbsent;
}

const json& listAt(const json& root, const char* key) {
  const json& list = member(root, key);
  if (!list.is_null() && !list.is_array()) refuse(key, "expected a list");
  return list;
}

const std::string& textOf(const json& value, std::string_view key) {
  if (!value.is_string()) refuse(key, "expected a text");
  return value.get_ref<const std::string&>();
}

template <class Enum>
Enum featureChoice(const json& value, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, textOf(value, "features"));
  if (found == words.end()) refuse("features", fmt::format("expected one of: {}", fmt::join(words, ", ")));
  return static_cast<Enum>(found - words.begin());
}

Feature parseFeature(const json& entry) {
  const auto [x0, y0, z0, x1, y1, z1] = wholeNumbers<6>(member(entry, "box"), "features");
  return {.origin = featureChoice<Feature::Origin>(member(entry, "origin"), kOrigins),
          .fate = featureChoice<Feature::Fate>(member(entry, "fate"), kFates),
          .name = textOf(member(entry, "name"), "features"),
          .box = {{x0, y0, z0}, {x1, y1, z1}},
          .blocks = wholeNumber(member(entry, "blocks"), "features")};
}

void parseNames(const json& root, const char* key, std::vector<std::string>& names) {
  const json& list = listAt(root, key);
  if (!list.empty()) names.clear();
  for (const json& name : list) names.push_back(textOf(name, key));
}

void parseFacts(const json& root, Land& land) {
  if (const json& sea = member(root, "seaSurface"); !sea.is_null()) {
    land.seaSurface = wholeNumber(sea, "seaSurface");
  }
  if (const json& band = member(root, "band"); !band.is_null()) land.band = wholeNumber(band, "band");
  if (const json& area = member(root, "area"); !area.is_null()) {
    const auto [x0, z0, x1, z1] = wholeNumbers<4>(area, "area");
    land.area = Box::spanning({x0, z0}, {x1, z1});
  }
  parseNames(root, "blockNames", land.blockNames);
  parseNames(root, "biomeNames", land.biomeNames);
  for (const json& entry : listAt(root, "features")) land.features.push_back(parseFeature(entry));
  for (const json& entry : listAt(root, "chunks")) {
    const std::int64_t ticks = wholeNumbers<4, std::int64_t>(entry, "chunks")[3];
    land.chunks.push_back({{wholeNumber(entry[0], "chunks"), wholeNumber(entry[1], "chunks")},
                           wholeNumber(entry[2], "chunks"),
                           ticks});
  }
}

void checkHeading(const json& root) {
  if (member(root, "format") != kFormat) {
    throw InputError({}, fmt::format("it is not a survey: it lacks \"format\": \"{}\"", kFormat),
                     "make one with `seam survey`");
  }
  if (const int version = wholeNumber(member(root, "version"), "version"); version != kJsonVersion) {
    throw InputError(
        {}, fmt::format("it is a version {} survey, and this release reads {}", version, kJsonVersion),
        "use a later release of seam, or survey the world again");
  }
}

/// Other keys are ignored, but these have defaults that would give other land without a word.
void refuseMisspeltKeys(const json& root) {
  for (const char* name : {"water", "origin", "seaSurface"}) {
    if (&member(root, name) != &kAbsent) continue;
    const std::string_view wanted = name;
    for (const auto& [key, value] : root.items()) {
      const bool fits = wanted == "seaSurface" ? value.is_number() : value.is_array();
      if (!fits || isRemark(key) || key.size() > wanted.size() + 1 || closestTo(key, {&wanted, 1}).empty())
        continue;
      throw InputError({}, fmt::format("a survey has no key {}", quoteJson(key)), suggest(key, {&wanted, 1}));
    }
  }
}

Land emptyLand(const json& root, const JsonGrid& ground) {
  const json& origin = member(root, "origin");
  const auto [x, z] = origin.is_null() ? std::array{0, 0} : wholeNumbers<2>(origin, "origin");
  const Box bounds{x, z, x + ground.width - 1, z + ground.depth - 1};
  std::vector<TilePos> tiles;
  for (const json& entry : listAt(root, "tiles")) {
    const auto [tileX, tileZ] = wholeNumbers<2>(entry, "tiles");
    const TilePos first = TilePos::of(bounds.northWest());
    const TilePos last = TilePos::of(bounds.southEast());
    if (!Box{first.x, first.z, last.x, last.z}.contains({tileX, tileZ}))
      refuse("tiles", "one is off the grid");
    tiles.push_back({tileX, tileZ});
  }
  const SharedLayout layout = tiles.empty() ? TileLayout::covering(bounds) : TileLayout::of(std::move(tiles));
  return {bounds, layout};
}

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>;

template <class T>
void fillLayer(Grid<T>& layer, std::string_view key, const JsonGrid& grid, const Box& bounds) {
  if (grid.width != bounds.width() || grid.depth != bounds.depth()) {
    refuse(key, fmt::format("it has {} rows of {}, and \"ground\" has {} of {}", grid.depth, grid.width,
                            bounds.depth(), bounds.width()));
  }
  constexpr bool kHeights = std::is_same_v<T, Height>;
  constexpr int kNone = kHeights ? kNoHeight : 0;
  constexpr int kLeast = kHeights ? kLowestY : 0;
  constexpr int kMost = kHeights ? kHighestY : std::is_same_v<T, Keep> ? 2 : BitsOf<T>(-1);
  std::vector<T> row(static_cast<std::size_t>(grid.width));
  for (int z = 0; z < grid.depth; ++z) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const int given = grid.values[static_cast<std::size_t>(z) * row.size() + x];
      const int value = given == JsonGrid::kNull ? kNone : given;
      if (value != kNone && (value < kLeast || value > kMost)) {
        refuse(fmt::format("{}/{}/{}", key, z, x),
               fmt::format("{} is not from {} to {}", value, kLeast, kMost));
      }
      row[x] = std::bit_cast<T>(static_cast<BitsOf<T>>(value));
    }
    layer.write({bounds.x0, bounds.z0 + z, bounds.x1, bounds.z0 + z}, row);
  }
}

bool isLayer(std::string_view key) {
  const Land land;
  bool found = false;
  Land::forEachLayer(land, [&](std::string_view name, const auto&) { found |= name == key; });
  return found;
}

std::string factsText(const Land& land) {
  std::string text = fmt::format(R"({{"format": "{}", "version": {}, "origin": [{}, {}], "seaSurface": {})",
                                 kFormat, kJsonVersion, land.bounds.x0, land.bounds.z0, land.seaSurface);
  const auto add = [&](std::string_view key, const json& value) {
    if (!value.empty()) text += fmt::format(",\n\"{}\": {}", key, toText(value));
  };
  if (land.band > 0) add("band", land.band);
  if (const Box& a = land.area; !a.empty()) add("area", {a.x0, a.z0, a.x1, a.z1});
  add("blockNames", land.blockNames);
  add("biomeNames", land.biomeNames);
  json features;
  for (const auto& [origin, fate, name, box, blocks] : land.features) {
    features.push_back({{"origin", kOrigins[static_cast<std::size_t>(origin)]},
                        {"fate", kFates[static_cast<std::size_t>(fate)]},
                        {"name", name},
                        {"box", {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}},
                        {"blocks", blocks}});
  }
  add("features", features);
  json chunks;
  for (const auto& [at, version, ticks] : land.chunks) chunks.push_back({at.x, at.z, version, ticks});
  add("chunks", chunks);
  json tiles;
  for (const TilePos tile : land.layout().tiles()) tiles.push_back({tile.x, tile.z});
  if (tiles.size() != TileLayout::covering(land.bounds)->size()) add("tiles", tiles);
  return text;
}

template <class T>
char* writeValue(char* out, const Land& land, const Grid<T>& layer, Slot slot) {
  constexpr std::string_view kNull = "null";
  int value = std::bit_cast<BitsOf<T>>(layer[slot]);
  if constexpr (std::is_same_v<T, Height>) {
    value = layer[slot];
    if (value == kNoHeight) return std::ranges::copy(kNull, out).out;
  } else if constexpr (std::is_same_v<T, Keep>) {
    const Keep ungenerated = land.marks[slot].has(Mark::Damaged) ? Keep::Protected : Keep::Free;
    if (layer[slot] == Keep::NotGenerated) value = static_cast<int>(ungenerated);
  }
  return std::to_chars(out, out + 6, value).ptr;
}

template <class T>
void writeLayer(const Land& land, std::string_view key, const Grid<T>& layer, OutputFile& file) {
  constexpr std::size_t kLongestValue = 8;
  const Box& bounds = land.bounds;
  std::string row(static_cast<std::size_t>(bounds.width() + 1) * kLongestValue, ' ');
  file.append(fmt::format(",\n\"{}\": [\n", key));
  for (int z = bounds.z0; z <= bounds.z1; ++z) {
    char* out = row.data();
    for (int x = bounds.x0; x <= bounds.x1; ++x) {
      *out++ = x == bounds.x0 ? '[' : ',';
      out = writeValue(out, land, layer, land.layout().slot({x, z}));
    }
    file.append({row.data(), out});
    file.append(z < bounds.z1 ? "],\n" : "]]");
  }
}
}  // namespace

Land parseJsonForm(std::string_view text, const Workers& workers) {
  const SplitJson split = splitGrids(text, [](std::string_view key) {
    return isLayer(key) || (isSlipFor(key, "ground") || isSlipFor(key, "water") || isSlipFor(key, "keep"));
  });
  const json root = parseJson(split.rest, {});
  checkHeading(root);
  for (const auto& [key, value] : root.items()) {
    if (isLayer(key) && !value.is_null()) refuse(key, "expected a list of rows");
  }
  refuseMisspeltKeys(root);
  for (const std::string_view key : {"ground", "keep"}) {
    if (!split.grids.contains(key)) refuse(key, "this grid is required");
  }
  Land land = emptyLand(root, split.grids.at("ground"));
  parseFacts(root, land);
  checkFacts(land);
  Land::forEachLayer(land, [&](std::string_view key, auto& layer) {
    const auto found = split.grids.find(key);
    if (found != split.grids.end()) fillLayer(layer, key, found->second, land.bounds);
  });
  workers.parallelFor(land.layout().size(), [&](std::size_t tile) { settleTile(land, tile); });
  if (member(root, "seaSurface").is_null()) land.seaSurface = findSeaSurface(land);
  return land;
}

void writeJsonForm(const Land& land, OutputFile& file) {
  constexpr std::int64_t kMostColumns = std::int64_t{8192} * 8192;
  if (land.bounds.area() > kMostColumns) {
    throw InputError({},
                     fmt::format("a grid of {}x{} is too large for the JSON form, which holds {} columns",
                                 land.bounds.width(), land.bounds.depth(), kMostColumns),
                     "write the compact form: give a name that does not end in .json");
  }
  file.append(factsText(land));
  Land::forEachLayer(land, [&](std::string_view key, const auto& layer) {
    const auto isDefault = [&](auto value) { return value == layer.outside(); };
    const bool always = key == "ground" || key == "water" || key == "keep";
    if (always || !std::ranges::all_of(layer.values(), isDefault)) writeLayer(land, key, layer, file);
  });
  file.append("}\n");
}
}  // namespace seam
