// One tile's layers as bytes that compress well and decode in vectors. Each layer is split into planes of
// its low and high bytes. A plane of one value is stored as that value, and any other as the difference of
// each row from the row before.
#pragma once
#include <cstddef>
#include <string>
#include <string_view>

#include "libsurvey/survey.h"

namespace seam {
/// No tile's planes are longer.
inline constexpr std::size_t kMostPlaneBytes = 11 * (1 + kTileArea);

void appendPlanes(const Land& land, std::size_t tile, std::string& bytes);
/// Throws InputError if the bytes run out.
void readPlanes(std::string_view bytes, Land& land, std::size_t tile);
}  // namespace seam
