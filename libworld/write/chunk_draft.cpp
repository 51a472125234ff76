#include "libworld/write/chunk_draft.h"

#include <fmt/core.h>

#include "libsurvey/error.h"
#include "libworld/anvil/contents.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
std::map<std::string_view, Nbt> membersOf(const Chunk& chunk) {
  const Nbt root = Nbt::root(chunk.nbt());
  // Looking for a tag that is not there would walk the whole chunk.
  const Nbt level = chunk.dataVersion() >= kRelease1_18 ? Nbt() : root["Level"];
  std::map<std::string_view, Nbt> members;
  (level ? level : root).forEachMember([&](std::string_view name, const Nbt& value) {
    members.emplace(name, value);
  });
  return members;
}

/// Mods that lift the limit of 4096 ids keep a part of each block in tags of their own.
void refuseWidenedIds(const Nbt& section) {
  section.forEachMember([](std::string_view name, const Nbt&) {
    if (!fitsPatterns(name, "Blocks16 Data16 Add2 Palette BlocksB2* BlocksB3 Data1High Data2")) return;
    throw InputError({}, fmt::format("a mod has added \"{}\" to the way its blocks are stored", name),
                     "work on a world without that mod, or keep this land with --keep-box");
  });
}
}  // namespace

Compounds compoundsOf(const Nbt& list) {
  Compounds items;
  list.forEachItem([&](const Nbt& item) {
    if (item.tag() != NbtTag::Compound) throw DamagedData("a list of entities holds something else");
    items.emplace_back(item.bytes());
  });
  return items;
}

void requireWritable(int dataVersion) {
  if (dataVersion > kNewestKnownVersion) {
    throw InputError({},
                     fmt::format("its DataVersion is {}, and the newest that seam can write is {} (26.3)",
                                 dataVersion, kNewestKnownVersion),
                     "use a newer release of seam");
  }
  if (dataVersion < 0 || (dataVersion >= kFirstWithPalettes && dataVersion < kFirstWithLeafDistance)) {
    throw InputError({},
                     fmt::format("its DataVersion is {}, of a snapshot that seam cannot write", dataVersion),
                     "open the world in 1.13 or later with \"Optimize World\" first");
  }
}

ChunkDraft::ChunkDraft(const Chunk& chunk, BlockDecoder& decoder, BlockEncoder& encoder)
    : chunk_(chunk),
      decoder_(decoder),
      era_(chunk.era()),
      air_(encoder.encode(BlockId::Air, std::max(era_, 0))),
      members_(membersOf(chunk)),
      biomes_(chunk, era_ < kFirstWithNamedBiomes ? stored("Biomes") : Nbt()) {
  requireWritable(era_);
  const Nbt sections = stored("sections");
  (sections ? sections : stored("Sections")).forEachItem([&](const Nbt& section) {
    const std::int64_t y = section["Y"].integer();
    if (y < -128 || y > 127 || !storedSections_.emplace(16 * static_cast<int>(y), section).second)
      throw DamagedData("its sections' heights are impossible");
  });
}

Nbt ChunkDraft::stored(std::string_view member) const {
  const auto found = members_.find(member);
  return found == members_.end() ? Nbt() : found->second;
}

Nbt ChunkDraft::storedSection(int bottom) const {
  const auto found = storedSections_.find(bottom);
  return found == storedSections_.end() ? Nbt() : found->second;
}

SectionDraft& ChunkDraft::section(int bottom) {
  if (era_ < kFirstWithPalettes && !sections_.contains(bottom)) refuseWidenedIds(storedSection(bottom));
  return sections_.try_emplace(bottom, chunk_, bottom, decoder_, air_).first->second;
}

std::map<int, const SectionDraft*> ChunkDraft::changedSections() const {
  std::map<int, const SectionDraft*> changed;
  for (const auto& [bottom, section] : sections_) {
    if (section.changed().any()) changed.emplace(bottom, &section);
  }
  return changed;
}

bool ChunkDraft::changedAt(BlockPos pos) const {
  const auto found = sections_.find(pos.y & ~15);
  return found != sections_.end() && found->second.changed()[withinSection(pos)];
}

void ChunkDraft::unpack(int bottom, SectionCodes& codes, std::vector<BlockId>& palette) const {
  const auto copy = [&](const SectionDraft& section) {
    codes = section.codes();
    palette.resize(section.palette().size());
    std::ranges::transform(section.palette(), palette.begin(), &StoredBlock::id);
  };
  const auto found = sections_.find(bottom);
  found != sections_.end() ? copy(found->second) : copy({chunk_, bottom, decoder_, air_});
}

bool ChunkDraft::changed() const {
  return blockEntities || entities || biomes_.changed() || !changedSections().empty();
}

std::string ChunkDraft::finish() {
  std::erase_if(sections_, [](const auto& entry) { return entry.second.changed().none(); });
  blocksChanged_ = !sections_.empty();
  NbtWriter out;
  const std::string_view nbt = chunk_.nbt();
  out.bytes.reserve(nbt.size() + nbt.size() / 4);
  const Nbt root = Nbt::root(nbt);
  out.bytes = nbt.substr(0, 3 + loadBigEndian<std::uint16_t>(&nbt[1]));
  writeMembers(root, era_ >= kRelease1_18 || !root["Level"], out);
  return std::move(out.bytes);
}

void ChunkDraft::writeMembers(const Nbt& compound, bool isLevel, NbtWriter& out) {
  const bool wrapped = era_ < kRelease1_18 && !stored("sections");
  std::vector<std::string_view> missing{wrapped ? "Sections" : "sections",
                                        wrapped ? "TileEntities" : "block_entities", "Entities", "Biomes"};
  compound.forEachMember([&](std::string_view name, const Nbt& value) {
    std::erase(missing, name == "entities" ? "Entities" : name);
    if (!isLevel && name == "Level") {
      out.key(NbtTag::Compound, name);
      writeMembers(value, true, out);
    } else if (!isLevel || !(writeOwned(name, out) || (blocksChanged_ && writeDerived(name, value, out)))) {
      out.copy(name, value);
    }
  });
  if (isLevel) {
    for (const std::string_view name : missing) writeOwned(name, out);
  }
  out.close();
}

/// These two return false for a member that stays as it is.
bool ChunkDraft::writeOwned(std::string_view name, NbtWriter& out) {
  if (name == "sections" || name == "Sections") {
    writeSections(name, out);
  } else if (blockEntities && (name == "block_entities" || name == "TileEntities")) {
    out.compoundList(name, *blockEntities);
  } else if (entities && (name == "entities" || name == "Entities")) {
    out.compoundList(name, *entities);
  } else if (name == "Biomes" && biomes_.hasNumbers()) {
    biomes_.writeNumbers(out);
  } else {
    return false;
  }
  return true;
}

bool ChunkDraft::writeDerived(std::string_view name, const Nbt& value, NbtWriter& out) const {
  if (name == "Heightmaps") {
    out.key(NbtTag::Compound, name);
    out.close();
  } else if (name == "HeightMap" && heightMap) {
    out.intArray(name, *heightMap);
  } else if (name == "LightPopulated") {
    out.number(name, std::int8_t{0});
  } else if (name == "PostProcessing") {
    writePostProcessing(value, out);
  } else if (fitsPatterns(name, "block_ticks fluid_ticks TileTicks LiquidTicks")) {
    Compounds ticks = compoundsOf(value);
    std::erase_if(
        ticks, [&](const std::string& tick) { return changedAt(positionOfBlockData(Nbt::compound(tick))); });
    out.compoundList(name, ticks);
  } else {
    // Paper takes any value of the flag as "lit" while its own tag is there, so both are left out.
    return name == "isLightOn" || name == "starlight.light_version";
  }
  return true;
}

void ChunkDraft::writePostProcessing(const Nbt& lists, NbtWriter& out) const {
  std::vector<std::vector<std::int16_t>> kept;
  lists.forEachItem([&](const Nbt& list) {
    const int bottom = chunk_.heights().min + 16 * static_cast<int>(kept.size());
    std::vector<std::int16_t>& positions = kept.emplace_back();
    list.forEachItem([&](const Nbt& item) {
      const auto packed = static_cast<std::int16_t>(item.integer());
      if (!changedAt({packed & 15, bottom + (packed >> 4 & 15), packed >> 8 & 15}))
        positions.push_back(packed);
    });
  });
  out.key(NbtTag::List, "PostProcessing");
  out.listOf(NbtTag::List, kept.size());
  for (const std::vector<std::int16_t>& positions : kept) {
    out.listOf(NbtTag::Short, positions.size());
    for (const std::int16_t packed : positions) out.number(packed);
  }
}

void ChunkDraft::writeSections(std::string_view name, NbtWriter& out) {
  std::map<int, Nbt> all = storedSections_;
  for (const auto& [bottom, section] : sections_) all.try_emplace(bottom);
  out.key(NbtTag::List, name);
  out.listOf(NbtTag::Compound, all.size());
  for (const auto& [bottom, stored] : all) writeSection(bottom, stored, out);
}

void ChunkDraft::writeSection(int bottom, const Nbt& stored, NbtWriter& out) {
  const auto blocks = sections_.find(bottom);
  const auto relit = light.find(bottom);
  const bool newBlocks = blocks != sections_.end();
  const bool dropsLight = relit != light.end() || (blocksChanged_ && era_ >= kFirstWithLightFlag);
  const bool newBiomes =
      era_ >= kFirstWithNamedBiomes && (biomes_.hasNames(bottom) || (newBlocks && !stored["biomes"]));
  if (!stored) out.number("Y", static_cast<std::int8_t>(bottom / 16));
  stored.forEachMember([&](std::string_view name, const Nbt& value) {
    const bool replaced =
        (newBlocks && SectionDraft::writes(name)) || (newBiomes && name == "biomes") ||
        (dropsLight && (name == "SkyLight" || name == "BlockLight" || name.starts_with("starlight.")));
    if (!replaced) out.copy(name, value);
  });
  if (newBlocks) blocks->second.write(out);
  if (newBiomes) biomes_.writeNames(bottom, out);
  if (relit != light.end()) {
    out.byteArray("BlockLight", relit->second.block);
    if (!relit->second.sky.empty()) out.byteArray("SkyLight", relit->second.sky);
  }
  out.close();
}
}  // namespace seam
