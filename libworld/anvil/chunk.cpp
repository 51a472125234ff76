#include "libworld/anvil/chunk.h"

#include <algorithm>

#include "libsurvey/block_class.h"
#include "libsurvey/legacy_names.h"

namespace seam {
namespace {
constexpr std::size_t kSectionVolume = 16 * kChunkArea;
constexpr std::size_t kBiomeCells = 64;

/// Before 26.3 it is {Name, Properties}; since then a bare name, {"": name} or {id, properties}.
PaletteEntry readPaletteEntry(const Nbt& state) {
  PaletteEntry entry{.name = state.string()};
  state.forEachMember([&](std::string_view key, const Nbt& value) {
    if (value.tag() == NbtTag::Compound && (key == "Properties" || key == "properties")) {
      entry.properties = value;
    } else if (key == "Name" || key == "id" || key.empty()) {
      entry.name = value.string();
    }
  });
  if (entry.name.empty()) throw DamagedData("a block in it has no name");
  entry.stored = state;
  return entry;
}
}  // namespace

std::string BiomeRef::text() const {
  if (number >= 0) return legacyBiomeName(number);
  return name.empty() ? std::string() : plainName(name);
}

void Section::unpack(int layer, ChunkLayer<std::uint16_t>& codes) const {
  const std::size_t first = static_cast<std::size_t>(layer) * kChunkArea;
  isNumeric() ? numbers_.unpack(first, codes) : blocks_.unpack(first, codes);
}

void Section::unpack(SectionCodes& codes) const {
  if (isNumeric()) return numbers_.unpack(0, codes);
  for (std::size_t first = 0; first < codes.size(); first += kChunkArea)
    blocks_.unpack(first, std::span(codes).subspan(first).first<kChunkArea>());
}

std::uint16_t Section::codeAt(int layer, std::size_t column) const {
  const std::size_t at = static_cast<std::size_t>(layer) * kChunkArea + column;
  return isNumeric() ? numbers_[at] : blocks_[at];
}

void Section::checkCodes() const { blocks_.checkAll(kSectionVolume); }

Section Section::copiedTo(std::string& bytes) const {
  Section copy;
  copy.y_ = y_;
  if (isNumeric()) {
    copy.numbers_ = numbers_.copiedTo(bytes);
  } else {
    copy.blocks_ = blocks_.copiedTo(bytes);
  }
  return copy;
}

std::size_t Chunk::heldBytes() const {
  return std::span(sections_).size_bytes() + std::span(entries_).size_bytes() +
         std::span(biomeNames_).size_bytes();
}

void Chunk::parse(std::string_view nbt) {
  nbt_ = nbt;
  dataVersion_ = 0;
  tags_ = {};
  sections_.clear();
  entries_.clear();
  biomeNames_.clear();
  Nbt::root(nbt).forEachMember([&](std::string_view name, const Nbt& value) {
    if (name != "Level") return readMember(name, value);
    value.forEachMember([&](std::string_view inner, const Nbt& member) { readMember(inner, member); });
  });
  finished_ = isFinished();
  if (!finished_) sections_.clear();
  std::ranges::sort(sections_, {}, &Section::y_);
  if (std::ranges::adjacent_find(sections_, {}, &Section::y_) != sections_.end()) {
    throw DamagedData("two of its sections have the same height");
  }
  for (Section& section : sections_) prepare(section);
}

void Chunk::readMember(std::string_view name, const Nbt& value) {
  if (name == "sections" || name == "Sections") {
    tags_.hasSections = true;
    value.forEachItem([&](const Nbt& section) { readSection(section); });
  } else if (name == "DataVersion") {
    dataVersion_ = static_cast<int>(value.integer());
  } else if (name == "InhabitedTime") {
    tags_.inhabitedTicks = value.integer();
  } else if (name == "LastUpdate") {
    tags_.savedAtTick = value.integer();
  } else if (name == "Status" || name == "status") {
    tags_.status = value;
  } else if (name == "below_zero_retrogen" || name == "retrogen") {
    tags_.retrogen = value;
  } else if (name == "block_entities" || name == "TileEntities") {
    tags_.blockEntities = value;
  } else if (name == "Entities" || name == "entities") {
    tags_.entities = value;
  } else if (name == "yPos") {
    tags_.floor =
        16 * static_cast<int>(std::clamp<std::int64_t>(value.integer(), kLowestY / 16, kHighestY / 16));
  } else if (name == "LightPopulated") {
    tags_.hasLightFlag = true;
  } else if (name == "structures" || name == "Structures") {
    tags_.structures = value;
  } else if (name == "Biomes") {
    tags_.biomeBytes = value.array(NbtTag::ByteArray);
    tags_.biomeInts = value.array(NbtTag::IntArray);
  }
}

void Chunk::readSection(const Nbt& tags) {
  Section section;
  std::int64_t y = 0;
  const auto readBlocks = [&](std::string_view name, const Nbt& value) {
    if (name == "palette" || name == "Palette") readBlockPalette(value, section);
    if (name == "data" || name == "BlockStates") section.blockLongs_ = value.array(NbtTag::LongArray);
  };
  tags.forEachMember([&](std::string_view name, const Nbt& value) {
    if (name == "Y")
      y = value.integer();
    else if (name == "block_states")
      value.forEachMember(readBlocks);
    else if (name == "biomes")
      readBiomes(value, section);
    else if (name == "Blocks")
      section.numbers_.ids = value.array(NbtTag::ByteArray);
    else if (name == "Add")
      section.numbers_.highIds = value.array(NbtTag::ByteArray);
    else if (name == "Data")
      section.numbers_.data = value.array(NbtTag::ByteArray);
    else
      readBlocks(name, value);
  });
  if (section.entries_ == 0 && !section.isNumeric()) {
    if (!section.blockLongs_.empty()) throw DamagedData("a section has blocks but no palette");
    return;
  }
  if (y < kLowestY / 16 || y > kHighestY / 16)
    throw DamagedData("a section lies outside any world's heights");
  section.y_ = static_cast<int>(y);
  sections_.push_back(section);
}

void Chunk::readBlockPalette(const Nbt& list, Section& section) {
  section.firstEntry_ = entries_.size();
  section.entries_ = 0;
  list.forEachItem([&](const Nbt& state) {
    if (section.entries_ > 2 * kSectionVolume) throw DamagedData("a section's palette is impossibly long");
    entries_.emplace_back(readPaletteEntry(state)).code = static_cast<std::uint16_t>(section.entries_++);
  });
}

void Chunk::readBiomes(const Nbt& container, Section& section) {
  section.firstBiome_ = biomeNames_.size();
  container.forEachMember([&](std::string_view name, const Nbt& value) {
    if (name == "data") section.biomeLongs_ = value.array(NbtTag::LongArray);
    if (name == "palette")
      value.forEachItem([&](const Nbt& biome) { biomeNames_.push_back(biome.string()); });
  });
  section.biomeCount_ = biomeNames_.size() - section.firstBiome_;
}

bool Chunk::isFinished() const {
  const std::string_view status = withoutNamespace(tags_.status.string());
  if (status.empty()) {
    if (dataVersion_ >= kFirstWithStatus) throw DamagedData("it has no status");
    if (!tags_.hasSections) throw DamagedData("it has no sections");
    return true;
  }
  // A chunk that was upgraded to 1.18's depth but not visited since keeps its real status aside.
  const std::string_view earlier = withoutNamespace(tags_.retrogen["target_status"].string());
  return status == "full" || status == "fullchunk" || status == "postprocessed" || earlier == "heightmaps" ||
         earlier == "spawn" || earlier == "full";
}

void Chunk::prepare(Section& section) {
  using enum PackedInts::Packing;
  if (section.isNumeric()) return listNumericBlocks(section);
  section.blocks_ = {section.blockLongs_, kSectionVolume, section.entries_, 4,
                     dataVersion_ < kFirstPadded ? Straddling : Padded};
  for (PaletteEntry& entry : std::span(entries_).subspan(section.firstEntry_, section.entries_)) {
    entry.name = modernBlockName(entry.name, dataVersion_);
  }
  if (section.biomeCount_ == 0) return;
  section.biomePerBlock_ = section.biomeLongs_.size() * 8 >= kSectionVolume;  // from 26.4
  section.biomes_ = {section.biomeLongs_, section.biomePerBlock_ ? kSectionVolume : kBiomeCells,
                     section.biomeCount_, 1, Padded};
}

void Chunk::listNumericBlocks(Section& section) {
  section.numbers_.checkLengths();
  section.firstEntry_ = entries_.size();
  for (const std::uint16_t code : section.numbers_.distinct()) entries_.push_back({.code = code});
  section.entries_ = entries_.size() - section.firstEntry_;
}

const Section* Chunk::sectionAt(int y) const {
  if (sections_.empty()) return nullptr;
  const auto withoutGaps = static_cast<std::size_t>((y >> 4) - sections_.front().y_);
  if (withoutGaps < sections_.size() && sections_[withoutGaps].y_ == y >> 4) return &sections_[withoutGaps];
  const auto found = std::ranges::find(sections_, y >> 4, &Section::y_);
  return found == sections_.end() ? nullptr : &*found;
}

bool Chunk::storesAlike(const Chunk& other, int y) const {
  const Section* own = sectionAt(y);
  const Section* theirs = other.sectionAt(y);
  if (!own || !theirs) return own == theirs;
  const auto stored = [](const PaletteEntry& entry) { return entry.stored.bytes(); };
  return dataVersion_ == other.dataVersion_ && own->numbers_ == theirs->numbers_ &&
         own->blockLongs_ == theirs->blockLongs_ &&
         std::ranges::equal(palette(*own), other.palette(*theirs), {}, stored, stored);
}

BiomeRef Chunk::biomeAt(std::size_t column, int y) const {
  if (!tags_.biomeBytes.empty() || !tags_.biomeInts.empty()) return {.number = biomeNumberAt(column, y)};
  const Section* section = sectionAt(y);
  if (!section || section->biomeCount_ == 0) return {};
  const auto layer = static_cast<std::size_t>(y & 15);
  const std::size_t position = section->biomePerBlock_ ? layer * kChunkArea + column
                                                       : layer / 4 * 16 + column / 64 * 4 + column % 16 / 4;
  return {.name = biomeNames_[section->firstBiome_ + section->biomes_[position]]};
}

bool Chunk::hasOneBiome(int y) const {
  const Section* section = sectionAt(y);
  return section && section->biomeCount_ == 1 && tags_.biomeBytes.empty() && tags_.biomeInts.empty();
}

int Chunk::biomeNumberAt(std::size_t column, int y) const {
  constexpr int kUnset = 255;
  if (const std::string_view bytes = tags_.biomeBytes; bytes.size() == kChunkArea) {
    const int number = static_cast<std::uint8_t>(bytes[column]);
    return number == kUnset ? -1 : number;
  }
  if (tags_.biomeInts.size() / 4 < kBiomeCells) return -1;
  return loadBigEndian<std::int32_t>(&tags_.biomeInts[biomeSlot(column, y) * 4]);
}

std::size_t Chunk::biomeSlot(std::size_t column, int y) const {
  const std::size_t count = tags_.biomeInts.size() / 4;
  if (count < kBiomeCells || count == kChunkArea) return column;
  const int floor = sections_.empty() ? 0 : std::min(0, sections_.front().bottom());
  const auto level = std::min(static_cast<std::size_t>(std::max(0, y - floor) / 4), count / 16 - 1);
  return level * 16 + column / 64 * 4 + column % 16 / 4;
}

int Chunk::era() const {
  if (dataVersion_ != 0) return dataVersion_;
  const auto isStoneOf1_8 = [](const PaletteEntry& entry) { return entry.code > 16 && entry.code <= 16 + 6; };
  if (!tags_.hasLightFlag) return kRelease1_2;
  return std::ranges::any_of(entries_, isStoneOf1_8) ? kRelease1_8 : kRelease1_7;
}

HeightRange Chunk::heights() const {
  constexpr HeightRange kOldWorld{0, 255};
  constexpr HeightRange kDeepWorld{-64, 319};
  if (sections_.empty()) return kOldWorld;
  // Editors, and the game before 1.18, leave out the sections that are all air.
  HeightRange range{std::min(tags_.floor, sections_.front().bottom()), sections_.back().bottom() + 15};
  if (const auto cells = static_cast<int>(tags_.biomeInts.size() / 4); cells > static_cast<int>(kChunkArea)) {
    range.max = std::max(range.max, std::min((range.min + cells / 4 - 1) | 15, kHighestY));
  } else if (range.min == kOldWorld.min || range.min == kDeepWorld.min) {
    range.max = std::max(range.max, range.min == kOldWorld.min ? kOldWorld.max : kDeepWorld.max);
  }
  return range;
}

HeightRange Chunk::writable() const {
  if (dataVersion_ < kFirstWithEntityFiles) return {0, 255};  // whatever sections an editor has left outside
  const HeightRange all = heights();
  return {tags_.retrogen ? std::max(all.min, 0) : all.min, all.max};
}

Nbt Chunk::structureStarts() const {
  const Nbt starts = tags_.structures["starts"];
  return starts ? starts : tags_.structures["Starts"];
}

std::vector<StructureReference> Chunk::structureReferences() const {
  constexpr std::size_t kLongestName = 128;
  std::vector<StructureReference> references;
  tags_.structures["References"].forEachMember([&](std::string_view name, const Nbt& value) {
    const std::string_view longs = value.array(NbtTag::LongArray);
    for (std::size_t at = 0; at < longs.size(); at += 8) {
      references.push_back(
          {std::string(name.substr(0, kLongestName)),
           {loadBigEndian<std::int32_t>(&longs[at + 4]), loadBigEndian<std::int32_t>(&longs[at])}});
    }
  });
  return references;
}
}  // namespace seam
