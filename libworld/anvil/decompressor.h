#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "libsurvey/buffer.h"

struct libdeflate_decompressor;

namespace seam {
/// The ids that region files use.
enum class Compression : std::uint8_t { Gzip = 1, Zlib = 2, None = 3, Lz4 = 4, Custom = 127 };

/// No chunk or NBT file may be larger, packed or plain.
inline constexpr std::size_t kMostNbtBytes = std::size_t{256} << 20;

/// Keeps its buffer from one call to the next. One for each thread.
class Decompressor {
 public:
  Decompressor();

  /// The result lasts as long as `packed` does, and until the next call. Throws DamagedData.
  [[nodiscard]] std::string_view operator()(Compression compression, std::string_view packed);

 private:
  std::string_view inflate(Compression compression, std::string_view packed);
  std::string_view expandLz4Blocks(std::string_view packed);
  void grow();

  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater_;
  Buffer<char> plain_;
};

/// The bytes for Nbt::root of a file such as level.dat, gzipped or not.
/// Throws InputError if it cannot be read, and DamagedData if it does not decompress.
[[nodiscard]] std::string readNbtFile(const std::filesystem::path& path);
}  // namespace seam
