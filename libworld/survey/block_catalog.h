// Turns a chunk's palettes into small facts, so that the loops over its blocks handle no strings.
#pragma once
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "libsurvey/block_class.h"
#include "libworld/anvil/chunk.h"
#include "libworld/survey/recipes.h"
#include "libworld/world.h"

namespace seam {
/// Numbers names in the order of first use, which depends on the threads' timing. "" is 0.
class NameTable {
 public:
  NameTable() { (void)number(""); }
  /// 0 once the table is full.
  [[nodiscard]] std::uint16_t number(const std::string& name);
  [[nodiscard]] const std::string& name(std::uint16_t number) const;
  [[nodiscard]] std::size_t size() const { return names_.size(); }

 private:
  mutable std::mutex mutex_;
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, std::uint16_t> numbers_;
};

/// What the threads of one survey share.
struct Catalog {
  const World& world;
  const BlockClassifier& classify;
  NameTable blocks;
  NameTable biomes;
  std::optional<std::set<ChunkPos>> neededAgain;  // the chunks that the job will come back to, once known
};

/// A block's kind and three flags in one byte. 0 is not a valid one.
namespace form {
inline constexpr std::uint8_t kKindBits = 15;
inline constexpr std::uint8_t kWet = 16;      // water, or something that stands in it
inline constexpr std::uint8_t kOpen = 32;     // no obstacle: what lies on either side of a wall
inline constexpr std::uint8_t kWalling = 64;  // a wall could be made of it
inline constexpr std::uint8_t kAir = kOpen | static_cast<std::uint8_t>(BlockKind::Air);
[[nodiscard]] constexpr BlockKind kindOf(std::uint8_t form) {
  return static_cast<BlockKind>(form & kKindBits);
}
}  // namespace form

/// Blocks that are built or not by where they stand: the parts of the lights that a fold scatters, and leaves
/// that never decay.
enum class Fitting : std::uint8_t { None, Lamp, Glass, Pane, Post, Flame, Hedge };

struct BlockFacts {
  std::uint8_t form = 0;
  bool built : 1 = false;
  bool wild : 1 = false;      // its block entity is the generator's doing, as a bee nest's is
  bool spires : 1 = false;    // some biomes raise thin spires of it
  bool valuable : 1 = false;  // as in a BuildCell
  bool golden : 1 = false;
  Fitting fitting : 3 = Fitting::None;
  std::uint16_t name = 0;
  Ingredients ingredients;
};

/// One thread's look-ups in a Catalog.
class CatalogCache {
 public:
  explicit CatalogCache(Catalog& catalog) : catalog_(catalog) {}

  /// Looks up every palette of a chunk.
  void open(const Chunk& chunk);
  /// Facts by code, for a section of the chunk last opened.
  [[nodiscard]] const BlockFacts* factsOf(const Section& section) const {
    return tables_[static_cast<std::size_t>(&section - firstSection_)];
  }
  [[nodiscard]] std::uint16_t biomeNumber(const BiomeRef& biome);
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }

 private:
  struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const noexcept;
  };
  template <class T>
  using ByName = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;
  using NamedFacts = ByName<BlockFacts>::value_type;

  [[nodiscard]] BlockFacts describe(const std::string& name);
  [[nodiscard]] BlockFacts lookUp(const PaletteEntry& entry);

  Catalog& catalog_;
  ByName<BlockFacts> named_;
  std::array<const NamedFacts*, 2048> recent_{};  // by hash; several times quicker than the map
  std::vector<BlockFacts> numeric_;
  ByName<std::uint16_t> namedBiomes_;
  std::unordered_map<int, std::uint16_t> numericBiomes_;

  const Section* firstSection_ = nullptr;
  std::vector<BlockFacts> opened_;
  std::vector<const BlockFacts*> tables_;
};
}  // namespace seam
