#include "libworld/journal/sealed_file.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <cerrno>

#include "libsurvey/durable.h"
#include "libsurvey/error.h"
#include "libworld/anvil/big_endian.h"

namespace seam {
namespace {
constexpr std::string_view kJournalMagic = "SEAMJRNL";

template <std::integral T>
std::string_view littleEndianBytes(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Each sum is seeded with the one before, so that a block cannot pass in another's place.
std::uint64_t chainedSum(std::string_view block, std::uint64_t last) {
  return XXH3_64bits_withSeed(block.data(), block.size(), last);
}
}  // namespace

SealedWriter::SealedWriter(ByteSink sink) : sink_(std::move(sink)) {
  sink_(kJournalMagic);
  sink_(littleEndianBytes(kJournalVersion));
}

void SealedWriter::add(std::string_view block) {
  lastSum_ = chainedSum(block, lastSum_);
  sink_(littleEndianBytes(static_cast<std::uint32_t>(block.size())));
  sink_(block);
  sink_(littleEndianBytes(lastSum_));
}

SealedReader::SealedReader(std::filesystem::path path)
    : path_(std::move(path)), stream_(path_, std::ios::binary) {
  std::error_code error(stream_ ? 0 : errno, std::generic_category());
  if (!error) left_ = std::filesystem::file_size(path_, error);
  if (error) failOnFile(path_, "read", error);
  char start[kJournalMagic.size() + sizeof kJournalVersion];
  take(start, sizeof start);
  const auto version = loadLittleEndian<std::uint32_t>(start + kJournalMagic.size());
  if (std::string_view(start, kJournalMagic.size()) != kJournalMagic || version == 0)
    refuse("it does not start as one does");
  if (version > kJournalVersion) {
    throw InputError(
        {path_.string()},
        fmt::format("it is a journal of version {}, and this seam knows up to {}", version, kJournalVersion),
        "use the release of seam that wrote it, or a later one");
  }
}

std::string SealedReader::next() {
  char number[sizeof lastSum_];
  take(number, sizeof(std::uint32_t));
  const auto size = loadLittleEndian<std::uint32_t>(number);
  if (size > left_) refuse("it ends early");
  std::string block(size, '\0');
  take(block.data(), size);
  take(number, sizeof lastSum_);
  lastSum_ = chainedSum(block, lastSum_);
  if (loadLittleEndian<std::uint64_t>(number) != lastSum_) refuse("a checksum is wrong");
  return block;
}

void SealedReader::take(char* bytes, std::size_t size) {
  if (size > left_ || !stream_.read(bytes, static_cast<std::streamsize>(size))) refuse("it ends early");
  left_ -= size;
}

void SealedReader::refuse(std::string_view why) const {
  throw InputError({path_.string()}, fmt::format("the journal is damaged: {}", why),
                   "restore that file from a backup, or move it away to keep the world as it is");
}
}  // namespace seam
