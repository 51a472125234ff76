#pragma once
#include <filesystem>

#include "libplanner/structure/field.h"

namespace seam {
/// A file saved by the game's structure block, as a template whose origin is the middle of its bottom layer.
/// Throws InputError.
[[nodiscard]] Document readStructureFile(const std::filesystem::path& path);
}  // namespace seam
