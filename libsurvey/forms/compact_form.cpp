#include "libsurvey/forms/compact_form.h"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include <memory>

#include "libsurvey/forms/byte_stream.h"
#include "libsurvey/forms/land_check.h"
#include "libsurvey/forms/tile_planes.h"

namespace seam {
namespace {
// As in PNG, the first and last bytes show up a copy that was made as text.
constexpr std::string_view kMagic = "\x89SEAMSURVEY\r\n";
constexpr std::uint32_t kCompactVersion = 1;
using Checksum = std::uint64_t;

Checksum checksumOf(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// These two keep their buffers from frame to frame. Neither is thread_local, which MinGW destroys after
// freeing it.
class FramePacker {
 public:
  FramePacker() {
    // Runs are nearly all that repeats, so a small table finds as much as a large one, and sooner.
    for (const auto& [parameter, value] :
         {std::pair{ZSTD_c_compressionLevel, 1}, {ZSTD_c_minMatch, 7}, {ZSTD_c_hashLog, 8}})
      ZSTD_CCtx_setParameter(context_.get(), parameter, value);
  }

  std::string operator()(std::string_view plain) {
    packed_.resize(std::max(packed_.size(), ZSTD_compressBound(plain.size())));
    const std::size_t size =
        ZSTD_compress2(context_.get(), packed_.data(), packed_.size(), plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    return packed_.substr(0, size);
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::string packed_;
};

class FrameUnpacker {
 public:
  /// The result lasts until the next call.
  std::string_view operator()(std::string_view packed, std::size_t limit) {
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > limit) refuseDamagedSurvey("a part of it has an impossible size");
    plain_.resize(std::max<std::size_t>(plain_.size(), size));
    if (ZSTD_decompressDCtx(context_.get(), plain_.data(), plain_.size(), packed.data(), packed.size()) !=
        size) {
      refuseDamagedSurvey("a part of it does not decompress");
    }
    return {plain_.data(), size};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::string plain_;
};

/// Calls visit(first, end) on long runs of tiles, so that two threads seldom wait on the same fresh page.
template <class Visit>
void forEachRunOfTiles(std::size_t tiles, const Workers& workers, Visit visit) {
  const std::size_t runs = std::min(static_cast<std::size_t>(workers.threads()) * 2, tiles);
  workers.parallelFor(runs, [&](std::size_t run) { visit(tiles * run / runs, tiles * (run + 1) / runs); });
}

/// Writes or reads, by the type of `stream`.
template <class Stream, class MaybeConstLand, class Tiles>
void transferFacts(Stream& stream, MaybeConstLand& land, Tiles& tiles) {
  const auto whole = [&](auto& item) { stream(item); };
  stream(land.bounds);
  stream(land.seaSurface);
  stream(land.area);
  stream(land.band);
  stream.list(land.blockNames, whole);
  stream.list(land.biomeNames, whole);
  stream.list(land.features, [&](auto& feature) {
    stream(feature.origin);
    stream(feature.fate);
    stream(feature.name);
    stream(feature.box);
    stream(feature.blocks);
  });
  stream.list(land.chunks, [&](auto& chunk) {
    stream(chunk.at);
    stream(chunk.dataVersion);
    stream(chunk.inhabitedTicks);
  });
  stream.list(tiles, whole);
}

SharedLayout layoutOf(const std::vector<TilePos>& tiles, const Box& bounds) {
  const TilePos first = TilePos::of(bounds.northWest());
  const TilePos last = TilePos::of(bounds.southEast());
  const auto inBounds = [&](TilePos t) { return Box{first.x, first.z, last.x, last.z}.contains({t.x, t.z}); };
  const bool fits = std::max(bounds.width(), bounds.depth()) <= TileLayout::kMaxSide;
  if (!fits || !std::ranges::all_of(tiles, inBounds)) refuseDamagedSurvey("its tiles do not fit its grid");
  SharedLayout layout = TileLayout::of(tiles);
  if (!std::ranges::equal(layout->tiles(), tiles)) refuseDamagedSurvey("its tiles are out of order");
  return layout;
}

void decodeLand(ByteReader& reader, Land& land, const Workers& workers) {
  constexpr std::size_t kMostFactBytes = std::size_t{256} << 20;
  FrameUnpacker unpackFacts;
  ByteReader facts(unpackFacts(reader.next<std::string_view>(), kMostFactBytes));
  std::vector<TilePos> tiles;
  transferFacts(facts, land, tiles);
  checkFacts(land);
  const SharedLayout layout = layoutOf(tiles, land.bounds);
  std::vector<std::string_view> frames(tiles.size());
  for (std::string_view& frame : frames) reader(frame);

  Land::forEachLayer(land, [&]<class T>(std::string_view, Grid<T>& layer) {
    T outside{};
    if constexpr (std::is_same_v<T, Height>) outside = kNoHeight;
    if constexpr (std::is_same_v<T, Keep>) outside = Keep::NotGenerated;
    layer = Grid<T>::unset(layout, outside);
  });
  forEachRunOfTiles(tiles.size(), workers, [&](std::size_t first, std::size_t end) {
    FrameUnpacker unpack;
    for (std::size_t tile = first; tile < end; ++tile) {
      readPlanes(unpack(frames[tile], kMostPlaneBytes), land, tile);
      settleTile(land, tile);
    }
  });
}
}  // namespace

bool isCompactForm(std::string_view bytes) { return bytes.starts_with(kMagic.substr(0, kMagic.size() - 2)); }

std::string encodeFacts(const Land& land) {
  ByteWriter writer;
  const std::span<const TilePos> tiles = land.layout().tiles();
  transferFacts(writer, land, tiles);
  return std::move(writer.bytes);
}

std::string encodeCompactForm(const Survey& survey, const Workers& workers) {
  ByteWriter writer{std::string(kMagic)};
  writer(kCompactVersion);
  writer.list(survey.lands, [&](const Land& land) {
    std::vector<std::string> frames(land.layout().size());
    forEachRunOfTiles(frames.size(), workers, [&](std::size_t first, std::size_t end) {
      FramePacker pack;
      std::string planes;
      for (std::size_t tile = first; tile < end; ++tile) {
        planes.clear();
        appendPlanes(land, tile, planes);
        frames[tile] = pack(planes);
      }
    });
    writer(FramePacker()(encodeFacts(land)));
    for (const std::string& frame : frames) writer(frame);
  });
  writer(checksumOf(writer.bytes));
  return std::move(writer.bytes);
}

Survey decodeCompactForm(std::string_view bytes, const Workers& workers) {
  ByteReader reader(bytes);
  if (reader.take(kMagic.size()) != kMagic)
    refuseDamagedSurvey("its line endings were changed, as if it were text");
  if (const auto version = reader.next<std::uint32_t>(); version != kCompactVersion) {
    throw InputError(
        {}, fmt::format("it is a version {} survey, and this release reads {}", version, kCompactVersion),
        "use a later release of seam, or survey the world again");
  }
  const std::size_t summed = bytes.size() - sizeof(Checksum);
  if (ByteReader(bytes.substr(summed)).next<Checksum>() != checksumOf(bytes.substr(0, summed))) {
    refuseDamagedSurvey("its checksum is wrong");
  }
  Survey survey;
  reader.list(survey.lands, [&](Land& land) { decodeLand(reader, land, workers); });
  if (survey.lands.empty()) refuseDamagedSurvey("it holds no land");
  return survey;
}
}  // namespace seam
