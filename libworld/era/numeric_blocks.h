// Blocks before 1.13. A code is a block's id * 16 + its four bits of data.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libsurvey/block_state.h"

namespace seam {
/// The upper half of every tall plant: only the lower half says which plant it is.
inline constexpr std::uint16_t kTallPlantTop = 175 * 16 + 10;

[[nodiscard]] constexpr bool isTallPlantTop(std::uint16_t code) { return code >> 3 == kTallPlantTop >> 3; }

/// With those properties that the data holds. An id that the game never used is "legacy:ID[data=N]".
[[nodiscard]] BlockState numericBlockState(std::uint16_t code);

/// The code of that block whose properties agree best with those given. Nothing if it never had an id.
[[nodiscard]] std::optional<std::uint16_t> numericBlockCode(const BlockState& state, int dataVersion);

[[nodiscard]] std::optional<int> firstVersionWithId(std::string_view name);
[[nodiscard]] std::vector<std::string> namesWithIds();
}  // namespace seam
