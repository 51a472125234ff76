#include "libworld/journal/world_lock.h"

#include <algorithm>

#include "libsurvey/error.h"
#include "libworld/era/versions.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr const char* kCloseRemedy = "stop the server or leave the world, then try again";

/// Bukkit's End is a world of its own, with its own lock.
std::vector<fs::path> lockFilesOf(const fs::path& root) {
  std::vector<fs::path> files{root / "session.lock"};
  const fs::path end = fs::path(root).concat("_the_end");
  std::error_code ignored;
  if (fs::exists(end / "session.lock", ignored) && findWorldRoot(end) == root)
    files.push_back(end / "session.lock");
  return files;
}

[[noreturn]] void refuseOpenWorld(const fs::path& lock) {
  throw InputError({lock.string()}, "the world is open in the game, or another seam is changing it",
                   kCloseRemedy);
}

/// Before 1.16 the game takes no lock, but keeps its region files open.
void refuseOldGame(const World& world) {
  if (world.folder.empty() || world.dataVersion.value_or(0) >= kRelease1_16) return;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(world.folder / "region", ignored)) {
    if (entry.path().extension() == ".mca" && isOpenForWriting(entry.path()))
      throw InputError({entry.path().string()}, "the game or an editor has it open", kCloseRemedy);
  }
}
}  // namespace

WorldLock::WorldLock(const fs::path& root) {
  for (const fs::path& file : lockFilesOf(root)) {
    if (!locks_.emplace_back(file).held()) refuseOpenWorld(file);
  }
}

bool WorldLock::isTaken(const fs::path& root) {
  return std::ranges::any_of(lockFilesOf(root), FileLock::isTaken);
}

void requireChangeable(const World& world) {
  if (world.folder.empty()) {
    throw InputError({world.path.string()}, "it holds loose region files, which can only be read",
                     "give a world's folder: the one that holds level.dat and region");
  }
  refuseOldGame(world);
}

void requireClosed(const World& world) {
  if (WorldLock::isTaken(world.root)) refuseOpenWorld(world.root / "session.lock");
  refuseOldGame(world);
}
}  // namespace seam
