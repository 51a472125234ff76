// Which chunks come over with a base. Both margins stay inside land that both worlds have, swallow holes, and
// leave the new world's builds alone.
#pragma once
#include "libsurvey/port_site.h"

namespace seam {
/// The base and two chunks all round.
[[nodiscard]] ChunkSet evenMargin(const PortSite& site);

/// The base and a margin of up to `reach` chunks, whose outline is a minimum cut through the steps between
/// the two worlds. Where it can, it holds each landmark whole or not at all, and joins bases that lie close.
/// `toFold` keeps it a chunk back from land that is not generated.
[[nodiscard]] ChunkSet agreeingMargin(const PortSite& site, int reach, bool toFold = true);
}  // namespace seam
