// Every call that differs between operating systems.
#pragma once
#include <cstddef>
#include <cstdio>

namespace seam {
/// Memory aligned for any vector, in huge pages where the block is large and the system has them.
[[nodiscard]] void* allocateBulk(std::size_t bytes);
void releaseBulk(void* memory, std::size_t bytes) noexcept;

[[nodiscard]] bool isTerminal(std::FILE* stream);
[[nodiscard]] long processId();
/// How many threads this process may run at once.
[[nodiscard]] int usableCores();
}  // namespace seam
