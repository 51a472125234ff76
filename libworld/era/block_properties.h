#pragma once
#include "libsurvey/block_state.h"

namespace seam {
/// A vanilla block with exactly the properties that it has in a version from 1.13 on: those given where they
/// are valid, else their defaults. It goes by the name's ending, so it suits most blocks of later releases.
[[nodiscard]] BlockState withPropertiesOf(const BlockState& state, int dataVersion);
}  // namespace seam
