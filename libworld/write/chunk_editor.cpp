#include "libworld/write/chunk_editor.h"

#include <fmt/core.h>

#include <set>

#include "libsurvey/error.h"
#include "libworld/anvil/contents.h"
#include "libworld/era/vanilla_blocks.h"
#include "libworld/era/words.h"
#include "libworld/write/animals.h"
#include "libworld/write/block_entities.h"
#include "libworld/write/resettle.h"
#include "libworld/write/side_records.h"

namespace seam {
namespace {
void paintBiome(const BiomePaint& paint, ChunkDraft& draft, AppliedEdits& counts) {
  if (paint.name.empty()) return;
  const StoredBiome biome = storedBiome(paint.name, draft.era());
  if (biome.name != plainName(paint.name)) counts.standIns.emplace(paint.name, biome.name);
  const HeightRange heights = draft.chunk().writable();
  const bool byColumn = draft.biomes().byColumn();
  for (std::size_t cell = 0; cell < paint.from.size(); ++cell) {
    if (paint.from[cell] == kNoHeight) continue;
    const std::size_t corner = cell / 4 * 64 + cell % 4 * 4;
    if (byColumn) {
      bool changed = false;
      for (std::size_t i = 0; i < 16; ++i)
        changed |= draft.biomes().set(corner + i / 4 * 16 + i % 4, 0, biome);
      counts.biomeCells += changed ? 1 : 0;
      continue;
    }
    // From 1.15 to 1.17 the overworld stores cells at every height, but reads only the lowest.
    const int lowest = biome.number >= 0 ? heights.min : std::max<int>(heights.min, paint.from[cell] & ~3);
    counts.biomeCells += draft.biomes().fill(corner, {lowest, heights.max}, biome);
  }
}

/// Returns whether there were any.
bool clearItems(const EditedChunk& edits, Compounds& entities, AppliedEdits& counts) {
  const std::size_t cleared = std::erase_if(entities, [&](const std::string& bytes) {
    const Nbt entity = Nbt::compound(bytes);
    if (!isDroppedItem(entity)) return false;
    const Column column = positionOfEntity(entity).column();
    return ChunkPos::of(column) == edits.position() && edits.clearItems[withinChunk(column)];
  });
  counts.itemsCleared += cleared;
  return cleared > 0;
}
}  // namespace

ChunkEditor::ChunkEditor(const World& world, const EditSet& edits, const VouchForBlock& vouch)
    : world_(world),
      edits_(edits),
      vouch_(vouch),
      decoder_(world, edits.blocks()),
      encoder_(world, edits.blocks()),
      reader_(*world.chunks, world.cache.get()),
      places_(kBlockCodes, -1) {}

std::string_view ChunkEditor::readSide(RecordKind kind, ChunkPos at) {
  reading_ = kind;
  if (!world_.records(kind).read(at, sideRecord_)) return {};
  return decompress_(sideRecord_.compression, sideRecord_.packed);
}

ChunkDraft ChunkEditor::open(ChunkPos at) {
  reading_ = RecordKind::Region;
  const Chunk* chunk = reader_.read(at);
  if (!chunk || !chunk->finished())
    throw InputError({}, "the game has not finished generating it", "visit it in the game first");
  return {*chunk, decoder_, encoder_};
}

const StoredBlock& ChunkEditor::storedBlock(BlockId block, int era, AppliedEdits& counts) {
  const BlockTable& blocks = edits_.blocks();
  const std::string_view name = blocks.name(block);
  stored_.resize(std::max(stored_.size(), static_cast<std::size_t>(block) + 1));
  auto& [lastEra, stored] = stored_[static_cast<std::size_t>(block)];
  if (!stored || lastEra != era) {
    if (isVanilla(name) && !firstVersionOfBlock(name) && !vouch_(block, era)) {
      throw InputError({}, fmt::format("its version of the game has no block {}", name),
                       "check the name's spelling; a mod's block needs its namespace");
    }
    stored = &encoder_.encode(block, era);
    lastEra = era;
  }
  if (blocks.plain(stored->id) != blocks.plain(block)) counts.standIns.emplace(name, blocks.name(stored->id));
  return *stored;
}

void ChunkEditor::setBlocks(const EditedChunk& edits, ChunkDraft& draft, AppliedEdits& counts) {
  const Column origin = edits.position().origin();
  struct Met {
    BlockId wanted;
    BlockId readAs;
    std::uint16_t code;  // in the section at hand
    bool hasEntity;
  };
  std::vector<Met> met;
  newHolders_.clear();
  for (const ChangedSection& changed : edits.changedSections()) {
    if (!draft.chunk().writable().contains(changed.bottom))
      throw InputError({}, fmt::format("it has no room at y {}", changed.bottom),
                       "keep within the world's heights");
    SectionDraft& section = draft.section(changed.bottom);
    met.clear();
    changed.forEachChange([&](std::size_t i, BlockId block) {
      auto index = static_cast<std::size_t>(places_[static_cast<std::size_t>(block)]);
      if (index >= met.size() || met[index].wanted != block) {
        const StoredBlock& stored = storedBlock(block, draft.era(), counts);
        index = met.size();
        places_[static_cast<std::size_t>(block)] = static_cast<int>(index);
        met.push_back({block, stored.id, section.codeFor(stored),
                       edits_.blocks().traits(stored.id).has(BlockTrait::Entity)});
      }
      // In this version it may be the block that is there, which then keeps the bits that no state shows.
      if (met[index].readAs == (*changed.before)[i] || !section.set(i, met[index].code)) return;
      ++counts.blocks;
      if (!met[index].hasEntity) return;
      const auto cell = static_cast<int>(i);
      newHolders_.push_back(
          {{origin.x + cell % 16, changed.bottom + cell / 256, origin.z + cell / 16 % 16}, block});
    });
  }
}

void ChunkEditor::setBlockEntities(const EditedChunk& edits, ChunkDraft& draft, AppliedEdits& counts) {
  const BlockTable& blocks = edits_.blocks();
  const auto idFor = [&](BlockId block) {
    return blockEntityId(blocks.name(encoder_.encode(block, draft.era()).id), draft.era());
  };
  std::map<BlockPos, NewBlockEntity> wanted;
  for (const NewBlockEntity& listed : edits.blockEntities) {
    if (ChunkPos::of(listed.at.column()) == edits.position() && !idFor(edits.at(listed.at)).empty())
      wanted[listed.at] = listed;
  }
  std::set<BlockPos> kept;
  Compounds all = compoundsOf(draft.chunk().blockEntities());
  counts.blockEntitiesRemoved += std::erase_if(all, [&](const std::string& bytes) {
    const BlockPos at = positionOfBlockData(Nbt::compound(bytes));
    if (ChunkPos::of(at.column()) != edits.position()) return false;
    // A chest that is only turned or flooded keeps what it holds.
    const bool replaced =
        draft.changedAt(at) && blocks.plain(edits.at(at)) != blocks.plain(edits_.base().at(at));
    if (replaced || wanted.contains(at)) return true;
    kept.insert(at);
    return false;
  });
  for (const BlockWrite& holder : newHolders_) {
    if (!kept.contains(holder.at) && !idFor(holder.block).empty())
      wanted.try_emplace(holder.at, NewBlockEntity{holder.at});
  }
  for (const auto& [at, data] : wanted) all.push_back(newBlockEntity(idFor(edits.at(at)), data, draft.era()));
  counts.blockEntitiesAdded += wanted.size();
  if (counts.blockEntitiesAdded + counts.blockEntitiesRemoved > 0) draft.blockEntities = std::move(all);
}

/// Returns whether it added any.
bool ChunkEditor::addAnimals(const EditedChunk& edits, int dataVersion, Compounds& entities,
                             AppliedEdits& counts) const {
  std::set<std::string> present;
  for (const std::string& entity : entities) present.insert(identityOf(Nbt::compound(entity)));
  for (const NewEntity& animal : edits.entities) {
    std::string bytes = newAnimal(animal, edits_.biome(animal.at), dataVersion);
    if (bytes.empty()) {
      ++counts.entitiesSkipped;
    } else if (present.insert(identityOf(Nbt::compound(bytes))).second) {
      entities.push_back(std::move(bytes));
      ++counts.entitiesAdded;
    }
  }
  return counts.entitiesAdded > 0;
}

void ChunkEditor::setEntities(const EditedChunk& edits, ChunkDraft& draft, EditedRecords& records) {
  if (edits.entities.empty() && edits.clearItems.none()) return;
  // An upgraded chunk keeps its entities inside it until the game next loads it.
  Compounds inside = compoundsOf(draft.chunk().entities());
  const bool hasFile = draft.era() >= kFirstWithEntityFiles;
  const auto tidy = [&](Compounds& entities) {
    const bool anyCleared = clearItems(edits, entities, records.counts);
    return resettleEntities(edits_, edits, entities) || anyCleared;
  };
  const bool cleared = tidy(inside);
  if ((!hasFile && addAnimals(edits, draft.era(), inside, records.counts)) || cleared)
    draft.entities = std::move(inside);
  if (!hasFile) return;
  const std::string_view record = readSide(RecordKind::Entities, edits.position());
  const Nbt root = record.empty() ? Nbt() : Nbt::root(record);
  const int version = root ? static_cast<int>(root["DataVersion"].integer()) : draft.era();
  requireWritable(version);
  Compounds apart = compoundsOf(root["Entities"]);
  const bool clearedApart = tidy(apart);
  if (addAnimals(edits, version, apart, records.counts) || clearedApart)
    records.nbt[static_cast<std::size_t>(RecordKind::Entities)] =
        withEntities(record, apart, edits.position(), version);
}

std::unique_ptr<LightFaces> ChunkEditor::lightAtBorders(const EditedChunk& edits) {
  ChunkDraft draft = open(edits.position());
  AppliedEdits counts;
  setBlocks(edits, draft, counts);
  if (counts.blocks == 0) return nullptr;
  static const LightFace kDark;
  light_.flood(draft, {&kDark, &kDark, &kDark, &kDark});
  return std::make_unique<LightFaces>(light_.faces());
}

EditedRecords ChunkEditor::edit(const EditedChunk& edits, const LightFromOutside& light) {
  EditedRecords records;
  ChunkDraft draft = open(edits.position());
  setBlocks(edits, draft, records.counts);
  setBlockEntities(edits, draft, records.counts);
  paintBiome(edits.biome, draft, records.counts);
  if (records.counts.blocks > 0 && draft.era() < kFirstWithLightFlag) {
    light_.flood(draft, light);
    light_.store(draft);
  }
  setEntities(edits, draft, records);
  if (records.counts.blocks > 0) {
    const std::string_view poi = readSide(RecordKind::Poi, edits.position());
    if (std::string stale = withStalePoi(poi, draft); stale != poi)
      records.nbt[static_cast<std::size_t>(RecordKind::Poi)] = std::move(stale);
  }
  reading_ = RecordKind::Region;
  if (draft.changed()) records.nbt[static_cast<std::size_t>(RecordKind::Region)] = draft.finish();
  return records;
}
}  // namespace seam
