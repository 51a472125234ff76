// A "plAN" chunk is a layer's name, a zero byte and a zstd frame. In a column layer's frame each tile is its
// x and z (32 bits each, highest byte first) and its values. In a list's, each line is "X Z description".
#include "preview/plan_layers.h"

#include <fmt/ranges.h>
#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <sstream>

#include "libsurvey/json_text.h"

namespace seam {
namespace {
constexpr std::string_view kChunkType = "plAN";
constexpr std::size_t kTilesInChunk = 64;
constexpr std::size_t kTileHeader = 8;
constexpr std::size_t kMaxLayerBytes = std::size_t{1} << 30;

using Bytes = std::span<char>;

struct ColumnSource {
  std::string_view name;
  std::size_t width;  // bytes for each column
  void (*fill)(const Landscape&, TilePos, Bytes);
};

void fillZones(const Landscape& landscape, TilePos at, Bytes out) {
  std::memcpy(out.data(), landscape.plan.zone.tileAt(at).data(), kTileArea);
}

void fillKeep(const Landscape& landscape, TilePos at, Bytes out) {
  std::ranges::transform(
      landscape.keep(at), landscape.land.keep.tileAt(at), out.begin(),
      [](Keep now, Keep was) { return static_cast<char>(now == was ? 0 : static_cast<int>(now) + 1); });
}

template <Grid<Height> Plan::* Planned, Grid<Height> Land::* Surveyed>
void fillHeights(const Landscape& landscape, TilePos at, Bytes out) {
  constexpr int kImpossible = 0x4000;  // no real height, so only an unchanged column comes out as 0
  const auto now = (landscape.plan.*Planned).tileAt(at);
  const auto was = (landscape.land.*Surveyed).tileAt(at);
  for (std::size_t i = 0; i < kTileArea; ++i) {
    const int value = now[i] == was[i] ? 0 : now[i] ^ kImpossible;
    out[i] = static_cast<char>(value);
    out[kTileArea + i] = static_cast<char>(value >> 8);
  }
}

template <unsigned Mask>
void fillTraits(const Landscape& landscape, TilePos at, Bytes out) {
  std::ranges::transform(landscape.plan.traits.tileAt(at), out.begin(),
                         [](Traits traits) { return static_cast<char>(traits.bits & Mask); });
}

constexpr auto kFall = static_cast<unsigned>(Trait::Fall);
constexpr auto kBelt = static_cast<unsigned>(Trait::Belt);
constexpr auto kBiome = static_cast<unsigned>(Trait::Biome);
static_assert(sizeof(Traits) == 1 && sizeof(Zone) == 1);

constexpr std::array kColumnSources{
    ColumnSource{kZoneLayer, 1, fillZones},
    ColumnSource{"keep", 1, fillKeep},
    ColumnSource{"ground", 2, fillHeights<&Plan::ground, &Land::ground>},
    ColumnSource{"water", 2, fillHeights<&Plan::water, &Land::water>},
    ColumnSource{"fall", 1, fillTraits<kFall>},
    ColumnSource{"belt", 1, fillTraits<kBelt>},
    ColumnSource{"biome", 1, fillTraits<kBiome>},
    ColumnSource{"traits", 1, fillTraits<~(kFall | kBelt | kBiome)>},
};

struct ListSource {
  std::string_view name;
  std::string (*lines)(const PlannedLand&);
};

template <class... Facts>
std::string lineAt(BlockPos at, const Facts&... facts) {
  return fmt::format("{} {} {}\n", at.x, at.z, fmt::join(std::tuple(at.y, facts...), " "));
}

/// It does not depend on the order of the writes, nor on the ids that blocks were given.
std::uint32_t checksumOf(const Ruin& ruin, const BlockTable& blocks) {
  std::uint32_t sum = 0;
  for (const BlockWrite& write : ruin.writes) {
    const std::string line = lineAt(write.at, blocks.state(write.block));
    sum += libdeflate_crc32(0, line.data(), line.size());
  }
  return sum;
}

std::string listRuins(const PlannedLand& planned) {
  std::string lines;
  for (const Ruin& ruin : planned.ruins.placed) {
    lines += lineAt(ruin.at, quoteJson(ruin.piece), static_cast<int>(ruin.family),
                    checksumOf(ruin, *planned.ruins.blocks));
  }
  return lines;
}

std::string listTrees(const PlannedLand& planned) {
  std::string lines;
  for (const Tree& tree : planned.plan.trees) {
    lines += lineAt(tree.foot, static_cast<int>(tree.kind), tree.height, tree.radius);
  }
  return lines;
}

std::string listFalls(const PlannedLand& planned) {
  std::string lines;
  for (const Fall& fall : planned.plan.falls)
    lines += lineAt(fall.top, fall.width, fall.drop, fall.plungePool);
  return lines;
}

std::string listCleared(const PlannedLand& planned) {
  std::string lines;
  for (const std::size_t index : planned.plan.cleared) lines += lineAt(planned.land.features[index].box.min);
  return lines;
}

constexpr std::array kListSources{ListSource{"ruins", listRuins}, ListSource{"trees", listTrees},
                                  ListSource{"falls", listFalls}, ListSource{"cleared builds", listCleared}};

PngChunk pack(std::string_view name, std::string_view plain, PlanDetail detail) {
  const int level = detail == PlanDetail::Zones ? 1 : 6;
  Buffer<char> packed(ZSTD_compressBound(plain.size()));
  const std::size_t size = ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), level);
  if (ZSTD_isError(size)) throw std::bad_alloc();
  return {std::string(kChunkType), std::string(name).append(1, '\0').append(packed.data(), size)};
}

std::string gatherTiles(const Landscape& landscape, const ColumnSource& source,
                        std::span<const TilePos> tiles) {
  const std::string blank(source.width * kTileArea, '\0');
  std::string values = blank;
  std::string plain;
  plain.reserve(tiles.size() * (kTileHeader + values.size()));
  for (const TilePos at : tiles) {
    source.fill(landscape, at, values);
    if (values == blank) continue;
    appendBigEndian(plain, static_cast<std::uint32_t>(at.x));
    appendBigEndian(plain, static_cast<std::uint32_t>(at.z));
    plain += values;
  }
  return plain;
}

InputError damagedLayer(const PngFile& picture, std::string_view name) {
  return picture.damaged(fmt::format("its plan's {} layer cannot be read", name));
}

Buffer<char> unpack(const PngFile& picture, std::string_view name) {
  const std::vector<std::string_view> pieces = layerPieces(picture, name);
  std::size_t size = 0;
  for (const std::string_view piece : pieces) {
    const auto more = ZSTD_getFrameContentSize(piece.data(), piece.size());
    if (more > kMaxLayerBytes - size) throw damagedLayer(picture, name);
    size += more;
  }
  Buffer<char> plain(size);
  std::size_t at = 0;
  for (const std::string_view piece : pieces) {
    const std::size_t more = ZSTD_decompress(plain.data() + at, size - at, piece.data(), piece.size());
    if (ZSTD_isError(more)) throw damagedLayer(picture, name);
    at += more;
  }
  return plain;
}

bool isInWorld(Column at, int unit) {
  const int reach = kWorldReach / unit + 1;
  return Box{-reach, -reach, reach, reach}.contains(at);
}

template <class Sources>
std::vector<std::string_view> namesOf(const Sources& sources) {
  std::vector<std::string_view> names(sources.size());
  std::ranges::transform(sources, names.begin(), &Sources::value_type::name);
  return names;
}
}  // namespace

std::vector<std::string_view> columnLayerNames() { return namesOf(kColumnSources); }
std::vector<std::string_view> listLayerNames() { return namesOf(kListSources); }

std::vector<PngChunk> planChunks(const PlannedLand& planned, PlanDetail detail, const Workers& workers) {
  const std::span<const TilePos> tiles = planned.plan.layout().tiles();
  const std::size_t pieces = tiles.size() / kTilesInChunk + 1;
  std::vector<PngChunk> chunks(pieces * (detail == PlanDetail::Zones ? 1 : kColumnSources.size()));
  workers.parallelFor(chunks.size(), [&](std::size_t index) {
    const ColumnSource& source = kColumnSources[index / pieces];
    const std::size_t first = index % pieces * kTilesInChunk;
    const std::span<const TilePos> some = tiles.subspan(first, std::min(kTilesInChunk, tiles.size() - first));
    chunks[index] = pack(source.name, gatherTiles(planned.landscape(), source, some), detail);
  });
  if (detail == PlanDetail::Zones) return chunks;
  for (const ListSource& source : kListSources)
    chunks.push_back(pack(source.name, source.lines(planned), detail));
  return chunks;
}

std::vector<std::string_view> layerPieces(const PngFile& picture, std::string_view name) {
  const std::string prefix = std::string(name) + '\0';
  std::vector<std::string_view> pieces;
  for (const std::string_view data : picture.chunks(kChunkType)) {
    if (data.starts_with(prefix)) pieces.push_back(data.substr(prefix.size()));
  }
  return pieces;
}

ColumnLayer unpackColumns(const PngFile& picture, std::string_view name, Buffer<char>& storage) {
  const std::size_t size = std::ranges::find(kColumnSources, name, &ColumnSource::name)->width * kTileArea;
  storage = unpack(picture, name);
  const std::string_view bytes(storage.data(), storage.size());
  if (bytes.size() % (kTileHeader + size) != 0) throw damagedLayer(picture, name);
  ColumnLayer layer;
  for (std::size_t start = 0; start < bytes.size(); start += kTileHeader + size) {
    const TilePos at{static_cast<int>(bigEndianAt(bytes, start)),
                     static_cast<int>(bigEndianAt(bytes, start + 4))};
    if (!isInWorld({at.x, at.z}, kTileSide)) throw damagedLayer(picture, name);
    // Two lands may share a tile, but never change the same column.
    std::string_view& tile = layer[at];
    for (std::size_t i = 0; i < tile.size(); ++i) storage[start + kTileHeader + i] |= tile[i];
    tile = bytes.substr(start + kTileHeader, size);
  }
  return layer;
}

std::vector<ListedThing> unpackList(const PngFile& picture, std::string_view name) {
  const Buffer<char> text = unpack(picture, name);
  std::istringstream lines(std::string(text.begin(), text.end()));
  std::vector<ListedThing> things;
  for (ListedThing thing; lines >> thing.at.x >> thing.at.z && std::getline(lines, thing.description);) {
    if (!isInWorld(thing.at, 1)) throw damagedLayer(picture, name);
    things.push_back(thing);
  }
  if (!lines.eof()) throw damagedLayer(picture, name);
  std::sort(things.begin(), things.end());
  return things;
}
}  // namespace seam
