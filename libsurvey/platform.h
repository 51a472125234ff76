// Every call that differs between operating systems.
#pragma once
#include <cstddef>
#include <cstdio>
#include <memory>

namespace seam {
/// Asks the allocator to reuse what one step frees for the next, since fresh pages can double a step's time.
void keepFreedMemory();
/// After that, gives the calling thread's own heap huge pages too. Keep the result for as long as the thread
/// runs.
[[nodiscard]] std::shared_ptr<void> growThreadsHeap();

/// Memory aligned for any vector, in huge pages where the block is large and the system has them.
[[nodiscard]] void* allocateBulk(std::size_t bytes);
void releaseBulk(void* memory) noexcept;

/// Makes the standard streams carry UTF-8 and plain line feeds on every system.
void useUtf8Streams();
[[nodiscard]] bool isTerminal(std::FILE* stream);
[[nodiscard]] long processId();
/// How many threads this process may run at once.
[[nodiscard]] int usableCores();
}  // namespace seam
