#pragma once
#include <cstdint>
#include <vector>

#include "libsurvey/workers.h"
#include "preview/raster.h"
#include "preview/regions.h"

namespace seam {
struct PixelDiff {
  std::vector<Region> regions;  // largest first; a pixel that only one picture has is a changed one
  Box shared;                   // the pixels that both have
  Buffer<std::uint16_t> marks;  // a bit for each of those that changed; each row starts a new word
  std::vector<Box> overhangs;   // the strips to the right and below that only one has
};

/// A pixel has changed if any of its red, green, blue and alpha differs by more than `tolerance` in 255.
[[nodiscard]] PixelDiff comparePixels(const Raster& a, const Raster& b, int tolerance,
                                      const Workers& workers);
/// The same, without holding either picture whole where that can be helped. Throws as decodePng does.
[[nodiscard]] PixelDiff comparePixels(const PngFile& a, const PngFile& b, int tolerance,
                                      const Workers& workers);
}  // namespace seam
