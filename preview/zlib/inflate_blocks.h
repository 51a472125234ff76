#pragma once
#include <cstdint>
#include <span>
#include <string_view>

namespace seam::block {
/// Fills `plain` from blocks of the shape in block_format.h. False for any other stream.
[[nodiscard]] bool inflate(std::string_view packed, std::span<std::uint8_t> plain);
}  // namespace seam::block
