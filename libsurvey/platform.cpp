#include "libsurvey/platform.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <thread>

#ifdef _WIN32
#define NOMINMAX 1
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace seam {
namespace {
constexpr std::align_val_t kVectorAlignment{64};
constexpr std::size_t kMegabyte = std::size_t{1} << 20;
constexpr std::size_t kHugePage = 2 * kMegabyte;

bool& keepsFreedMemory() {
  static bool keeps = false;
  return keeps;
}

/// Advises huge pages for every one that the range touches.
void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  const std::size_t before = reinterpret_cast<std::uintptr_t>(memory) % kHugePage;
  madvise(static_cast<char*>(memory) - before, ((before + bytes) / kHugePage + 1) * kHugePage, MADV_HUGEPAGE);
#endif
}
}  // namespace

void keepFreedMemory() {
#ifdef __GLIBC__
  // The heap's addresses are reserved at once: a page that is touched before the advice stays small.
  constexpr std::size_t kReserved = 256 * kMegabyte;
  mallopt(M_MMAP_THRESHOLD, 32 * kMegabyte);
  mallopt(M_TRIM_THRESHOLD, 2 * kReserved);
  mallopt(M_TOP_PAD, kReserved);
  void* const grown = allocateBulk(kMegabyte / 4);
  preferHugePages(grown, kReserved);
  releaseBulk(grown);
  mallopt(M_TOP_PAD, 8 * kMegabyte);
  keepsFreedMemory() = true;
#endif
}

std::shared_ptr<void> growThreadsHeap() {
  constexpr std::size_t kThreadsHeap = 60 * kMegabyte;
  if (!keepsFreedMemory()) return nullptr;
  const std::unique_ptr<void, decltype(&std::free)> start(std::malloc(1), std::free);
  if (start) preferHugePages(start.get(), kThreadsHeap);
  // The heap's first pages are small already, so they are set aside.
  return {std::malloc(kHugePage), std::free};
}

void* allocateBulk(std::size_t bytes) {
  void* memory = ::operator new(bytes, kVectorAlignment);
  if (bytes >= kMegabyte) preferHugePages(memory, bytes);
  return memory;
}

void releaseBulk(void* memory) noexcept { ::operator delete(memory, kVectorAlignment); }

#ifdef _WIN32
void useUtf8Streams() {
  SetConsoleOutputCP(CP_UTF8);
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}
bool isTerminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }
long processId() { return _getpid(); }
#else
void useUtf8Streams() {}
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
