#include "preview/png_file.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include "libsurvey/files.h"

namespace seam {
namespace {
constexpr std::size_t kField = 4;  // a chunk is its length, its type, its data and a checksum

/// The keyword, then "not compressed", no language and no translated keyword.
std::string textPrefix(std::string_view keyword) { return std::string(keyword).append(5, '\0'); }
}  // namespace

PngFile::PngFile(std::string_view file, std::string name)
    : PngFile(Buffer<char>(file.begin(), file.end()), std::move(name)) {}

PngFile::PngFile(Buffer<char> file, std::string name) : bytes_(std::move(file)), name_(std::move(name)) {
  if (bytes().starts_with("version https://git-lfs")) {
    throw InputError({name_}, "it is a Git LFS pointer, not a PNG file", "fetch it with `git lfs pull`");
  }
  if (!bytes().starts_with(kPngSignature))
    throw InputError({name_}, "it is not a PNG file", "save it as PNG");
  std::string_view type;
  for (std::size_t at = kPngSignature.size(); type != "IEND";) {
    const std::size_t left = bytes_.size() - at;
    if (left < 3 * kField || bigEndianAt(bytes(), at) > left - 3 * kField) throw damaged("it is cut short");
    const Extent chunk{at + kField, bigEndianAt(bytes(), at)};
    const std::size_t end = chunk.start + kField + chunk.size;
    type = bytes().substr(chunk.start, kField);
    if (libdeflate_crc32(0, &bytes_[chunk.start], end - chunk.start) != bigEndianAt(bytes(), end)) {
      throw damaged(fmt::format("the chunk at byte {} fails its checksum", at));
    }
    chunks_.push_back(chunk);
    at = end + kField;
  }
}

PngFile PngFile::read(const std::filesystem::path& path) {
  return {readBulk(path, kMaxBytes), path.string()};
}

std::vector<std::string_view> PngFile::chunks(std::string_view type) const {
  std::vector<std::string_view> found;
  for (const auto [start, size] : chunks_) {
    if (bytes().substr(start, kField) == type) found.push_back(bytes().substr(start + kField, size));
  }
  return found;
}

std::optional<std::string_view> PngFile::text(std::string_view keyword) const {
  const std::string prefix = textPrefix(keyword);
  for (const std::string_view data : chunks("iTXt")) {
    if (data.starts_with(prefix)) return data.substr(prefix.size());
  }
  return std::nullopt;
}

InputError PngFile::damaged(std::string_view cause) const {
  return {{name_}, fmt::format("the PNG file is damaged: {}", cause), "write or copy it again"};
}

PngChunk textChunk(std::string_view keyword, std::string_view text) {
  return {"iTXt", textPrefix(keyword).append(text)};
}

std::uint32_t bigEndianAt(std::string_view bytes, std::size_t at) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(at, kField)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}
}  // namespace seam
