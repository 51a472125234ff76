#pragma once
#include "preview/image.h"
#include "preview/pixel_diff.h"

namespace seam {
/// `b` in pale grey, with the changed pixels in orange and a blue box round each region.
[[nodiscard]] Image drawDiff(const Raster& a, const Raster& b, const PixelDiff& diff, const Workers& workers);
}  // namespace seam
