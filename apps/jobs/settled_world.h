#pragma once
#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "libsurvey/workers.h"
#include "libworld/journal/world_lock.h"

namespace seam {
/// Holds a world's lock, having first finished or rolled back whatever was interrupted there, and said which.
class SettledWorld {
 public:
  /// `root` is from findWorldRoot(). A dry run takes no lock and writes nothing, so it refuses a world that
  /// is half changed. Throws InputError.
  SettledWorld(const std::filesystem::path& root, bool dryRun, const Workers& workers);

  /// Whether a job of that name has just been finished or rolled back.
  [[nodiscard]] bool settled(const std::string& name) const { return std::ranges::contains(settled_, name); }

 private:
  std::optional<WorldLock> lock_;
  std::vector<std::string> settled_;
};

/// As findWorldRoot(), but it throws the InputError that says why if that is no world.
[[nodiscard]] std::filesystem::path requireWorldRoot(const std::filesystem::path& world,
                                                     const std::string& dimension);
/// What to do about a world that is half changed.
[[nodiscard]] std::string settlingRemedy(const std::filesystem::path& world);
/// Whether a job there is at work or was interrupted.
[[nodiscard]] bool needsSettling(const std::filesystem::path& root);
}  // namespace seam
