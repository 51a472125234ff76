// The container of every file in a world's journal folder: a version, then blocks that each have a checksum.
#pragma once
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

namespace seam {
inline constexpr std::uint32_t kJournalVersion = 1;

/// Takes a file's bytes, piece by piece.
using ByteSink = std::function<void(std::string_view)>;

class SealedWriter {
 public:
  explicit SealedWriter(ByteSink sink);
  void add(std::string_view block);

 private:
  ByteSink sink_;
  std::uint64_t lastSum_ = 0;
};

/// Throws InputError if the file cannot be read, is damaged, or is from a later release.
class SealedReader {
 public:
  explicit SealedReader(std::filesystem::path path);

  [[nodiscard]] std::string next();
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  void take(char* bytes, std::size_t size);

  std::filesystem::path path_;
  std::ifstream stream_;
  std::uintmax_t left_ = 0;
  std::uint64_t lastSum_ = 0;
};
}  // namespace seam
