// What a block is, judged by its name alone, so that blocks of mods and of later releases get a class too.
#pragma once
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace seam {
enum class BlockKind : std::uint8_t {
  Air,
  Water,
  Lava,
  Leaves,
  Log,
  Plant,  // anything else that grows: grass, flowers, vines, crops, coral, giant mushrooms
  Small,  // torches, rails, signs, carpets and the like
  Snow,   // a layer; a block of snow is Solid
  Ice,    // ground, unless it lies on water; packed and blue ice are Solid
  Solid,
};

struct BlockClass {
  BlockKind kind = BlockKind::Solid;
  bool built = false;        // players and structures place it; terrain and vegetation never hold it
  bool aquatic = false;      // a plant that always stands in water, without a `waterlogged` property
  bool blockEntity = false;  // it keeps data of its own, as chests, signs and spawners do
  friend bool operator==(BlockClass, BlockClass) = default;
};

/// `name` is such as "minecraft:oak_log" or "oak_log", without properties. An unknown one is natural ground.
[[nodiscard]] BlockClass classifyBlock(std::string_view name);

/// classifyBlock, corrected by the config's `blockClasses`.
class BlockClassifier {
 public:
  BlockClassifier() = default;
  /// A key is a block's name, or the start of one and "*". Throws InputError for an unknown class.
  explicit BlockClassifier(const std::map<std::string, std::string>& overrides);

  [[nodiscard]] BlockClass operator()(std::string_view name) const;

 private:
  std::map<std::string, BlockClass, std::less<>> overrides_;
};

/// A name as it was stored or typed, in lower case and with a namespace. Any byte that is not a printable
/// ASCII character becomes "?", so that it is safe to print and to save.
[[nodiscard]] std::string plainName(std::string_view name);

/// The name after its namespace.
[[nodiscard]] constexpr std::string_view withoutNamespace(std::string_view name) {
  return name.substr(name.find(':') + 1);
}
}  // namespace seam
