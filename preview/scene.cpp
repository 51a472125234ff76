#include "preview/scene.h"

#include <fmt/core.h>

#include "libsurvey/box_text.h"

namespace seam {
InputError outsideOf(const Scene& scene, const std::string& flag, std::string_view what) {
  constexpr std::size_t kMostListed = 6;
  std::string boxes;
  for (std::size_t i = 0; i < std::min(scene.lands.size(), kMostListed); ++i) {
    const Box& box = scene.lands[i].land.bounds;
    boxes += fmt::format("{}{}", i > 0 ? " and " : "", boxText(box));
  }
  return {{flag},
          fmt::format("{} lies outside the survey", what),
          fmt::format("the survey covers {}{}", boxes, scene.lands.size() > kMostListed ? " and more" : "")};
}
}  // namespace seam
