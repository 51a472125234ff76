#include "libsurvey/file_watch.h"

#include <array>
#include <chrono>
#include <cstring>
#include <string>
#include <thread>
#include <utility>

#ifdef __linux__
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>
#endif

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr std::chrono::milliseconds kPollEvery{50};
using Clock = std::chrono::steady_clock;
}  // namespace

#ifdef __linux__
/// Watches folders, not files: a save by rename replaces the file that a watch would be on.
class FileWatch::Events {
 public:
  explicit Events(Method method) : handle_(method == Method::Polling ? -1 : inotify_init1(IN_CLOEXEC)) {}
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;
  ~Events() {
    if (handle_ >= 0) close(handle_);
  }

  void follow(const fs::path& file) {
    std::error_code error;
    for (const fs::path& path :
         {fs::absolute(file, error), fs::weakly_canonical(fs::absolute(file, error), error)}) {
      const int folder = inotify_add_watch(handle_, path.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
      if (folder >= 0) files_[{folder, path.filename().string()}].insert(file);
    }
  }

  /// The files whose saves have ended; none if there is none by `deadline`.
  std::set<fs::path> saved(Clock::time_point deadline) {
    std::set<fs::path> found;
    const auto waitMs = [&] {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
      return found.empty() ? static_cast<int>(left.count()) : 0;
    };
    pollfd source{handle_, POLLIN, 0};
    while (Clock::now() < deadline && poll(&source, 1, std::max(0, waitMs())) > 0) readInto(found);
    return found;
  }

 private:
  void readInto(std::set<fs::path>& found) {
    std::array<char, 4096> bytes{};
    const ssize_t size = read(handle_, bytes.data(), bytes.size());
    inotify_event event{};
    for (std::size_t at = 0; static_cast<ssize_t>(at) < size; at += sizeof event + event.len) {
      std::memcpy(&event, &bytes[at], sizeof event);
      const auto files = files_.find({event.wd, event.len > 0 ? &bytes[at + sizeof event] : ""});
      if (files != files_.end()) found.insert_range(files->second);
    }
  }

  int handle_;
  std::map<std::pair<int, std::string>, std::set<fs::path>> files_;  // by folder and name
};
#else
class FileWatch::Events {
 public:
  explicit Events(Method /*method*/) {}
  void follow(const fs::path& /*file*/) {}
  std::set<fs::path> saved(Clock::time_point deadline) {
    std::this_thread::sleep_until(deadline);
    return {};
  }
};
#endif

FileWatch::FileWatch(Method method) : events_(std::make_unique<Events>(method)) {}
FileWatch::~FileWatch() = default;

FileWatch::Stamp FileWatch::stampOf(const fs::path& file) {
  std::error_code missing;
  const Stamp stamp{fs::last_write_time(file, missing), fs::file_size(file, missing)};
  if (!missing || !fs::is_directory(file, missing)) return stamp;
  // Not its time, which an output that is saved there would change again and again.
  Stamp names;
  for (fs::directory_iterator entry(file, missing); !missing && entry != end(entry);
       entry.increment(missing)) {
    if (!entry->path().filename().string().starts_with('.')) names.size += fs::hash_value(entry->path());
  }
  return names;
}

void FileWatch::add(const fs::path& file) {
  events_->follow(file);
  stamps_.try_emplace(file, stampOf(file));
}

std::set<fs::path> FileWatch::wait() {
  std::set<fs::path> changed;
  for (Stamps lastSeen = stamps_; changed.empty();) {
    changed = events_->saved(Clock::now() + kPollEvery);
    for (auto& [file, stamp] : stamps_) {
      const Stamp now = stampOf(file);
      // Without an event, only a pause tells that the save is over.
      const bool settled = std::exchange(lastSeen[file], now) == now;
      if (now != stamp && settled) changed.insert(file);
      if (changed.contains(file)) stamp = now;
    }
  }
  for (const fs::path& file : changed) events_->follow(file);
  return changed;
}
}  // namespace seam
