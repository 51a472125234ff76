// Preloaded into a program, this breaks one of the calls by which it changes files.
//
//   FAULT_AT    which call, counted from 1
//   FAULT_KIND  "fail": that call fails. "full": so does every later one that needs room.
//               "kill": the process dies there, half way through a write. "interrupt": it gets Ctrl-C.
//
// Every call is listed on stderr, as "call: NAME PATH", and the broken one as "fault: NAME PATH".
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {
template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

struct PathOf {
  explicit PathOf(int file) {
    char link[64];
    std::snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, text, sizeof text - 1) < 0) text[0] = '\0';
  }
  char text[4096] = {};
};

std::atomic<long> calls = 0;

enum class Room { Needed, NotNeeded };

/// Whether the call is to fail, with errno set. `lastAct` runs just before the process is killed.
template <class Act = void (*)()>
bool breaks(const char* call, const char* path, Room room, Act lastAct = [] {}) {
  const long number = ++calls;
  const long chosen = std::strtol(setting("FAULT_AT"), nullptr, 10);
  const std::string_view kind = setting("FAULT_KIND");
  dprintf(STDERR_FILENO, "%s: %s %s\n", number == chosen ? "fault" : "call", call, path);
  if (number == chosen && kind == "kill") {
    lastAct();
    std::raise(SIGKILL);
  }
  if (number == chosen && kind == "interrupt") std::raise(SIGINT);
  errno = kind == "full" ? ENOSPC : EIO;
  if (kind == "full" && number > chosen) return room == Room::Needed;
  return number == chosen && kind != "interrupt";
}
}  // namespace

extern "C" {
ssize_t write(int file, const void* bytes, size_t size) {
  const auto next = real<decltype(write)>("write");
  const PathOf path(file);
  const bool watched = file > STDERR_FILENO && path.text[0] == '/';
  if (watched && breaks("write", path.text, Room::Needed, [&] { next(file, bytes, size / 2); })) return -1;
  return next(file, bytes, size);
}

// A test cannot cut the power, so a sync that is let through has nothing to do.
int fsync(int file) { return breaks("sync", PathOf(file).text, Room::NotNeeded) ? -1 : 0; }

int rename(const char* from, const char* to) noexcept {
  return breaks("rename", from, Room::NotNeeded) ? -1 : real<decltype(rename)>("rename")(from, to);
}

int remove(const char* path) noexcept {
  return breaks("remove", path, Room::NotNeeded) ? -1 : real<decltype(remove)>("remove")(path);
}

int mkdir(const char* path, mode_t mode) noexcept {
  return breaks("mkdir", path, Room::Needed) ? -1 : real<decltype(mkdir)>("mkdir")(path, mode);
}

int open(const char* path, int flags, ...) {
  std::va_list more;
  va_start(more, flags);
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(more, mode_t) : 0;
  va_end(more);
  if ((flags & O_CREAT) != 0 && breaks("create", path, Room::Needed)) return -1;
  return real<decltype(open)>("open")(path, flags, mode);
}
}
