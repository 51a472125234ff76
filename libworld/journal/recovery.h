#pragma once
#include <filesystem>
#include <optional>

#include "libworld/journal/file_commit.h"

namespace seam {
struct Recovery {
  enum class Outcome : std::uint8_t {
    Finished,
    RolledBack,
    /// Some files had been replaced, and others have changed since, so the rest cannot follow. The jobs
    /// concerned are now `partial`, with journals of just what the world holds of them.
    LeftPartial,
  };
  Outcome outcome = Outcome::Finished;
  CommitPurpose purpose;
};

/// Deals with the commit that was interrupted in a world, if there is one. It may itself be interrupted.
/// Needs the world's lock. Throws InputError.
[[nodiscard]] std::optional<Recovery> recoverCommit(const std::filesystem::path& root);
}  // namespace seam
