#pragma once
#include <vector>

#include "libsurvey/workers.h"
#include "preview/draw/sheet.h"
#include "preview/look.h"
#include "preview/scene.h"

namespace seam {
/// The side within which a panel is fitted when the look gives no scale, in pixels.
inline constexpr int kUsualPanelSide = 1400;

/// One picture with a panel for each grid; or if the look is bare, one for each grid.
/// Grids that lie outside the look's crop or line are left out. Throws InputError if that is all of them.
[[nodiscard]] std::vector<Image> drawScene(const Scene& scene, const Look& look, const Workers& workers);

/// The panels of that picture, for a sheet of the caller's own. They point into the scene and the workers.
[[nodiscard]] std::vector<Panel> panelsOf(const Scene& scene, const Look& look, const Workers& workers,
                                          int side = kUsualPanelSide);

/// Explains a view of the scene, leaving out what the scene lacks.
[[nodiscard]] Legend legendOf(const Scene& scene, View view, Overlays overlays);
/// The style and the seed.
[[nodiscard]] std::string subtitleOf(const Scene& scene);
}  // namespace seam
