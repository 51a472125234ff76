// A survey's JSON holds millions of numbers, and a general parser spends far too long on them. So the grids
// are read here, and only the small remainder goes to that parser.
#pragma once
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "libsurvey/buffer.h"

namespace seam {
struct JsonGrid {
  static constexpr std::int32_t kNull = INT32_MIN;
  int width = 0;
  int depth = 0;
  Buffer<std::int32_t> values;  // [z][x]
};

struct SplitJson {
  std::map<std::string, JsonGrid, std::less<>> grids;  // by key, in lower case
  std::string rest;  // the text with null for each grid, and every line where it was
};

/// Takes out each top-level key that `isGrid`. Throws InputError unless its value is null or rows of equal
/// length, of whole numbers and nulls.
[[nodiscard]] SplitJson splitGrids(std::string_view text,
                                   const std::function<bool(std::string_view)>& isGrid);
}  // namespace seam
