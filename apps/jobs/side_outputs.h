// The pictures, reports and selections that a command writes must never take the place of something else.
#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "libworld/world.h"

namespace seam {
/// Throws InputError if `output` would replace, or pass for, one of a world's own files.
void refuseToWriteInto(const World& world, const std::filesystem::path& output);

/// Throws InputError if an output would replace another, one of `inputs` or one of the files of `world`,
/// which may be null. Outputs that are empty were not asked for.
void checkSideOutputs(const std::vector<std::string>& outputs, const World* world,
                      std::span<const std::filesystem::path> inputs);
}  // namespace seam
