#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "preview/zlib/block_format.h"

namespace seam::block {
/// One block, of at most kPlainBytes.
[[nodiscard]] std::vector<std::uint8_t> deflate(std::span<const std::uint8_t> plain, bool last);
}  // namespace seam::block
