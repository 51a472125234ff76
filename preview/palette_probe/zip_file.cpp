// Offsets are those of PKWARE's APPNOTE.TXT, section 4.3.
#include "preview/palette_probe/zip_file.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include <memory>

#include "libsurvey/error.h"
#include "libsurvey/files.h"

namespace seam {
ZipFile::ZipFile(const std::filesystem::path& path)
    : name_(path.string()), bytes_(readBulk(path, std::size_t{1} << 29)) {
  constexpr std::size_t kLongestEnd = 22 + 65535;
  const std::size_t tail = bytes_.size() - std::min(bytes_.size(), kLongestEnd);
  const std::size_t end = slice(tail, bytes_.size() - tail).rfind("PK\5\6");
  if (end == std::string_view::npos) fail("it is not a zip or jar file, or its end is cut off");
  std::size_t at = number(tail + end + 16, 4);
  for (const std::size_t stop = at + number(tail + end + 12, 4); at < stop;) {
    if (slice(at, 4) != "PK\1\2") fail("its directory is damaged");
    records_.emplace(slice(at + 46, number(at + 28, 2)), at);
    at += 46 + number(at + 28, 2) + number(at + 30, 2) + number(at + 32, 2);
  }
}

std::optional<std::string> ZipFile::read(const std::string& name) const {
  constexpr std::size_t kStored = 0;
  constexpr std::size_t kDeflated = 8;
  const auto found = records_.find(name);
  if (found == records_.end()) return std::nullopt;
  const std::size_t record = found->second;
  const std::size_t method = number(record + 10, 2);
  const std::size_t header = number(record + 42, 4);
  const std::string_view packed =
      slice(header + 30 + number(header + 26, 2) + number(header + 28, 2), number(record + 20, 4));
  const std::size_t size = method == kStored ? packed.size() : number(record + 24, 4);
  if (size > kMaxEntryBytes) fail(fmt::format("{} in it is over {} MiB", name, kMaxEntryBytes >> 20));
  if (method == kStored) return std::string(packed);
  std::string plain(size, '\0');
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (method != kDeflated ||
      libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), plain.data(), size,
                                    nullptr) != LIBDEFLATE_SUCCESS) {
    fail(fmt::format("{} in it cannot be unpacked", name));
  }
  return plain;
}

std::string_view ZipFile::slice(std::size_t at, std::size_t size) const {
  if (at > bytes_.size() || size > bytes_.size() - at) fail("it is cut off or damaged");
  return {bytes_.data() + at, size};
}

std::size_t ZipFile::number(std::size_t at, std::size_t size) const {
  std::size_t value = 0;
  for (std::size_t shift = 0; const char byte : slice(at, size))
    value |= std::size_t{static_cast<unsigned char>(byte)} << 8 * shift++;
  return value;
}

void ZipFile::fail(const std::string& cause) const {
  throw InputError({name_}, cause,
                   "give a resource pack, a mod or the game's client jar, or a folder unpacked from one");
}
}  // namespace seam
