#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "libsurvey/buffer.h"

namespace seam {
/// A zip or jar file, for reading small entries. It must not need the format's 64-bit extension.
class ZipFile {
 public:
  static constexpr std::size_t kMaxEntryBytes = std::size_t{16} << 20;

  /// Throws InputError.
  explicit ZipFile(const std::filesystem::path& path);

  /// Nothing if there is no such entry. Throws InputError if it is damaged or too large.
  [[nodiscard]] std::optional<std::string> read(const std::string& name) const;

 private:
  [[nodiscard]] std::string_view slice(std::size_t at, std::size_t size) const;
  [[nodiscard]] std::size_t number(std::size_t at, std::size_t size) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name_;
  Buffer<char> bytes_;
  std::map<std::string, std::size_t, std::less<>> records_;  // each entry's place in the central directory
};
}  // namespace seam
