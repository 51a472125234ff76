#include "libworld/survey/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <ranges>
#include <set>
#include <span>

#include "libsurvey/block_class.h"
#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libsurvey/letters.h"

namespace seam {
namespace {
constexpr std::string_view kRemedy =
    "each line is REGION_X;REGION_Z or REGION_X;REGION_Z;CHUNK_X;CHUNK_Z, as MCA Selector exports it";

/// The cells that are not empty, however a spreadsheet has separated, quoted or padded them.
std::vector<std::string_view> cellsOf(std::string_view line) {
  constexpr std::string_view kBetween = ";,\t \"'|";
  std::vector<std::string_view> cells;
  for (std::size_t start = line.find_first_not_of(kBetween); start != std::string_view::npos;) {
    const std::size_t end = line.find_first_of(kBetween, start);
    cells.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(kBetween, end);
  }
  return cells;
}

std::optional<int> numberIn(std::string_view cell) {
  int number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  const std::string_view rest = cell.substr(static_cast<std::size_t>(end - cell.data()));
  const bool whole = rest.empty() || (rest.starts_with('.') && rest.find_first_not_of('0', 1) == rest.npos);
  return error == std::errc{} && whole ? std::optional(number) : std::nullopt;
}

/// Whether all but the first cell may be those of a region or a chunk. To skip such a line would lose land.
bool endsLikeARow(std::span<const std::string_view> cells) {
  const auto isNumber = [](std::string_view cell) { return numberIn(cell).has_value(); };
  return cells.size() >= 2 && cells.size() <= 5 && std::ranges::all_of(cells.subspan(1), isNumber);
}

/// A comment starts with "#", and so does a spreadsheet's error, such as "#REF!".
bool isComment(std::span<const std::string_view> cells) {
  const std::string_view first = cells.front();
  const bool errorCell = first.ends_with('!') || first.ends_with('?') || first == "#N/A";
  return first.starts_with('#') && !(errorCell && endsLikeARow(cells));
}

enum Coordinate : std::uint8_t { RegionX, RegionZ, ChunkX, ChunkZ };
using Header = std::vector<Coordinate>;

/// Empty unless the line names the coordinates of a region, of a chunk or of both, and nothing else.
Header headerIn(std::string_view line) {
  constexpr std::array<std::string_view, 4> kNames{"regionx", "regionz", "chunkx", "chunkz"};
  std::string letters = lowerCase(std::string(line));
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  Header header;
  for (std::string_view rest = letters; !rest.empty();) {
    const auto* name =
        std::ranges::find_if(kNames, [&](std::string_view known) { return rest.starts_with(known); });
    if (name == kNames.end() || header.size() == kNames.size()) return {};
    header.push_back(static_cast<Coordinate>(name - kNames.begin()));
    rest.remove_prefix(name->size());
  }
  const auto isSet = [&](const Header& whole) { return std::ranges::is_permutation(header, whole); };
  return isSet({RegionX, RegionZ}) || isSet({ChunkX, ChunkZ}) || isSet({RegionX, RegionZ, ChunkX, ChunkZ})
             ? header
             : Header{};
}

struct Selection {
  Header header{RegionX, RegionZ, ChunkX, ChunkZ};
  bool inverted = false;
  std::set<RegionPos> regions;
  std::set<ChunkPos> chunks;

  [[nodiscard]] bool empty() const { return regions.empty() && chunks.empty(); }

  void addLine(std::string_view line, const Place& place) {
    const auto refuse = [&](const std::string& cause) {
      throw InputError(place, cause, std::string(kRemedy));
    };
    const std::vector<std::string_view> cells = cellsOf(line);
    if (Header named = empty() ? headerIn(line) : Header{}; !named.empty()) header = std::move(named);
    if (cells.empty() || isComment(cells)) return;
    if (empty() && !numberIn(cells.front()) && !endsLikeARow(cells) &&
        cells.front().find_first_of("0123456789") == std::string_view::npos) {
      inverted |= cells.size() == 1 && withoutNamespace(plainName(cells.front())) == "inverted";
      return;  // anything else here is a title or a header
    }
    std::vector<int> values;
    for (const std::string_view cell : cells) {
      if (!numberIn(cell)) refuse(fmt::format("value {} is not a whole number", values.size() + 1));
      values.push_back(*numberIn(cell));
    }
    Header columns = header;
    if (values.size() == 2 && columns.size() == 4)
      std::erase_if(columns, [](Coordinate column) { return column >= ChunkX; });
    if (values.size() != columns.size())
      refuse(fmt::format("it has {} values, not {}", values.size(),
                         header.size() == 2 ? "the header's 2" : "2 or 4"));
    std::array<int, 4> at{};
    for (const auto [column, value] : std::views::zip(columns, values)) at[column] = value;
    if (!std::ranges::contains(columns, RegionX))
      at = {at[ChunkX] >> 5, at[ChunkZ] >> 5, at[ChunkX], at[ChunkZ]};
    if (!Box{0, 0, 0, 0}.grown(kWorldReach / RegionPos::kSide + 1).contains({at[0], at[1]})) {
      refuse("that place is outside any world");
    }
    if (!std::ranges::contains(columns, ChunkX)) {
      regions.insert({at[0], at[1]});
    } else if (at[2] >> 5 == at[0] && at[3] >> 5 == at[1]) {
      chunks.insert({at[2], at[3]});
    } else {
      refuse(fmt::format("chunk {},{} is not in region {},{}", at[2], at[3], at[0], at[1]));
    }
  }
};

Selection parseSelection(std::string_view text, const std::string& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.contains('\0')) {
    throw InputError({file}, "it is not UTF-8 text; it may be UTF-16",
                     "save it as UTF-8, or export it again");
  }
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Selection selection;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    selection.addLine(text.substr(0, end), {file, fmt::format("line {}", number)});
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  if (selection.empty() && !selection.inverted)
    throw InputError({file}, "it selects no chunks", std::string(kRemedy));
  return selection;
}
}  // namespace

std::vector<Box> readSelection(const std::filesystem::path& path, const ChunkSource& chunks) {
  constexpr std::size_t kLargestFile = std::size_t{128} << 20;
  const Selection selection = parseSelection(readFile(path, kLargestFile), path.string());
  std::vector<Box> boxes;
  if (selection.inverted) {
    for (const ChunkPos at : chunks.list(kWholeWorld)) {
      if (!selection.chunks.contains(at) && !selection.regions.contains(RegionPos::of(at.origin())))
        boxes.push_back(at.box());
    }
    return boxes;
  }
  for (const RegionPos at : selection.regions) boxes.push_back(at.box());
  for (const ChunkPos at : selection.chunks) boxes.push_back(at.box());
  return boxes;
}

void writeSelection(const std::filesystem::path& path, std::vector<ChunkPos> chunks) {
  constexpr std::ptrdiff_t kChunksARegion = 1024;
  const auto regionOf = [](ChunkPos at) { return RegionPos::of(at.origin()); };
  std::ranges::sort(chunks, {}, [&](ChunkPos at) { return std::pair(regionOf(at), at); });
  std::string text;
  for (auto first = chunks.begin(); first != chunks.end();) {
    const RegionPos region = regionOf(*first);
    const auto end = std::ranges::upper_bound(first, chunks.end(), region, {}, regionOf);
    if (end - first == kChunksARegion) {
      text += fmt::format("{};{}\n", region.x, region.z);
      first = end;
    }
    for (; first != end; ++first)
      text += fmt::format("{};{};{};{}\n", region.x, region.z, first->x, first->z);
  }
  writeFile(path, text);
}
}  // namespace seam
