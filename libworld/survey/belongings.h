// The players' entities and stores in a world, which a port must not replace.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "libsurvey/port_site.h"
#include "libworld/survey/findings.h"

namespace seam {
struct Belonging {
  std::string name;
  BlockPos at;
  ChunkPos chunk;  // that stores it
};

/// In the order of `chunks`. What the structures among `landmarks` come with is left out, and so is a record
/// that cannot be read.
[[nodiscard]] std::vector<Belonging> findBelongings(const World& world, std::span<const ChunkFindings> chunks,
                                                    std::span<const Landmark> landmarks,
                                                    const Workers& workers);

/// The containers in use at the surface of lived-in chunks, which show players at home in a village or a
/// ruin. Call it before structures claim their blocks.
[[nodiscard]] std::vector<Belonging> findStashes(std::span<const ChunkFindings> chunks,
                                                 std::int64_t livedInTicks);
}  // namespace seam
