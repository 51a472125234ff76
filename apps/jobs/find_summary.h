#pragma once
#include <span>
#include <string>

#include "apps/jobs/find_job.h"
#include "libplanner/walls/kept_side.h"
#include "libworld/journal/journal_file.h"

namespace seam {
struct FoundWalls {
  const FindOptions& options;
  std::string dimension;
  std::size_t chunks = 0;
  std::span<const Wall> walls;
  const KeptSide& side;
  std::span<const JobEntry> history;
};

/// Prints the worst walls, and the command that mends them.
void summarise(const FoundWalls& found);
[[nodiscard]] std::string wallsJson(const FoundWalls& found);
}  // namespace seam
