// What is the same on every system. The rest is in durable_posix.cpp and durable_windows.cpp.
#include "libsurvey/durable.h"

#include <fmt/core.h>

#include "libsurvey/error.h"

namespace seam {
void DurableFile::append(std::string_view bytes) {
  constexpr std::size_t kMostWaiting = std::size_t{256} << 10;
  if (waiting_.size() + bytes.size() > kMostWaiting) {
    write(waiting_);
    waiting_.clear();
  }
  if (bytes.size() > kMostWaiting) return write(bytes);
  waiting_ += bytes;
}

void DurableFile::finish() {
  write(waiting_);
  syncAndClose();
}

void removeFile(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::symlink_status(path, error).type() == std::filesystem::file_type::not_found) return;
  std::filesystem::remove(path, error);
  if (error) failOnFile(path, "remove", error);
}

void failOnFile(const std::filesystem::path& path, std::string_view action, std::error_code error) {
  const bool full = error == std::errc::no_space_on_device || error == std::errc::file_too_large;
  const bool forbidden = error == std::errc::permission_denied ||
                         error == std::errc::operation_not_permitted ||
                         error == std::errc::read_only_file_system;
  throw InputError({path.string()}, fmt::format("cannot {} it: {}", action, error.message()),
                   full        ? "make room for a second copy of the region files that change"
                   : forbidden ? "run seam as the user who owns the world, on a disk that can be written to"
                               : "check the disk, and that it has room");
}
}  // namespace seam
