#pragma once
#include <string>
#include <string_view>

#include "libsurvey/edited_chunk.h"

namespace seam {
/// The bytes of a compound, or nothing if the version has no such animal. `biome` decides a frog's colour.
[[nodiscard]] std::string newAnimal(const NewEntity& animal, std::string_view biome, int dataVersion);
}  // namespace seam
