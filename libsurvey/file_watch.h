#pragma once
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

namespace seam {
/// Notices when files are saved, whether in place or by rename, and when they appear or go.
class FileWatch {
 public:
  /// Polling works everywhere, network drives included. The system's events, where it has them, add speed.
  enum class Method : std::uint8_t { EventsAndPolling, Polling };

  explicit FileWatch(Method method = Method::EventsAndPolling);
  ~FileWatch();

  /// Call it before reading the file, so that no save is missed. The file need not exist. A folder
  /// changes when the names in it do, hidden ones aside.
  void add(const std::filesystem::path& file);
  [[nodiscard]] bool has(const std::filesystem::path& file) const { return stamps_.contains(file); }

  /// Blocks until some of the files have changed since they were added or last returned, and returns those.
  [[nodiscard]] std::set<std::filesystem::path> wait();

 private:
  class Events;
  struct Stamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;  // for a folder, a hash of its names
    friend bool operator==(const Stamp&, const Stamp&) = default;
  };
  using Stamps = std::map<std::filesystem::path, Stamp>;

  [[nodiscard]] static Stamp stampOf(const std::filesystem::path& file);

  Stamps stamps_;
  std::unique_ptr<Events> events_;
};
}  // namespace seam
