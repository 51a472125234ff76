#include "libsurvey/forms/tile_planes.h"

#include <array>

#include "libsurvey/forms/byte_stream.h"

namespace seam {
namespace {
using Plane = std::array<std::uint8_t, kTileArea>;
enum class Coding : char { Constant, RowDifferences };
constexpr std::size_t kRow = kTileSide;

void appendPlane(const Plane& plane, std::string& bytes) {
  if (std::memcmp(plane.data(), plane.data() + 1, kTileArea - 1) == 0) {
    bytes += {static_cast<char>(Coding::Constant), static_cast<char>(plane[0])};
    return;
  }
  std::array<char, kTileArea> differences;
  std::memcpy(differences.data(), plane.data(), kRow);
  for (std::size_t i = kRow; i < kTileArea; ++i)
    differences[i] = static_cast<char>(plane[i] - plane[i - kRow]);
  bytes += static_cast<char>(Coding::RowDifferences);
  bytes.append(differences.data(), kTileArea);
}

void readPlane(ByteReader& reader, std::uint8_t* __restrict plane) {
  if (reader.next<Coding>() == Coding::Constant) {
    std::memset(plane, reader.next<std::uint8_t>(), kTileArea);
    return;
  }
  const char* differences = reader.take(kTileArea).data();
  std::array<std::uint8_t, kRow> row{};
  for (std::size_t start = 0; start < kTileArea; start += kRow) {
    for (std::size_t x = 0; x < kRow; ++x) {
      row[x] = static_cast<std::uint8_t>(row[x] + differences[start + x]);
      plane[start + x] = row[x];
    }
  }
}
}  // namespace

void appendPlanes(const Land& land, std::size_t tile, std::string& bytes) {
  Land::forEachLayer(land, [&]<class T>(std::string_view, const Grid<T>& layer) {
    const auto* values = reinterpret_cast<const std::uint8_t*>(layer.tile(tile).data());
    for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
      Plane plane;
      for (std::size_t i = 0; i < kTileArea; ++i) plane[i] = values[i * sizeof(T) + byte];
      appendPlane(plane, bytes);
    }
  });
}

void readPlanes(std::string_view bytes, Land& land, std::size_t tile) {
  ByteReader reader(bytes);
  Land::forEachLayer(land, [&]<class T>(std::string_view, Grid<T>& layer) {
    const auto values = layer.tile(tile);
    if constexpr (sizeof(T) == 1) {
      readPlane(reader, reinterpret_cast<std::uint8_t*>(values.data()));
    } else {
      Plane low;
      Plane high;
      readPlane(reader, low.data());
      readPlane(reader, high.data());
      for (std::size_t i = 0; i < kTileArea; ++i) values[i] = static_cast<T>(low[i] | high[i] << 8);
    }
  });
}
}  // namespace seam
