#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libsurvey/error.h"
#include "preview/png.h"

namespace seam {
/// A PNG file taken apart into its chunks, with its pixels still packed.
class PngFile {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{1} << 31;

  /// Throws InputError, naming `name`, if the bytes are not a whole PNG file.
  PngFile(Buffer<char> file, std::string name);
  PngFile(std::string_view file, std::string name);
  [[nodiscard]] static PngFile read(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
  /// The data of each chunk of that type, in order.
  [[nodiscard]] std::vector<std::string_view> chunks(std::string_view type) const;
  /// The text that textChunk() stored under the keyword.
  [[nodiscard]] std::optional<std::string_view> text(std::string_view keyword) const;

  [[nodiscard]] InputError damaged(std::string_view cause) const;

 private:
  struct Extent {
    std::size_t start;  // of the type, which the data follows
    std::size_t size;   // of the data
  };
  Buffer<char> bytes_;
  std::string name_;
  std::vector<Extent> chunks_;
};

/// UTF-8 text under a keyword, which image tools can show.
[[nodiscard]] PngChunk textChunk(std::string_view keyword, std::string_view text);

/// The four bytes at `at`, highest first.
[[nodiscard]] std::uint32_t bigEndianAt(std::string_view bytes, std::size_t at);
}  // namespace seam
