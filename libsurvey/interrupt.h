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
}  // namespace seam
