#pragma once
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "libsurvey/buffer.h"
#include "libsurvey/interrupt.h"

namespace seam {
/// The whole file. Throws InputError if it cannot be read or is larger than `limit` bytes.
[[nodiscard]] std::string readFile(const std::filesystem::path& path, std::size_t limit);
/// The same, and quicker for a file of megabytes.
[[nodiscard]] Buffer<char> readBulk(const std::filesystem::path& path, std::size_t limit);

/// A file that appears whole or not at all: it is written under another name, then renamed by commit().
/// Makes the folders on its way. Throws InputError on any failure.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void append(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(const std::string& reason) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // path_, with links followed
  std::filesystem::path draft_;   // empty once committed, or when writing straight to a device or pipe
  std::optional<RemovedOnInterrupt> cleanUp_;
  std::ofstream stream_;
};

/// An OutputFile in one call.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws InputError if `output` is one of `inputs`, under any name.
void refuseToOverwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

/// The name's ending in lower case, with its dot.
[[nodiscard]] std::string extensionOf(const std::filesystem::path& path);

/// The name of output `index` (from 0) of `count`: the path itself if it is the only one, else
/// "plan-1.png"...
[[nodiscard]] std::filesystem::path numbered(const std::filesystem::path& path, std::size_t index,
                                             std::size_t count);
}  // namespace seam
