// The system's calls for changing files that must survive a crash. Each throws InputError on failure.
#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "libsurvey/interrupt.h"

namespace seam {
/// A descriptor, or on Windows a handle.
using SystemFile = std::intptr_t;
inline constexpr SystemFile kNoSystemFile = -1;

/// A new file, which is on the disk itself once finish() returns.
class DurableFile {
 public:
  /// It takes the owner and permissions of `model`, or if there is no such file, those of its own folder.
  DurableFile(std::filesystem::path path, const std::filesystem::path& model);
  DurableFile(const DurableFile&) = delete;
  DurableFile& operator=(const DurableFile&) = delete;
  ~DurableFile();

  void append(std::string_view bytes);
  void finish();

 private:
  void write(std::string_view bytes);
  void syncAndClose();

  std::filesystem::path path_;
  SystemFile file_ = kNoSystemFile;
  std::string waiting_;
};

/// In one step. Like the two below, it lasts through a power cut only after syncFolder().
void replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);
/// It need not exist.
void removeFile(const std::filesystem::path& path);
/// With the owner and permissions of the folder that it is in.
void makeFolder(const std::filesystem::path& path);
void syncFolder(const std::filesystem::path& path);

/// Throws unless this user may write to the file, or there is none. A rename would not ask.
void requireWritable(const std::filesystem::path& path);
/// Whether some program has the file open for writing. False where the system will not say, as on macOS.
[[nodiscard]] bool isOpenForWriting(const std::filesystem::path& path);

/// A lock on a whole file, of the kind that Java's FileChannel.tryLock takes and respects.
class FileLock {
 public:
  /// Makes the file if there is none, and then removes it at the end.
  explicit FileLock(std::filesystem::path path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// False if another has it.
  [[nodiscard]] bool held() const { return file_ != kNoSystemFile; }
  /// Asks without writing anything, or getting in the way of a program that is about to take it.
  [[nodiscard]] static bool isTaken(const std::filesystem::path& path);

 private:
  std::filesystem::path path_;
  SystemFile file_ = kNoSystemFile;
  std::optional<RemovedOnInterrupt> made_;
};

[[noreturn]] void failOnFile(const std::filesystem::path& path, std::string_view action,
                             std::error_code error);
}  // namespace seam
