#ifdef _WIN32
#include <windows.h>

#include <algorithm>
#include <utility>

#include "libsurvey/durable.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[noreturn]] void failWithCode(const fs::path& path, std::string_view action, DWORD code = GetLastError()) {
  failOnFile(path, action, {static_cast<int>(code), std::system_category()});
}

HANDLE handleOf(SystemFile file) { return reinterpret_cast<HANDLE>(file); }

SystemFile openHandle(const fs::path& path, DWORD access, DWORD sharing, DWORD disposition) {
  return reinterpret_cast<SystemFile>(
      CreateFileW(path.c_str(), access, sharing, nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
}
}  // namespace

// A new file takes its permissions from its folder, as the game's own files did.
DurableFile::DurableFile(fs::path path, const fs::path& /*model*/) : path_(std::move(path)) {
  file_ = openHandle(path_, GENERIC_WRITE, 0, CREATE_ALWAYS);
  if (file_ == kNoSystemFile) failWithCode(path_, "write");
}

DurableFile::~DurableFile() {
  if (file_ != kNoSystemFile) CloseHandle(handleOf(file_));
}

void DurableFile::write(std::string_view bytes) {
  constexpr std::size_t kMostAtOnce = std::size_t{16} << 20;
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), kMostAtOnce));
    if (!WriteFile(handleOf(file_), bytes.data(), size, &written, nullptr)) failWithCode(path_, "write");
  }
}

void DurableFile::syncAndClose() {
  if (!FlushFileBuffers(handleOf(file_))) failWithCode(path_, "write");
  if (!CloseHandle(handleOf(std::exchange(file_, kNoSystemFile)))) failWithCode(path_, "write");
}

void replaceFile(const fs::path& from, const fs::path& to) {
  // Virus scanners and indexers open each new file for a moment.
  constexpr int kTries = 40;
  constexpr DWORD kPauseMs = 50;
  for (int tries = 1;
       !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); ++tries) {
    const DWORD code = GetLastError();
    if (tries == kTries || (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION))
      failWithCode(to, "replace", code);
    Sleep(kPauseMs);
  }
}

void makeFolder(const fs::path& path) {
  if (!CreateDirectoryW(path.c_str(), nullptr)) failWithCode(path, "make");
}

// Windows has no such call; replaceFile writes through.
void syncFolder(const fs::path& /*path*/) {}

void requireWritable(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  const bool file = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
  if (file && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
    failWithCode(path, "write to", ERROR_ACCESS_DENIED);
}

bool isOpenForWriting(const fs::path& path) {
  const SystemFile file = openHandle(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, OPEN_EXISTING);
  if (file == kNoSystemFile) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(handleOf(file));
  return false;
}

FileLock::FileLock(fs::path path) : path_(std::move(path)) {
  const SystemFile file = openHandle(path_, GENERIC_READ | GENERIC_WRITE, kShareAll, OPEN_ALWAYS);
  const DWORD code = GetLastError();
  if (file == kNoSystemFile && code == ERROR_SHARING_VIOLATION) return;
  if (file == kNoSystemFile) failWithCode(path_, "lock", code);
  OVERLAPPED start{};
  if (LockFileEx(handleOf(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, MAXDWORD, MAXLONG,
                 &start)) {
    file_ = file;
    if (code != ERROR_ALREADY_EXISTS) made_.emplace(path_);
  } else {
    CloseHandle(handleOf(file));
  }
}

FileLock::~FileLock() {
  if (made_) DeleteFileW(path_.c_str());
  made_.reset();
  if (held()) CloseHandle(handleOf(file_));
}

// Locks here are mandatory, so a read tells.
bool FileLock::isTaken(const fs::path& path) {
  const SystemFile file = openHandle(path, GENERIC_READ, kShareAll, OPEN_EXISTING);
  if (file == kNoSystemFile) return GetLastError() == ERROR_SHARING_VIOLATION;
  char byte = 0;
  DWORD size = 0;
  const bool taken =
      !ReadFile(handleOf(file), &byte, 1, &size, nullptr) && GetLastError() == ERROR_LOCK_VIOLATION;
  CloseHandle(handleOf(file));
  return taken;
}
}  // namespace seam
#endif
