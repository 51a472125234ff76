// Ctrl-C, or a request to stop, leaves no half-written file behind.
#pragma once
#include <filesystem>
#include <memory>

namespace seam {
/// Makes an interrupt remove the files of every RemovedOnInterrupt, and then end the program as usual.
/// A signal that the program was told to ignore, as under nohup, stays ignored.
void cleanUpOnInterrupt();

class RemovedOnInterrupt {
 public:
  explicit RemovedOnInterrupt(const std::filesystem::path& file);
  RemovedOnInterrupt(const RemovedOnInterrupt&) = delete;
  RemovedOnInterrupt& operator=(const RemovedOnInterrupt&) = delete;
  ~RemovedOnInterrupt();

  struct Entry;

 private:
  std::unique_ptr<const std::filesystem::path> file_;
  Entry* entry_;
};

/// While one lasts, an interrupt is only noted, so that work on several files can stop where it is safe.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  [[nodiscard]] static bool noted();
  /// Stops guarding, and lets a noted interrupt take its course. Without this call it is dropped.
  static void giveWay();
};
}  // namespace seam
