#pragma once
#include <map>
#include <string>
#include <string_view>

namespace seam {
/// A block's name and properties, written "minecraft:oak_stairs[facing=east,half=top]".
struct BlockState {
  std::string name;
  std::map<std::string, std::string> properties;

  /// Drops spaces, lowers the case and adds "minecraft:" where there is no namespace.
  [[nodiscard]] static BlockState parse(std::string_view text);
  /// The one spelling of this state.
  [[nodiscard]] std::string text() const;
};
}  // namespace seam
