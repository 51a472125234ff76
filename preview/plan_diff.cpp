#include "preview/plan_diff.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>
#include <tuple>

#include "preview/plan_layers.h"

namespace seam {
namespace {
constexpr int kCellsAcross = kTileSide / RegionCell::kSide;

/// For each pair of zones, the columns that went from the first to the second. The last stands for any zone
/// of a later release.
using Moves = std::array<std::array<Region, kZoneNames.size() + 1>, kZoneNames.size() + 1>;

std::size_t zoneCode(char byte) {
  return std::min<std::size_t>(static_cast<std::uint8_t>(byte), kZoneNames.size());
}
std::string_view zoneName(std::size_t code) { return code < kZoneNames.size() ? kZoneNames[code] : "OTHER"; }

struct TilePair {
  TilePos at;
  std::string_view a;
  std::string_view b;
};

/// The tiles that are not alike.
std::vector<TilePair> pairUp(const ColumnLayer& a, const ColumnLayer& b) {
  static constexpr std::array<char, 2 * kTileArea> kBlank{};
  std::vector<TilePair> pairs;
  for (const auto& [at, tile] : a) {
    const auto other = b.find(at);
    const std::string_view after =
        other == b.end() ? std::string_view(kBlank.data(), tile.size()) : other->second;
    if (tile != after) pairs.push_back({at, tile, after});
  }
  for (const auto& [at, tile] : b) {
    if (!a.contains(at)) pairs.push_back({at, {kBlank.data(), tile.size()}, tile});
  }
  return pairs;
}

/// Calls changed(slot, Region) for each run of columns in a row of a cell that changed in the same way.
template <class Changed>
void forEachChangedRun(const TilePair& pair, Changed changed) {
  const bool wide = pair.a.size() > kTileArea;
  const auto valueAt = [&](std::string_view tile, std::size_t slot) {
    return std::pair(tile[slot], wide ? tile[kTileArea + slot] : '\0');
  };
  for (std::size_t first = 0; first < kTileArea; first += RegionCell::kSide) {
    const auto alike = [&](std::size_t at) {
      return std::memcmp(&pair.a[at], &pair.b[at], RegionCell::kSide) == 0;
    };
    if (alike(first) && (!wide || alike(kTileArea + first))) continue;
    for (std::size_t slot = first, end = first; slot < first + RegionCell::kSide; slot = end) {
      const auto before = valueAt(pair.a, slot);
      const auto after = valueAt(pair.b, slot);
      const auto goesOn = [&] { return valueAt(pair.a, end) == before && valueAt(pair.b, end) == after; };
      for (++end; end < first + RegionCell::kSide && goesOn();) ++end;
      if (before == after) continue;
      const Column west =
          pair.at.origin() + Column{static_cast<int>(slot % kTileSide), static_cast<int>(slot / kTileSide)};
      const int length = static_cast<int>(end - slot);
      changed(slot, Region{{west.x, west.z, west.x + length - 1, west.z}, length});
    }
  }
}

std::vector<Region> compareColumns(std::span<const PngFile* const, 2> pictures, std::string_view name,
                                   Moves& moves, const Workers& workers) {
  std::array<Buffer<char>, 2> storage;
  std::array<ColumnLayer, 2> layers;
  workers.parallelFor(2, [&](std::size_t i) { layers[i] = unpackColumns(*pictures[i], name, storage[i]); });
  const bool zones = name == kZoneLayer;
  std::vector<Region> parts;
  for (const TilePair& pair : pairUp(layers[0], layers[1])) {
    std::array<Region, kCellsAcross * kCellsAcross> cells;
    forEachChangedRun(pair, [&](std::size_t slot, const Region& run) {
      cells[slot / kTileSide / RegionCell::kSide * kCellsAcross + slot % kTileSide / RegionCell::kSide].add(
          run);
      if (zones) moves[zoneCode(pair.a[slot])][zoneCode(pair.b[slot])].add(run);
    });
    std::ranges::copy_if(cells, std::back_inserter(parts), [](const Region& cell) { return cell.count > 0; });
  }
  return joinCells(std::move(parts));
}

std::vector<Region> compareLists(const PngFile& a, const PngFile& b, std::string_view name) {
  std::vector<ListedThing> odd;
  std::ranges::set_symmetric_difference(unpackList(a, name), unpackList(b, name), std::back_inserter(odd));
  std::vector<Region> parts;
  for (std::size_t i = 0; i < odd.size(); ++i) {
    const bool sameThingAltered = i > 0 && odd[i].at == odd[i - 1].at;
    if (!sameThingAltered) parts.push_back({Box::spanning(odd[i].at, odd[i].at), 1});
  }
  return joinCells(std::move(parts));
}

std::vector<ZoneMove> listMoves(const Moves& moves) {
  std::vector<ZoneMove> list;
  for (std::size_t from = 0; from < moves.size(); ++from) {
    for (std::size_t to = 0; to < moves.size(); ++to) {
      if (moves[from][to].count > 0) list.push_back({zoneName(from), zoneName(to), moves[from][to]});
    }
  }
  std::ranges::sort(list, {},
                    [](const ZoneMove& move) { return std::tuple(-move.columns.count, move.from, move.to); });
  return list;
}
}  // namespace

PlanDiff comparePlans(const PngFile& a, const PngFile& b, const Workers& workers) {
  const auto mayDiffer = [&](std::string_view name) {
    const std::vector<std::string_view> before = layerPieces(a, name);
    const std::vector<std::string_view> after = layerPieces(b, name);
    return !before.empty() && !after.empty() && before != after;
  };
  PlanDiff diff;
  Moves moves;
  for (const std::string_view name : columnLayerNames()) {
    if (mayDiffer(name))
      diff.layers.push_back({name, false, compareColumns(std::array{&a, &b}, name, moves, workers)});
  }
  for (const std::string_view name : listLayerNames()) {
    if (mayDiffer(name)) diff.layers.push_back({name, true, compareLists(a, b, name)});
  }
  std::erase_if(diff.layers, [](const LayerChange& change) { return change.regions.empty(); });
  diff.moves = listMoves(moves);
  return diff;
}
}  // namespace seam
