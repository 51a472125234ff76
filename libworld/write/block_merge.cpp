// The half of BlockMerge that decides; block_merge_write.cpp carries it out.
#include "libworld/write/block_merge.h"

#include <bitset>
#include <utility>

#include "libworld/anvil/contents.h"
#include "libworld/write/containers.h"

namespace seam {
namespace {
bool isRock(BlockId id, const BlockTable& blocks) {
  const BlockClass block = blocks.classOf(id);
  return block.kind == BlockKind::Solid && !block.built;
}
}  // namespace

Nbt BlockMerge::Stage::blockEntityAt(BlockPos at) const {
  const auto found = blockEntities.find(at);
  return found == blockEntities.end() ? Nbt() : found->second;
}

BlockPos BlockMerge::positionOf(std::size_t cell) const {
  const auto number = static_cast<int>(cell);
  return {origin_.x + number % 16, heights_.min + number / 256, origin_.z + number / 16 % 16};
}

std::size_t BlockMerge::cellOf(BlockPos at) const {
  return static_cast<std::size_t>(at.y - heights_.min) * kChunkArea + withinChunk(at.column());
}

void BlockMerge::load(const Chunk& chunk, const Stage* earlier, Stage& stage) {
  stage.chunk = &chunk;
  stage.heights = chunk.writable();
  stage.sections.resize(fates_.size() / 4096);
  stage.own.resize(stage.sections.size());
  for (std::size_t i = 0; i < stage.sections.size(); ++i) {
    const int bottom = heights_.min + 16 * static_cast<int>(i);
    const Section* section = chunk.sectionAt(bottom);
    const bool alike = earlier && chunk.storesAlike(*earlier->chunk, bottom) &&
                       (!section || BlockDecoder::codesTellAll(chunk, *section));
    if (!alike) decoder_.unpack(chunk, bottom, stage.own[i]);
    stage.sections[i] = alike ? earlier->sections[i] : &stage.own[i];
  }
  stage.blockEntities.clear();
  chunk.blockEntities().forEachItem([&](const Nbt& tags) {
    const BlockPos at = positionOfBlockData(tags);
    if (heights_.contains(at.y) && ChunkPos::of(at.column()).origin() == origin_)
      stage.blockEntities[at] = tags;
  });
}

void BlockMerge::compare(ChunkPos at, const Chunk& before, const Chunk& after, const Chunk& now,
                         bool replaced) {
  origin_ = at.origin();
  heights_ = now.writable();
  if (!replaced)
    heights_ = {std::max(heights_.min, after.writable().min), std::min(heights_.max, after.writable().max)};
  fates_.assign(static_cast<std::size_t>(std::max(0, heights_.max - heights_.min + 1)) * kChunkArea,
                Fate::Stays);
  grownLogs_.clear();
  conflicts_.clear();
  load(before, nullptr, before_);
  load(after, &before_, after_);
  load(now, &after_, now_);
  otherLand_ = holdsOtherRock();
  if (otherLand_) return;
  judgeBlocks(replaced);
  judgeContainers(replaced);
}

/// In other land, ores and veins have both come and gone, and in most layers. Players and mods that add ores
/// do one or the other, and a floor is only a few layers.
bool BlockMerge::veinsHaveMoved(std::size_t section) {
  constexpr int kLeastBlocks = 32;
  constexpr std::size_t kLeastLayers = 8;
  if (now_.sections[section] == after_.sections[section] ||
      *now_.sections[section] == *after_.sections[section])
    return false;
  const BlockTable& blocks = decoder_.blocks();
  const auto isStone = [&](BlockId id) {
    return blocks.name(id) == "minecraft:stone" || blocks.name(id) == "minecraft:deepslate";
  };
  std::array<int, 2> counts{};  // of those that came, and those that went
  std::array<std::bitset<16>, 2> layers;
  for (std::size_t cell = section * 4096; cell < section * 4096 + 4096; ++cell) {
    if (now_[cell] == after_[cell] || !isRock(now_[cell], blocks) || !isRock(after_[cell], blocks)) continue;
    const bool went = isStone(now_[cell]);
    if (went == isStone(after_[cell]) || changeAt(cell) != BlockChange::Player) continue;
    ++counts[went];
    layers[went].set(cell / kChunkArea % 16);
  }
  return std::ranges::min(counts) >= kLeastBlocks && (layers[0] & layers[1]).count() >= kLeastLayers;
}

bool BlockMerge::holdsOtherRock() {
  int changed = 0;
  for (std::size_t section = 0; section < now_.sections.size(); ++section) changed += veinsHaveMoved(section);
  const auto isRocky = [&](const SectionBlocks* section) {
    return std::ranges::count_if(*section, [&](BlockId id) { return isRock(id, decoder_.blocks()); }) > 2048;
  };
  return changed >= 2 && 2 * changed >= std::min(std::ranges::count_if(after_.sections, isRocky),
                                                 std::ranges::count_if(now_.sections, isRocky));
}

bool BlockMerge::grewFromBelow(std::size_t cell) const {
  const BlockTable& blocks = decoder_.blocks();
  // The first letters pair kelp with kelp_plant, and bamboo with its sapling.
  const std::string_view plant = blocks.name(now_[cell]).substr(0, std::string_view("minecraft:kelp").size());
  while (cell >= kChunkArea && blocks.name(now_[cell -= kChunkArea]).starts_with(plant)) {
    if (blocks.name(after_[cell]).starts_with(plant)) return true;
  }
  return false;
}

bool BlockMerge::fellFromAbove(std::size_t cell) const {
  for (std::size_t above = cell + kChunkArea; above < fates_.size(); above += kChunkArea) {
    if (after_[above] == now_[cell] && now_[above] != now_[cell]) return true;
  }
  return false;
}

bool BlockMerge::hadWaterAt(std::size_t cell) const {
  for (std::size_t i = 0; i < kChunkArea; ++i) {
    if (decoder_.blocks().traits(after_[cell / kChunkArea * kChunkArea + i]).has(BlockTrait::Water))
      return true;
  }
  return false;
}

/// Judges all the new logs of one wood that touch this one.
bool BlockMerge::hasNewLeaves(std::size_t trunk) {
  if (const auto known = grownLogs_.find(trunk); known != grownLogs_.end()) return known->second;
  const BlockTable& blocks = decoder_.blocks();
  std::vector<std::size_t> logs{trunk};
  grownLogs_[trunk] = false;
  bool leafy = false;
  for (std::size_t next = 0; next < logs.size(); ++next) {
    const BlockPos log = positionOf(logs[next]);
    forEachBlock({log - BlockPos{1, 1, 1}, log + BlockPos{1, 1, 1}}, [&](BlockPos at) {
      if (!heights_.contains(at.y) || ChunkPos::of(at.column()).origin() != origin_) return;
      const std::size_t cell = cellOf(at);
      if (blocks.plain(now_[cell]) == blocks.plain(after_[cell])) return;
      leafy |= blocks.state(now_[cell]).contains("persistent=false");
      if (blocks.plain(now_[cell]) == blocks.plain(now_[trunk]) && grownLogs_.emplace(cell, false).second)
        logs.push_back(cell);
    });
  }
  for (const std::size_t log : logs) grownLogs_[log] = leafy;
  return leafy;
}

/// Never one of those that need their surroundings.
BlockChange BlockMerge::changeAt(std::size_t cell) {
  using enum BlockChange;
  if (after_[cell] == now_[cell]) return None;
  // Heights that an upgrade added were filled by the game.
  if (!after_.heights.contains(positionOf(cell).y))
    return decoder_.blocks().classOf(now_[cell]).built ? Player : None;
  const bool upgraded = after_.chunk->dataVersion() != now_.chunk->dataVersion();
  const auto [known, isNew] = changes_.try_emplace({after_[cell], now_[cell], upgraded});
  if (isNew) known->second = judgeChange(after_[cell], now_[cell], upgraded, decoder_.blocks());
  switch (known->second) {
    case Stalk:
      return grewFromBelow(cell) ? Natural : Player;
    case Trunk:
      return hasNewLeaves(cell) ? Natural : Player;
    case Pool:
      return hadWaterAt(cell) ? Natural : Player;
    case Fallen:
      return fellFromAbove(cell) ? Natural : Player;
    default:
      return known->second;
  }
}

void BlockMerge::leaveToPlayers(std::size_t cell, Conflict::Kind kind) {
  if (std::exchange(fates_[cell], Fate::Players) == Fate::Players) return;
  conflicts_.push_back({kind, positionOf(cell), std::string(decoder_.blocks().name(now_[cell]))});
}

/// The depths that 1.18 adds, and the old floor that it takes away, stay as the game made them.
bool BlockMerge::isFilledInSince(std::size_t cell) const {
  return heights_.min < before_.heights.min &&
         (positionOf(cell).y < before_.heights.min ||
          decoder_.blocks().traits(before_[cell]).has(BlockTrait::Bedrock));
}

/// Above a column's lowest change, all that grew or flowed since goes too: it stood on what the job made.
void BlockMerge::judgeBlocks(bool replaced) {
  constexpr std::size_t kHangingReach = 8 * kChunkArea;  // vines and water also come down from there
  const BlockTable& blocks = decoder_.blocks();
  ChunkLayer<std::size_t> lowest;
  lowest.fill(replaced ? 0 : SIZE_MAX);
  for (std::size_t section = fates_.size() / 4096; section-- > 0;) {
    if (before_.sections[section] == after_.sections[section]) continue;
    for (std::size_t cell = section * 4096; cell < section * 4096 + 4096; ++cell) {
      if (before_[cell] != after_[cell])
        lowest[cell % kChunkArea] = std::min(lowest[cell % kChunkArea], cell);
    }
  }
  const std::size_t first = std::max(std::ranges::min(lowest), kHangingReach) - kHangingReach;
  for (std::size_t cell = first; cell < fates_.size(); ++cell) {
    if (now_.sections[cell / 4096] == before_.sections[cell / 4096]) {
      cell |= 4095;
      continue;
    }
    if (now_[cell] == before_[cell] || cell + kHangingReach < lowest[cell % kChunkArea]) continue;
    const bool touched = replaced || before_[cell] != after_[cell];
    const BlockChange change = changeAt(cell);
    if (change != BlockChange::Player) {
      if ((touched || change == BlockChange::Natural) && !isFilledInSince(cell))
        fates_[cell] = Fate::Restored;
    } else if (touched ||
               (cell >= lowest[cell % kChunkArea] && !blocks.traits(now_[cell]).has(BlockTrait::Air))) {
      leaveToPlayers(cell, Conflict::Kind::Block);
    }
  }
}

void BlockMerge::judgeContainers(bool replaced) {
  const auto touched = [&](BlockPos at) {
    return replaced || before_.blockEntityAt(at).bytes() != after_.blockEntityAt(at).bytes();
  };
  // The job may have changed a block entity and not its block.
  for (const Stage* stage : {&before_, &after_}) {
    for (const auto& [at, tags] : stage->blockEntities) {
      const std::size_t cell = cellOf(at);
      if (fates_[cell] == Fate::Stays && touched(at) && changeAt(cell) != BlockChange::Player)
        fates_[cell] = Fate::Restored;
    }
  }
  for (const auto& [at, tags] : now_.blockEntities) {
    const std::size_t cell = cellOf(at);
    if ((fates_[cell] == Fate::Restored || replaced) && holdsAnything(tags) &&
        !holdTheSame(after_.blockEntityAt(at), after_.chunk->dataVersion(), tags,
                     now_.chunk->dataVersion()) &&
        (after_.heights.contains(at.y) || !tags["LootTable"])) {
      leaveToPlayers(cell, Conflict::Kind::Container);
    }
  }
}

bool BlockMerge::playersHaveBlockEntities() const {
  return std::ranges::any_of(now_.blockEntities,
                             [&](const auto& entry) { return fates_[cellOf(entry.first)] == Fate::Players; });
}
}  // namespace seam
