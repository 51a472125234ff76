#pragma once
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "libsurvey/block_class.h"
#include "libsurvey/buffer.h"
#include "libsurvey/flags.h"
#include "libsurvey/turn.h"

namespace seam {
/// A block state in one BlockTable. Numbers depend on the order of first use: compare and save names.
enum class BlockId : std::uint16_t { Air = 0, None = 0xffff };

/// What structure placement asks of a block.
enum class BlockTrait : std::uint16_t {
  Air = 1,
  Water = 2,  // also the plants that stand in it
  Lava = 4,
  Structural = 8,    // any solid block but leaves
  Replaceable = 16,  // air, plants, leaves, snow layers, torches and the like
  Ordinary = 32,     // rock, soil, sand, gravel, ice and snow layers
  DimsLight = 64,
  Entity = 128,  // has a block entity
  Bedrock = 256,
  Oriented = 512,  // a turn may change it
};
using BlockTraits = Flags<BlockTrait>;

[[nodiscard]] constexpr bool isFluid(BlockTraits traits) {
  return traits.has(BlockTrait::Water) || traits.has(BlockTrait::Lava);
}

/// Interns block states, so that loops over blocks handle no strings. Safe on any number of threads.
class BlockTable {
 public:
  explicit BlockTable(BlockClassifier classifier = {});

  /// `state` is such as "stone" or "minecraft:oak_log[axis=x]". Throws InputError when the table is full.
  [[nodiscard]] BlockId intern(std::string_view state);
  [[nodiscard]] BlockId turned(BlockId id, Turn turn) {
    return turn == Turn{} || !traits(id).has(BlockTrait::Oriented) ? id : turnOriented(id, turn);
  }

  /// The ids so far are those below this. Not while another thread adds one.
  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  /// The name with its properties.
  [[nodiscard]] const std::string& state(BlockId id) const { return entry(id).state; }
  [[nodiscard]] std::string_view name(BlockId id) const { return state(plain(id)); }
  /// The same block without properties.
  [[nodiscard]] BlockId plain(BlockId id) const { return entry(id).plain; }
  [[nodiscard]] BlockClass classOf(BlockId id) const { return entry(id).blockClass; }
  [[nodiscard]] BlockTraits traits(BlockId id) const { return traits_[static_cast<std::size_t>(id)]; }

 private:
  struct Entry {
    std::string state;
    BlockId plain{};
    BlockClass blockClass;
    std::array<std::atomic<BlockId>, Turn::kCount> turns{};  // Air until first asked for
  };
  static constexpr std::size_t kPageSize = 256;
  using Page = std::array<Entry, kPageSize>;

  [[nodiscard]] Entry& entry(BlockId id) const {
    const auto number = static_cast<std::size_t>(id);
    return (*pages_[number / kPageSize])[number % kPageSize];
  }
  BlockId findOrAdd(const std::string& state);
  BlockId turnOriented(BlockId id, Turn turn);

  BlockClassifier classifier_;
  std::mutex adding_;
  std::unordered_map<std::string_view, BlockId> ids_;
  // Neither of these ever moves, so reading needs no lock.
  std::array<std::unique_ptr<Page>, 256> pages_;
  Buffer<BlockTraits> traits_;
};
}  // namespace seam
