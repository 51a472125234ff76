#include "libsurvey/workers.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "libsurvey/core_steering.h"
#include "libsurvey/platform.h"

namespace seam {
namespace detail {
/// One parallelFor call, shared by the threads that work on it.
class Batch {
 public:
  Batch(std::size_t count, const std::function<void(std::size_t)>& task) : count_(count), task_(task) {}

  void work() {
    for (std::size_t index = next_++; index < count_; index = next_++) {
      try {
        task_(index);
      } catch (...) {
        next_ = count_;
        const std::scoped_lock lock(mutex_);
        if (!failure_ || index < failedAt_) {
          failure_ = std::current_exception();
          failedAt_ = index;
        }
      }
    }
  }
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::size_t count_;
  const std::function<void(std::size_t)>& task_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::size_t failedAt_ = 0;
};
}  // namespace detail

using detail::Batch;

class Workers::Pool {
 public:
  explicit Pool(int helpers) {
    try {
      for (int i = 0; i < helpers; ++i) {
        threads_.emplace_back([this, i] {
          constexpr int kMostWithHugePages = 7;  // each costs one at once
          const std::shared_ptr<void> heap = i < kMostWithHugePages ? growThreadsHeap() : nullptr;
          help();
        });
      }
    } catch (...) {
      stop();
      throw;
    }
  }
  ~Pool() { stop(); }

  void run(Batch& batch) {
    if (busy_.exchange(true)) {
      batch.work();
      return;
    }
    std::unique_lock lock(mutex_);
    steered_ = sleeping_ > 0 || round_ == 0;
    if (steered_) steerToOtherCores(threads_);
    batch_ = &batch;
    ++round_;
    lock.unlock();
    started_.notify_all();
    batch.work();
    lock.lock();
    batch_ = nullptr;
    const auto finished = [&] { return working_ == 0; };
    linger(lock, finished);
    finished_.wait(lock, finished);
    busy_ = false;
  }

 private:
  /// Looks out for a moment without the lock. To sleep and be woken takes longer than many a batch does.
  template <class Ready>
  static void linger(std::unique_lock<std::mutex>& lock, Ready ready) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    lock.unlock();
    while (!ready() && std::chrono::steady_clock::now() < end) std::this_thread::yield();
    lock.lock();
  }

  // Not with a stop_token: with MinGW, a thread that is stopped as it starts to wait on one can hang.
  void stop() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    started_.notify_all();
  }

  void help() {
    std::unique_lock lock(mutex_);
    for (std::size_t seen = 0;;) {
      const auto called = [&] { return stopping_ || round_ != seen; };
      if (seen > 0) linger(lock, called);
      ++sleeping_;
      started_.wait(lock, called);
      --sleeping_;
      if (stopping_) return;
      seen = round_;
      Batch* const batch = batch_;  // null if it is done already
      const bool steered = steered_;
      ++working_;
      lock.unlock();
      if (steered) stopSteering();
      if (batch != nullptr) batch->work();
      lock.lock();
      if (--working_ == 0) finished_.notify_one();
    }
  }

  std::atomic<bool> busy_ = false;
  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  Batch* batch_ = nullptr;
  std::size_t sleeping_ = 0;
  bool steered_ = false;
  // These change only under the lock.
  std::atomic<std::size_t> round_ = 0;
  std::atomic<int> working_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::jthread> threads_;  // last, so that they are joined before the rest goes
};

Workers::Workers(int threads, VectorTarget target)
    : threads_(threads > 0 ? threads : usableCores()),
      target_(target),
      pool_(threads_ > 1 ? std::make_unique<Pool>(threads_ - 1) : nullptr) {}

Workers::~Workers() = default;

void Workers::parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) const {
  Batch batch(count, task);
  if (pool_ && count > 1) {
    pool_->run(batch);
  } else {
    batch.work();
  }
  batch.rethrow();
}
}  // namespace seam
