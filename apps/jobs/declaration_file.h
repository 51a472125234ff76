// Loads declarations and templates from files.
#pragma once
#include <filesystem>

#include "libplanner/script/script.h"

namespace seam {
/// JSON, or by its ending a structure block's .nbt. Throws InputError.
[[nodiscard]] Document readDocument(const std::filesystem::path& path);

/// Templates in the folder of `file` or below it, and nowhere else. Each one read is added to `read`.
[[nodiscard]] TemplateSource templatesBeside(const std::filesystem::path& file,
                                             std::vector<std::filesystem::path>& read);

/// Runs a Lua file, giving the host a time limit and the log to print to. Throws InputError.
void runScriptFile(const std::filesystem::path& path, Declarations& declared, ScriptHost host);
}  // namespace seam
