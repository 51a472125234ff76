#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <tuple>
#include <utility>

#ifdef __linux__
#include <sys/vfs.h>
#include <sys/xattr.h>
#endif

#include "libsurvey/durable.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
// A classic lock goes when the process closes any descriptor of the file.
#ifdef F_OFD_SETLK
constexpr int kSetLock = F_OFD_SETLK;
constexpr int kGetLock = F_OFD_GETLK;
#else
constexpr int kSetLock = F_SETLK;
constexpr int kGetLock = F_GETLK;
#endif
constexpr mode_t kReadAndWrite = 0666;

[[noreturn]] void failWithErrno(const fs::path& path, std::string_view action) {
  failOnFile(path, action, {errno, std::generic_category()});
}

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC, kReadAndWrite)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  int operator*() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

/// Some file systems, such as those of shared folders, cannot sync at all.
bool syncDescriptor(int file) {
#ifdef F_FULLFSYNC
  if (fcntl(file, F_FULLFSYNC) == 0) return true;  // on macOS, fsync stops at the drive's cache
#endif
  return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

void copyAccessList([[maybe_unused]] int file, [[maybe_unused]] const fs::path& model) {
#ifdef __linux__
  constexpr const char* kName = "system.posix_acl_access";
  char list[4096];
  const ssize_t size = getxattr(model.c_str(), kName, list, sizeof list);
  if (size > 0) fsetxattr(file, kName, list, static_cast<std::size_t>(size), 0);
#endif
}

/// As far as this user and file system allow: a server must still be able to write what root wrote for it.
void imitate(int file, const fs::path& model, mode_t bits) {
  struct stat like = {};
  if (stat(model.c_str(), &like) != 0) return;
  if (fchown(file, like.st_uid, like.st_gid) != 0)
    std::ignore = fchown(file, static_cast<uid_t>(-1), like.st_gid);
  fchmod(file, like.st_mode & bits);
  if (S_ISREG(like.st_mode)) copyAccessList(file, model);
}

struct flock wholeFile() {
  struct flock range = {};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  return range;
}
}  // namespace

DurableFile::DurableFile(fs::path path, const fs::path& model) : path_(std::move(path)) {
  removeFile(path_);
  Descriptor file(path_, O_WRONLY | O_CREAT | O_EXCL);
  if (!file) failWithErrno(path_.parent_path(), "write in");
  const bool modelled = access(model.c_str(), F_OK) == 0;
  imitate(*file, modelled ? model : path_.parent_path(), modelled ? ACCESSPERMS : kReadAndWrite);
  file_ = file.release();
}

DurableFile::~DurableFile() {
  if (file_ != kNoSystemFile) close(static_cast<int>(file_));
}

void DurableFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(file_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) failWithErrno(path_, "write");
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void DurableFile::syncAndClose() {
  if (!syncDescriptor(static_cast<int>(file_))) failWithErrno(path_, "write");
  if (close(static_cast<int>(std::exchange(file_, kNoSystemFile))) != 0) failWithErrno(path_, "write");
}

void replaceFile(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) failWithErrno(to, "replace");
}

void makeFolder(const fs::path& path) {
  if (mkdir(path.c_str(), ACCESSPERMS) != 0) failWithErrno(path, "make");
  if (const Descriptor folder(path, O_RDONLY | O_DIRECTORY); folder)
    imitate(*folder, path.parent_path(), ACCESSPERMS | S_ISGID);
}

void syncFolder(const fs::path& path) {
  const Descriptor folder(path, O_RDONLY | O_DIRECTORY);
  if (!folder || !syncDescriptor(*folder)) failWithErrno(path, "sync");
}

void requireWritable(const fs::path& path) {
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) failWithErrno(path, "write to");
}

bool isOpenForWriting([[maybe_unused]] const fs::path& path) {
#ifdef F_SETLEASE
  // Linux grants a read lease only on a file that nobody is writing. Should someone start to in the moment
  // that we hold it, the signal is one that does nothing. NFS and SMB give the same refusal for other
  // reasons.
  constexpr unsigned kNetworkSystems[] = {0x6969, 0xff534d42, 0xfe534d42};
  const Descriptor file(path, O_RDONLY | O_NONBLOCK);
  struct statfs system = {};
  if (!file || fstatfs(*file, &system) != 0) return false;
  if (std::ranges::contains(kNetworkSystems, static_cast<unsigned>(system.f_type))) return false;
  return fcntl(*file, F_SETSIG, SIGURG) == 0 && fcntl(*file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
#else
  return false;
#endif
}

FileLock::FileLock(fs::path path) : path_(std::move(path)) {
  const bool missing = access(path_.c_str(), F_OK) != 0;
  Descriptor file(path_, O_RDWR | O_CREAT);
  if (!file) failWithErrno(missing ? path_.parent_path() : path_, missing ? "write in" : "lock");
  if (struct flock range = wholeFile(); fcntl(*file, kSetLock, &range) != 0) {
    if (errno == EAGAIN || errno == EACCES) return;
    failWithErrno(path_, "lock");
  }
  // Another seam may have removed the file just as we opened it, and a lock on that keeps nobody out.
  struct stat opened = {};
  struct stat named = {};
  if (fstat(*file, &opened) != 0 || stat(path_.c_str(), &named) != 0 || opened.st_ino != named.st_ino) return;
  if (missing) {
    made_.emplace(path_);
    imitate(*file, path_.parent_path(), kReadAndWrite);
  }
  file_ = file.release();
}

FileLock::~FileLock() {
  if (made_) unlink(path_.c_str());
  made_.reset();  // once the lock is gone, the name may be another's
  if (held()) close(static_cast<int>(file_));
}

bool FileLock::isTaken(const fs::path& path) {
  const Descriptor file(path, O_RDONLY);
  struct flock range = wholeFile();
  return file && fcntl(*file, kGetLock, &range) == 0 && range.l_type != F_UNLCK;
}
}  // namespace seam
#endif
