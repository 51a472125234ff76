#include "libsurvey/core_steering.h"

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

namespace seam {
#ifdef __linux__
void steerToOtherCores(std::span<std::jthread> threads) {
  cpu_set_t others;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof others, &others) != 0) return;
  CPU_CLR(static_cast<std::size_t>(own), &others);
  if (CPU_COUNT(&others) == 0) return;
  for (std::jthread& thread : threads) pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
}

void stopSteering() {
  if (cpu_set_t all; sched_getaffinity(getpid(), sizeof all, &all) == 0)
    sched_setaffinity(0, sizeof all, &all);
}
#else
void steerToOtherCores(std::span<std::jthread> /*threads*/) {}
void stopSteering() {}
#endif
}  // namespace seam
