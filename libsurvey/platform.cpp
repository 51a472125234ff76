#include "libsurvey/platform.h"

#include <algorithm>
#include <new>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace seam {
namespace {
constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// Clearing one huge page costs about as much as faulting in an eighth of it page by page.
bool wantsHugePages(std::size_t bytes) { return bytes >= kHugePage / 4; }
std::align_val_t alignmentFor(std::size_t bytes) {
  return std::align_val_t{wantsHugePages(bytes) ? kHugePage : 64};
}
}  // namespace

void* allocateBulk(std::size_t bytes) {
  if (!wantsHugePages(bytes)) return ::operator new(bytes, alignmentFor(bytes));
  const std::size_t rounded = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  void* memory = ::operator new(rounded, alignmentFor(bytes));
#ifdef MADV_HUGEPAGE
  madvise(memory, rounded, MADV_HUGEPAGE);
#endif
  return memory;
}

void releaseBulk(void* memory, std::size_t bytes) noexcept { ::operator delete(memory, alignmentFor(bytes)); }

#ifdef _WIN32
bool isTerminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }
long processId() { return _getpid(); }
#else
bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }
long processId() { return getpid(); }
#endif

int usableCores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}
}  // namespace seam
