#pragma once
#include "apps/jobs/preview_job.h"
#include "libsurvey/file_watch.h"

namespace seam {
/// Previews now, and again whenever the survey, a config or a ruin piece is saved, until the process is
/// ended. A bad save is reported and leaves the last picture. Throws InputError for what no save could mend.
[[noreturn]] void watchPreview(PreviewOptions options, const Workers& workers);

/// Calls redo(the files saved) until the process is ended. An InputError is reported, and the wait goes on.
[[noreturn]] void redoOnEachSave(FileWatch& watch, const std::string& output,
                                 const std::function<void(const std::set<std::filesystem::path>&)>& redo);
}  // namespace seam
