#pragma once
#include <span>
#include <string_view>

namespace seam {
struct BuiltInFile {
  std::string_view name;  // its path below configs/, such as "styles/gorge.json"
  std::string_view bytes;
};

/// The data files that are built into the programs.
[[nodiscard]] std::span<const BuiltInFile> builtInFiles();

/// The bytes of one of them. A wrong name is a bug, and throws std::logic_error.
[[nodiscard]] std::string_view builtInFile(std::string_view name);
}  // namespace seam
