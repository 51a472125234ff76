#pragma once
#include <string>

#include "libplanner/dress/role_palette.h"
#include "libworld/world.h"

namespace seam {
/// Whether a name for --palette is a file's, and not one of the built-in palettes'.
[[nodiscard]] bool isPaletteFile(const std::string& name);

/// "vanilla" or empty, "tinfoil", or a file; each lies over the vanilla palette. Throws InputError.
[[nodiscard]] RolePalette loadPalette(const std::string& name);

/// Throws InputError if the palette has a mod's blocks, and the world is known to have no mods.
void refuseModBlocks(const RolePalette& palette, const World& world);
}  // namespace seam
