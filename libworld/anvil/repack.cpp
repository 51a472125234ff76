#include "libworld/anvil/repack.h"

#include <libdeflate.h>
#include <lz4.h>

#include "libworld/anvil/compressor.h"
#include "libworld/anvil/damaged_data.h"
#include "libworld/anvil/lz4_blocks.h"

namespace seam {
namespace {
std::string packGzip(std::string_view plain) {
  constexpr int kUsualLevel = 6;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(kUsualLevel), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  std::string packed(libdeflate_gzip_compress_bound(deflater.get(), plain.size()), '\0');
  packed.resize(
      libdeflate_gzip_compress(deflater.get(), plain.data(), plain.size(), packed.data(), packed.size()));
  return packed;
}

std::string packLz4Blocks(std::string_view plain) {
  constexpr std::size_t kBlockBytes = 65'536;
  constexpr int kSizeCode = 6;  // its log2, less 10
  std::string packed;
  const auto add = [&](int method, std::string_view bytes, std::size_t plainSize, std::uint32_t checksum) {
    packed.append(lz4_blocks::kMagic).push_back(static_cast<char>(method | kSizeCode));
    for (const auto word :
         {static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(plainSize), checksum})
      packed.append(reinterpret_cast<const char*>(&word), sizeof word);
    packed += bytes;
  };
  std::string smaller(kBlockBytes, '\0');
  for (std::size_t start = 0; start < plain.size(); start += kBlockBytes) {
    const std::string_view block = plain.substr(start, kBlockBytes);
    const auto blockSize = static_cast<int>(block.size());
    const auto size = static_cast<std::size_t>(
        LZ4_compress_default(&plain[start], smaller.data(), blockSize, blockSize - 1));
    add(size == 0 ? lz4_blocks::kStored : lz4_blocks::kPacked,
        size == 0 ? block : std::string_view(smaller.data(), size), block.size(),
        lz4_blocks::checksum(block));
  }
  add(lz4_blocks::kStored, {}, 0, 0);
  return packed;
}
}  // namespace

ChunkRecord repack(const ChunkRecord& record, Compression wanted) {
  if (record.compression == wanted) return record;
  Decompressor decompress;
  const std::string_view plain = decompress(record.compression, record.packed);
  switch (wanted) {
    case Compression::Gzip:
      return {wanted, packGzip(plain)};
    case Compression::Zlib:
      return Compressor()(plain);
    case Compression::None:
      return {wanted, std::string(plain)};
    case Compression::Lz4:
      return {wanted, packLz4Blocks(plain)};
    case Compression::Custom:
      break;
  }
  throw DamagedData("its compression is not one of the game's");
}
}  // namespace seam
