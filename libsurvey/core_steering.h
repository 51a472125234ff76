// In a virtual machine, Linux takes an idle core for a busy one, and so wakes a thread on its waker's core.
// There the two take turns for some milliseconds, which is much of a short run.
#pragma once
#include <span>
#include <thread>

namespace seam {
/// Makes sleeping threads wake on any core but the caller's. Each must then call stopSteering. On other
/// systems, neither does anything.
void steerToOtherCores(std::span<std::jthread> threads);

/// Lets the calling thread use all the process's cores again.
void stopSteering();
}  // namespace seam
