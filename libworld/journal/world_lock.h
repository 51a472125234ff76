#pragma once
#include <filesystem>
#include <list>

#include "libsurvey/durable.h"
#include "libworld/world.h"

namespace seam {
/// The game's own lock on a world, so that neither the game nor another seam can open it meanwhile.
class WorldLock {
 public:
  /// Throws InputError if another has it.
  explicit WorldLock(const std::filesystem::path& root);

  /// Whether another has it. This writes nothing.
  [[nodiscard]] static bool isTaken(const std::filesystem::path& root);

 private:
  std::list<FileLock> locks_;
};

/// Throws InputError if its region files are not in a world's folder, or if a game from before 1.16, which
/// takes no lock, has some of them open.
void requireChangeable(const World& world);
/// For a world that is only copied from: throws InputError if the game has it open. This writes nothing.
void requireClosed(const World& world);
}  // namespace seam
