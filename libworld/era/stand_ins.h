#pragma once
#include "libsurvey/block_state.h"

namespace seam {
/// A vanilla block itself if the version has it, else the nearest in shape and colour that it does have.
/// Properties are passed on as they are. Only a small ornament that nothing older resembles becomes air.
[[nodiscard]] BlockState standInFor(BlockState state, int dataVersion);
}  // namespace seam
