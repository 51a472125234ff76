#pragma once
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace seam::block {
/// So many blocks are unpacked at once, in little more time than one.
inline constexpr std::size_t kLanes = 4;

/// A DEFLATE stream cut where blocks of the shape in block_format.h seem to start; none for another stream.
[[nodiscard]] std::vector<std::string_view> split(std::string_view packed);

/// Fills `plain` from a run of those, which `endsStream` or not. False if one is of another shape after all.
[[nodiscard]] bool inflate(std::span<const std::string_view> blocks, bool endsStream,
                           std::span<std::uint8_t> plain);
}  // namespace seam::block
