// Everything that a job changes in one chunk, in no version's form. Names are today's.
#pragma once
#include <bit>
#include <bitset>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "libsurvey/block_view.h"

namespace seam {
/// The data of a new block entity. A new block that needs one and has none listed gets an empty one.
struct NewBlockEntity {
  BlockPos at;
  std::string lootTable;  // such as "minecraft:chests/jungle_temple"; empty for none
  std::int64_t lootSeed = 0;
  friend bool operator==(const NewBlockEntity&, const NewBlockEntity&) = default;
};

/// An animal that never despawns. A chunk whose version has no such animal gets none.
struct NewEntity {
  enum class Kind : std::uint8_t { TropicalFish, Axolotl, Frog, GlowSquid, Parrot };
  Kind kind = Kind::TropicalFish;
  BlockPos at;             // it stands in the middle of this block's floor
  std::uint64_t roll = 0;  // random bits, from which its natural variant, heading and UUID follow
  friend bool operator==(const NewEntity&, const NewEntity&) = default;
};

/// One biome, painted over some of a chunk's 4x4 columns of cells.
struct BiomePaint {
  std::string name;  // such as "minecraft:sparse_jungle"; empty if nothing is painted
  /// By [z][x]: the cell that holds this y is painted, and all above it. kNoHeight paints none.
  std::array<Height, 16> from = unpainted();

  [[nodiscard]] static constexpr std::size_t indexOf(Column c) {
    return static_cast<std::size_t>((c.z & 12) + (c.x & 15) / 4);
  }
  [[nodiscard]] bool covers(BlockPos p) const {
    const Height lowest = from[indexOf(p.column())];
    return lowest != kNoHeight && (p.y >> 2) >= (lowest >> 2);
  }
  [[nodiscard]] static constexpr std::array<Height, 16> unpainted() {
    std::array<Height, 16> none{};
    none.fill(kNoHeight);
    return none;
  }
};

/// A section in which at least one block differs. Where the two agree, the stored block must stay as it is.
struct ChangedSection {
  int bottom = 0;
  const SectionBlocks* before = nullptr;
  const SectionBlocks* after = nullptr;

  /// Calls visit(withinSection, BlockId) for each block that differs, in order.
  template <class Visit>
  void forEachChange(Visit&& visit) const {
    for (std::size_t first = 0; const std::uint64_t word : changes()) {
      for (std::uint64_t rest = word; rest != 0; rest &= rest - 1) {
        const std::size_t place = first + static_cast<std::size_t>(std::countr_zero(rest));
        visit(place, (*after)[place]);
      }
      first += 64;
    }
  }

 private:
  /// A bit for each block.
  [[nodiscard]] std::array<std::uint64_t, 64> changes() const;
};

/// A section is copied from the base on its first write. One thread may write, or any number read.
class EditedChunk {
 public:
  /// `base` must have the chunk loaded, and outlive this.
  EditedChunk(const BlockView& base, ChunkPos position);

  [[nodiscard]] ChunkPos position() const { return position_; }
  [[nodiscard]] HeightRange writable() const { return writable_; }

  /// `pos` must lie in this chunk's columns.
  [[nodiscard]] BlockId at(BlockPos pos) const {
    const SectionBlocks* blocks = written(pos.y);
    return blocks ? (*blocks)[withinSection(pos)] : base_.at(pos);
  }
  /// A write outside writable() is dropped.
  void set(BlockPos pos, BlockId block) {
    if (!writable_.contains(pos.y)) return;
    edit(pos.y)[withinSection(pos)] = block;
    if (block != BlockId::Air) raiseTop(pos);
  }
  /// The highest block other than air that was written in a column, or kNoHeight.
  [[nodiscard]] Height top(Column c) const { return tops_[withinSection({c.x, 0, c.z})]; }

  /// The section that holds `y`, or null before its first write.
  [[nodiscard]] const SectionBlocks* written(int y) const {
    const std::size_t number = numberOf(y);
    return number < sections_.size() ? sections_[number].after.get() : nullptr;
  }

  /// From the bottom up.
  [[nodiscard]] std::vector<ChangedSection> changedSections() const;
  /// Whether there is nothing to write. Columns to clear do not count, as they may hold no item.
  [[nodiscard]] bool unchanged() const;

  BiomePaint biome;
  std::vector<NewBlockEntity> blockEntities;
  std::vector<NewEntity> entities;
  std::bitset<256> clearItems;  // by [z][x]: the columns whose dropped items go

 private:
  struct Section {
    std::unique_ptr<SectionBlocks> after;
    const SectionBlocks* before = nullptr;
    std::unique_ptr<SectionBlocks> copied;  // what `before` points to, where the base has no dense sections
  };

  [[nodiscard]] std::size_t numberOf(int y) const {
    return static_cast<std::size_t>((y >> 4) - (writable_.min >> 4));
  }
  SectionBlocks& edit(int y) {
    Section& section = sections_[numberOf(y)];
    if (!section.after) copyFromBase(section, y & ~15);
    return *section.after;
  }
  void raiseTop(BlockPos pos) {
    Height& highest = tops_[withinSection({pos.x, 0, pos.z})];
    highest = std::max(highest, static_cast<Height>(pos.y));
  }
  void copyFromBase(Section& section, int bottom) const;

  const BlockView& base_;
  ChunkPos position_;
  HeightRange writable_;
  std::array<Height, 256> tops_{};
  std::vector<Section> sections_;  // from the lowest writable one up
};
}  // namespace seam
