#pragma once
#include <cstddef>
#include <functional>
#include <memory>

#include "libsurvey/vector_target.h"

namespace seam {
/// The threads and vector instructions that a job may use. Results never depend on either.
class Workers {
 public:
  /// 0 threads means one for each core.
  explicit Workers(int threads = 0, VectorTarget target = bestVectorTarget());
  ~Workers();

  /// Calls task(0) to task(count - 1) in any order, and waits. If some throw, the lowest one's exception is
  /// rethrown. A call from inside a task runs on that task's thread alone.
  void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) const;

  /// The same for tasks that are too small to hand out singly.
  template <class Task>
  void parallelForInBatches(std::size_t count, Task task) const {
    constexpr std::size_t kBatch = 128;
    parallelFor((count + kBatch - 1) / kBatch, [&](std::size_t batch) {
      for (std::size_t i = batch * kBatch; i < count && i < (batch + 1) * kBatch; ++i) task(i);
    });
  }

  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] VectorTarget vectorTarget() const { return target_; }

 private:
  class Pool;
  int threads_;
  VectorTarget target_;
  std::unique_ptr<Pool> pool_;
};

/// Told how far long work has come; called from any thread.
using Progress = std::function<void(std::size_t done, std::size_t total)>;
}  // namespace seam
