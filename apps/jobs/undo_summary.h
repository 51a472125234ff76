// What the user is told about an undo, whether it is the command, part of a redo, or a recovery.
#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "libworld/journal/undo.h"

namespace seam {
/// Such as "412 chunks in -208,-192,191,207 of the_end, and 2 datapack files".
[[nodiscard]] std::string describeExtent(const JobEntry& job);
/// The command, ready to paste.
[[nodiscard]] std::string undoCommandFor(const std::filesystem::path& world, const JobEntry& job);

/// Throws InputError, with what to undo first, if `order` (from undoOrder) holds more than the job.
void refuseIfBuiltOn(const JobEntry& job, std::span<const JobEntry> order,
                     const std::filesystem::path& world);

/// A line on what was undone, then describeLeftovers().
[[nodiscard]] std::vector<std::string> describeUndo(const JobEntry& job, const UndoReport& report,
                                                    bool dryRun);
/// What the undo left as it found it. Only the first few conflicts are named.
[[nodiscard]] std::vector<std::string> describeLeftovers(const UndoReport& report);
[[nodiscard]] std::string undoJson(std::span<const JobEntry> jobs, std::span<const UndoReport> reports);
}  // namespace seam
