#include "libplanner/seam/planner.h"

namespace seam {
Plan planSeam(const Land& land, const Config& /*config*/, const Workers& /*workers*/,
              const StepDone& /*stepDone*/) {
  const SharedLayout& layout = land.ground.sharedLayout();
  return {land.keep,     {layout, Zone::None}, land.ground,         land.water,         {layout, {}},
          {layout, 0.F}, {layout, 0.F},        {layout, kNoHeight}, {layout, kNoHeight}};
}
}  // namespace seam
