// The blocks and the plan of one batch, laid out so that a pass can afford to look at single blocks.
#pragma once
#include <limits>

#include "libplanner/dress/dressing.h"
#include "libplanner/dress/habits.h"
#include "libplanner/dress/kit.h"
#include "libplanner/dress/surface.h"
#include "libplanner/noise/dice.h"

namespace seam::dress {
/// The lowest and highest y of something; empty by default.
struct Stretch {
  Height low = std::numeric_limits<Height>::max();
  Height high = std::numeric_limits<Height>::min();

  [[nodiscard]] bool empty() const { return high < low; }
  void join(Stretch other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
};

struct PlannedColumn {
  Height groundBefore = kNoHeight;
  Height waterBefore = kNoHeight;
  Height ground = kNoHeight;
  Height water = kNoHeight;
  Zone zone = Zone::None;
  Keep keep = Keep::NotGenerated;
  Traits traits;
  bool snowy = false;
  Mantle mantle = Mantle::Own;
  Stretch touched;  // by the dressing so far
  Stretch spared;   // holds little things that the plan does not list as cleared

  [[nodiscard]] bool free() const { return keep == Keep::Free; }
  [[nodiscard]] bool wet() const { return water != kNoHeight; }
  [[nodiscard]] bool reshaped() const { return ground != groundBefore || water != waterBefore; }
  /// Water of the seam's own: a terrace pool or the lagoon.
  [[nodiscard]] bool isPool() const { return wet() && (zone == Zone::Lagoon || zone == Zone::Terrace); }
  [[nodiscard]] int surface() const { return std::max(ground, water); }
};

/// One loaded chunk.
struct Plot {
  struct Section {
    const BlockId* before = nullptr;  // both null until first read
    const BlockId* now = nullptr;
  };

  ChunkPos at;
  EditedChunk* edits = nullptr;
  const Kit* kit = nullptr;
  int dataVersion = 0;
  bool planned = false;       // the plan has work here
  bool touched = false;       // a block has changed
  bool treesChanged = false;  // a log or leaves went, or are to go
  int lowestGround = kHighestY;
  std::array<PlannedColumn, 256> columns;
  std::vector<Section> sections;
  std::vector<std::unique_ptr<SectionBlocks>> copies;  // of a view that has no dense sections

  [[nodiscard]] PlannedColumn& operator[](Column c) { return columns[withinSection({c.x, 0, c.z})]; }
};

/// Reading fills caches, so threads must keep to chunks of their own, as forEachTile's do.
class Worksite {
 public:
  /// How far outside its tile a pass may read and write.
  static constexpr int kReach = 32;

  Worksite(const Dressing& dressing, const DressBatch& batch, EditSet& edits, const Workers& pool);

  const Dressing& job;
  const Config& config;
  const Workers& workers;
  BlockTable& blocks;
  const BlockView& view;  // before any change
  const BlockId water;

  [[nodiscard]] Dice dice(std::string_view purpose) const { return {config.seed, purpose}; }

  /// Calls pass(TilePos) for each tile with a loaded chunk. Tiles that run at once lie a tile apart, and the
  /// order of neighbours is fixed, so threads cannot change the result.
  void forEachTile(const std::function<void(TilePos)>& pass) const;

  /// Calls visit(Plot&) for each loaded chunk that touches the box.
  template <class Visit>
  void forEachPlot(const Box& box, Visit&& visit) {
    forEachSquare<ChunkPos>(box, [&](ChunkPos at) {
      if (Plot* plot = plotOf(at.origin())) visit(*plot);
    });
  }
  /// Calls visit(Plot&, Column, const PlannedColumn&) for each column of the tile that lies in the seam.
  template <class Visit>
  void forEachSeamColumn(TilePos tile, Visit&& visit) {
    forEachPlot(tile.box(), [&](Plot& plot) {
      if (!plot.planned) return;
      forEachColumn(plot.at.box(), [&](Column c) {
        if (plot[c].zone != Zone::None && plot[c].free()) visit(plot, c, std::as_const(plot[c]));
      });
    });
  }

  /// Null where no chunk is loaded.
  [[nodiscard]] Plot* plotOf(Column c) const {
    const auto x = static_cast<std::size_t>((c.x >> 4) - extent_.x0);
    const auto z = static_cast<std::size_t>((c.z >> 4) - extent_.z0);
    return x < width_ && z < depth_ ? plots_[z * width_ + x].get() : nullptr;
  }
  [[nodiscard]] const PlannedColumn& column(Column c) const {
    Plot* plot = plotOf(c);
    return plot ? (*plot)[c] : unloaded_;
  }

  /// The section that holds `y`; all air outside the world's heights.
  [[nodiscard, gnu::always_inline]] const Plot::Section& section(Plot& plot, int y) const {
    const auto number = static_cast<std::size_t>((y >> 4) - lowestSection_);
    if (number >= plot.sections.size()) return sky_;
    const Plot::Section& found = plot.sections[number];
    if (!found.now) [[unlikely]]
      load(plot, y);
    return found;
  }
  [[nodiscard, gnu::always_inline]] BlockId at(Plot& plot, BlockPos p) const {
    return section(plot, p.y).now[withinSection(p)];
  }
  /// These two give BlockId::None where no chunk is loaded.
  [[nodiscard, gnu::always_inline]] BlockId at(BlockPos p) const {
    Plot* plot = plotOf(p.column());
    return plot ? at(*plot, p) : BlockId::None;
  }
  [[nodiscard]] BlockId before(BlockPos p) const {
    Plot* plot = plotOf(p.column());
    return plot ? section(*plot, p.y).before[withinSection(p)] : BlockId::None;
  }
  [[nodiscard]] bool changed(BlockPos p) const { return at(p) != before(p); }

  /// The last y, up to `highest` and within its section, to which the block repeats itself.
  [[nodiscard]] int endOfRun(Plot& plot, BlockPos p, int highest) const {
    constexpr std::size_t kLayer = 256;
    const BlockId* block = &section(plot, p.y).now[withinSection(p)];
    int y = p.y;
    for (const int last = std::min(highest, y | 15); y < last && block[kLayer] == *block; block += kLayer)
      ++y;
    return y;
  }

  [[nodiscard]] Habits habits(BlockId id) const { return habits_[id]; }
  [[nodiscard, gnu::always_inline]] Habits habits(BlockPos p) const { return habits_[at(p)]; }
  [[nodiscard]] bool isAir(BlockPos p) const { return habits(p).has(Habit::Air); }
  /// Bedrock, or a block that holds items.
  [[nodiscard]] bool isFixed(BlockPos p) const;

  /// Whether the block is now there. It is not in a kept column, in place of a fixed or spared block, or if
  /// it is None.
  bool set(BlockPos p, BlockId block) {
    Plot* plot = plotOf(p.column());
    return plot && (*plot)[p.column()].free() && overwrite(*plot, p, block);
  }
  /// The same without regard to kept columns.
  bool overwrite(Plot& plot, BlockPos p, BlockId block) {
    const BlockId old = at(plot, p);
    if (old == block) return true;
    const Habits gone = habits(old);
    if (block == BlockId::None || !plot.edits->writable().contains(p.y)) return false;
    if (gone.has(Habit::Guarded) && isFixed(p)) return false;
    if (gone.hasAny(Habit::Built, Habit::Guarded) && isSpared(plot, p)) return false;
    plot.edits->set(p, block);
    plot.sections[static_cast<std::size_t>((p.y >> 4) - lowestSection_)].now =
        plot.edits->written(p.y)->data();
    plot[p.column()].touched.join({static_cast<Height>(p.y), static_cast<Height>(p.y)});
    plot.touched = true;
    plot.treesChanged |= gone.hasAny(Habit::Log, Habit::Leaves);
    return true;
  }
  /// What is left when a block goes: the water that it stood in, or air.
  [[nodiscard]] BlockId remainsOf(Habits block) const {
    return block.has(Habit::Still) ? water : BlockId::Air;
  }

  /// Places a role's block, and a tall plant's top half, which needs air.
  bool plant(Plot& plot, BlockPos p, Role role);

 private:
  void spareLittleThings();
  [[nodiscard]] bool isSpared(Plot& plot, BlockPos p) const;
  [[gnu::noinline]] void load(Plot& plot, int y) const;
  void readPlan(Plot& plot, const SnowCover& snow) const;

  HabitTable habits_;
  std::map<int, Kit> kits_;  // by DataVersion
  Box extent_;               // in chunks
  std::size_t width_ = 0;
  std::size_t depth_ = 0;
  int lowestSection_;
  std::vector<std::unique_ptr<Plot>> plots_;
  std::array<std::vector<TilePos>, 4> rounds_;
  PlannedColumn unloaded_;
  SectionBlocks air_{};
  Plot::Section sky_{air_.data(), air_.data()};
};

[[nodiscard]] constexpr BlockPos at(Column c, int y) { return {c.x, y, c.z}; }

/// Whether the plan does anything to the column.
[[nodiscard]] inline bool hasWork(Zone zone, Traits traits, Mantle mantle, bool reshaped) {
  traits.clear(Trait::Worn);
  return reshaped || mantle != Mantle::Own || traits.bits != 0 || (zone != Zone::None && zone != Zone::Outer);
}
}  // namespace seam::dress
