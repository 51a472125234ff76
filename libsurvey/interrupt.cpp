#include "libsurvey/interrupt.h"

#include <atomic>
#include <csignal>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace seam {
/// A signal handler may take no lock, so entries are reused and never freed.
struct RemovedOnInterrupt::Entry {
  std::atomic<const std::filesystem::path*> file;
  Entry* next;
};

namespace {
std::atomic<RemovedOnInterrupt::Entry*> firstEntry = nullptr;
std::atomic<bool> interrupted = false;
std::atomic<bool> guarded = false;
std::atomic<int> notedSignal = 0;

extern "C" void removeFilesAndStop(int signal) {
  if (guarded) {
    notedSignal = signal;
    std::signal(signal, removeFilesAndStop);  // Windows forgets a handler once it has run
    return;
  }
  interrupted = true;
  for (const RemovedOnInterrupt::Entry* entry = firstEntry; entry != nullptr; entry = entry->next) {
#ifdef _WIN32
    if (const std::filesystem::path* file = entry->file) _wunlink(file->c_str());
#else
    if (const std::filesystem::path* file = entry->file) unlink(file->c_str());
#endif
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handleUnlessIgnored(int signal) {
  if (std::signal(signal, removeFilesAndStop) == SIG_IGN) std::signal(signal, SIG_IGN);
}

RemovedOnInterrupt::Entry* claimEntry(const std::filesystem::path* file) {
  for (RemovedOnInterrupt::Entry* entry = firstEntry; entry != nullptr; entry = entry->next) {
    if (const std::filesystem::path* none = nullptr; entry->file.compare_exchange_strong(none, file))
      return entry;
  }
  auto* entry = new RemovedOnInterrupt::Entry{file, firstEntry};
  while (!firstEntry.compare_exchange_weak(entry->next, entry)) {
  }
  return entry;
}
}  // namespace

void cleanUpOnInterrupt() {
  handleUnlessIgnored(SIGINT);
  handleUnlessIgnored(SIGTERM);
#ifndef _WIN32
  handleUnlessIgnored(SIGHUP);
  // Past a limit on file sizes, a write then fails like any other, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

RemovedOnInterrupt::RemovedOnInterrupt(const std::filesystem::path& file)
    : file_(std::make_unique<const std::filesystem::path>(file)), entry_(claimEntry(file_.get())) {}

RemovedOnInterrupt::~RemovedOnInterrupt() {
  entry_->file = nullptr;
  // The handler may be reading the name on another thread.
  if (interrupted) std::ignore = file_.release();
}

InterruptGuard::InterruptGuard() {
  notedSignal = 0;
  guarded = true;
}

InterruptGuard::~InterruptGuard() { guarded = false; }
bool InterruptGuard::noted() { return notedSignal != 0; }

void InterruptGuard::giveWay() {
  guarded = false;
  if (noted()) std::raise(notedSignal);
}
}  // namespace seam
