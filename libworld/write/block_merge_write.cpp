// The half of BlockMerge that writes what compare() has decided.
#include "libsurvey/error.h"
#include "libworld/anvil/contents.h"
#include "libworld/era/exists.h"
#include "libworld/write/block_merge.h"
#include "libworld/write/containers.h"

namespace seam {
void BlockMerge::copyBlocks(const Stage& source, Fate fate, ChunkDraft& draft) {
  const Chunk& chunk = *source.chunk;
  const bool sameVersion = chunk.dataVersion() == draft.chunk().dataVersion();
  for (std::size_t first = 0; first < fates_.size(); first += 4096) {
    const int bottom = positionOf(first).y;
    if (std::ranges::count(std::span(fates_).subspan(first, 4096), fate) == 0 ||
        !draft.chunk().writable().contains(bottom))
      continue;
    const Section* stored = sameVersion ? chunk.sectionAt(bottom) : nullptr;
    if (stored && stored->isNumeric() != (chunk.dataVersion() < kFirstWithPalettes)) stored = nullptr;
    SectionDraft& section = draft.section(bottom);
    std::map<BlockId, std::uint16_t> codes;
    for (std::size_t i = 0; i < 4096; ++i) {
      if (fates_[first + i] != fate) continue;
      const auto storedCode = [&] {
        return stored->codeAt(static_cast<int>(i / kChunkArea), i % kChunkArea);
      };
      if (stored && stored->isNumeric()) {
        section.set(i, storedCode());
        continue;
      }
      const BlockId block = source[first + i];
      try {
        if (!codes.contains(block)) {
          codes[block] = section.codeFor(
              stored ? storedBlockOf(chunk.palette(*stored)[storedCode()], chunk.dataVersion(), decoder_)
                     : encoder_.encode(block, draft.era()));
        }
        section.set(i, codes[block]);
      } catch (const InputError&) {  // a mod's number, which means nothing after the upgrade to 1.13
        fates_[first + i] = Fate::Stays;
        conflicts_.push_back(
            {Conflict::Kind::Outdated, positionOf(first + i), std::string(decoder_.blocks().name(block))});
      }
    }
  }
}

void BlockMerge::copyBlockEntities(const Stage& source, const Stage& target, Fate fate, ChunkDraft& draft) {
  Compounds all = compoundsOf(draft.chunk().blockEntities());
  bool changed = 0 < std::erase_if(all, [&](const std::string& bytes) {
                   const BlockPos at = positionOfBlockData(Nbt::compound(bytes));
                   return target.blockEntities.contains(at) && fates_[cellOf(at)] == fate;
                 });
  for (const auto& [at, tags] : source.blockEntities) {
    if (fates_[cellOf(at)] != fate) continue;
    const std::string_view block = decoder_.blocks().name(source[cellOf(at)]);
    CarriedOver carried = carryOver(tags, block, source.chunk->dataVersion(), draft.chunk().dataVersion());
    if (!carried.whole) conflicts_.push_back({Conflict::Kind::Outdated, at, std::string(block)});
    if (!carried.bytes.empty()) all.push_back(std::move(carried.bytes));
    changed = true;
  }
  if (changed) draft.blockEntities = std::move(all);
}

void BlockMerge::restoreBiomes(ChunkDraft& now) const {
  const bool byColumn = now.biomes().byColumn();
  const HeightRange heights = byColumn ? HeightRange{0, 0} : now.chunk().writable();
  const auto biomeOf = [](const Stage& stage, std::size_t column, int y) {
    const HeightRange own = stage.heights;
    return stage.chunk->biomeAt(column, std::clamp(y, own.min, std::max(own.min, own.max)));
  };
  for (int y = heights.min; y <= heights.max; y += 4) {
    for (std::size_t index = 0; index < (byColumn ? kChunkArea : 16); ++index) {
      const std::size_t column = byColumn ? index : index / 4 * 64 + index % 4 * 4 + 34;  // a cell's middle
      const BiomeRef earlier = biomeOf(before_, column, y);
      const BiomeRef painted = biomeOf(after_, column, y);
      if (earlier == painted) continue;
      // A datapack's biome turns to plains when the pack is taken away.
      const BiomeRef present = biomeOf(now_, column, y);
      if (present != painted && present.text() != painted.text() && present.name != "minecraft:plains")
        continue;
      if (earlier.name.empty() == (now.era() < kFirstWithNamedBiomes)) {
        now.biomes().set(column, y, {std::string(earlier.name), earlier.number});
      } else if (const std::string name = earlier.text();
                 name.starts_with("minecraft:") && biomeExists(name, kNewestKnownVersion)) {
        now.biomes().set(column, y, storedBiome(name, now.era()));
      }
    }
  }
}

void BlockMerge::takeBack(ChunkDraft& now) {
  copyBlocks(before_, Fate::Restored, now);
  copyBlockEntities(before_, now_, Fate::Restored, now);
  restoreBiomes(now);
}

void BlockMerge::keepPlayers(ChunkDraft& before) {
  copyBlocks(now_, Fate::Players, before);
  copyBlockEntities(now_, before_, Fate::Players, before);
}
}  // namespace seam
