#include "tests/support/made_world.h"

#include <algorithm>
#include <bit>

#include "libsurvey/files.h"

namespace seam::test {
namespace {
constexpr std::size_t kSectionVolume = 4096;
constexpr std::size_t kSector = 4096;

std::string bigEndian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = size - 1; i >= 0; --i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

Tag longArray(const std::vector<std::uint64_t>& values) {
  Tag tag{12, bigEndian(values.size(), 4)};
  for (const std::uint64_t value : values) tag.bytes += bigEndian(value, 8);
  return tag;
}

Tag packed(const std::vector<std::uint16_t>& indices, std::size_t bits) {
  const std::size_t perLong = 64 / bits;
  std::vector<std::uint64_t> longs((indices.size() + perLong - 1) / perLong);
  for (std::size_t i = 0; i < indices.size(); ++i)
    longs[i / perLong] |= std::uint64_t{indices[i]} << (i % perLong * bits);
  return longArray(longs);
}

/// Plains, but for one desert column a chunk where biomes are stored block by block.
Tag biomes(bool perBlock) {
  if (!perBlock) return compound({{"palette", listTag({textTag("minecraft:plains")})}});
  std::vector<std::uint16_t> indices(kSectionVolume);
  for (std::size_t i = 1; i < kSectionVolume; i += 256) indices[i] = 1;
  return compound({{"palette", listTag({textTag("minecraft:plains"), textTag("minecraft:desert")})},
                   {"data", packed(indices, 1)}});
}
}  // namespace

Tag intTag(int value) { return {3, bigEndian(static_cast<std::uint32_t>(value), 4)}; }
Tag textTag(const std::string& text) { return {8, bigEndian(text.size(), 2) + text}; }
Tag byteArray(const std::string& bytes) { return {7, bigEndian(bytes.size(), 4) + bytes}; }

Tag listTag(const std::vector<Tag>& items) {
  Tag tag{9, (items.empty() ? '\0' : items[0].type) + bigEndian(items.size(), 4)};
  for (const Tag& item : items) tag.bytes += item.bytes;
  return tag;
}

Tag compound(const Members& members) {
  Tag tag{10};
  for (const auto& [name, value] : members) tag.bytes += value.type + textTag(name).bytes + value.bytes;
  tag.bytes += '\0';
  return tag;
}

std::string rootBytes(const Members& members) { return std::string("\x0a\0\0", 3) + compound(members).bytes; }

Tag structureStart(const std::string& id, const std::vector<BlockBox>& pieces) {
  std::vector<Tag> children;
  for (const auto& [min, max] : pieces) {
    Tag box{11, bigEndian(6, 4)};
    for (const int value : {min.x, min.y, min.z, max.x, max.y, max.z}) box.bytes += intTag(value).bytes;
    children.push_back(compound({{"BB", box}}));
  }
  return compound({{"id", textTag(id)}, {"Children", listTag(children)}});
}

void writeRegions(const std::filesystem::path& folder, const std::map<ChunkPos, std::string>& chunks) {
  std::map<RegionPos, std::string> files;
  for (const auto& [at, nbt] : chunks) {
    std::string& file = files.try_emplace(RegionPos::of(at.origin()), 2 * kSector, '\0').first->second;
    const std::size_t start = file.size();
    file += bigEndian(nbt.size() + 1, 4) + '\3' + nbt;
    file.resize((file.size() + kSector - 1) / kSector * kSector);
    file.replace(static_cast<std::size_t>((at.z & 31) * 32 + (at.x & 31)) * 4, 4,
                 bigEndian(start / kSector << 8 | (file.size() - start) / kSector, 4));
  }
  for (const auto& [at, file] : files) {
    writeFile(folder / ("r." + std::to_string(at.x) + "." + std::to_string(at.z) + ".mca"), file);
  }
}

MadeWorld::MadeWorld(const Box& land) {
  forEachSquare<ChunkPos>(land, [&](ChunkPos at) { chunks[at]; });
}

void MadeWorld::fill(const BlockBox& box, const std::string& state) {
  const std::string named = state.contains(':') ? state : "minecraft:" + state;
  const auto id = static_cast<std::uint16_t>(std::ranges::find(states_, named) - states_.begin());
  if (id == states_.size()) states_.push_back(named);
  forEachColumn(box.footprint(), [&](Column c) {
    Chunk& chunk = chunks.at(ChunkPos::of(c));
    for (int y = box.min.y; y <= box.max.y; ++y) {
      auto& blocks = chunk.sections.try_emplace(y >> 4, kSectionVolume, y >= 0 && y <= kGround).first->second;
      blocks[static_cast<std::size_t>((y & 15) * 256 + (c.z & 15) * 16 + (c.x & 15))] = id;
    }
  });
}

void MadeWorld::house(const BlockBox& box, const std::string& state) {
  fill(box, state);
  fill({box.min + BlockPos{1, 0, 1}, box.max - BlockPos{1, 1, 1}}, "air");
}

void MadeWorld::chest(BlockPos at, bool filled) {
  set(at, "chest");
  const std::vector<Tag> items(filled,
                               compound({{"id", textTag("minecraft:diamond")}, {"count", intTag(1)}}));
  chunks.at(ChunkPos::of(at.column()))
      .blockEntities.push_back(compound({{"id", textTag("minecraft:chest")},
                                         {"x", intTag(at.x)},
                                         {"y", intTag(at.y)},
                                         {"z", intTag(at.z)},
                                         {"Items", listTag(items)}}));
}

void MadeWorld::structure(const std::string& id, ChunkPos start, const std::vector<BlockBox>& pieces) {
  chunks[start].starts.emplace_back(id, structureStart(id, pieces));
  for (const BlockBox& piece : pieces) {
    forEachSquare<ChunkPos>(piece.footprint(),
                            [&](ChunkPos at) { chunks.at(at).references.push_back(start); });
  }
}

Tag MadeWorld::encodeState(const std::string& state) const {
  const bool terse = dataVersion >= 5006;
  const std::size_t open = state.find('[');
  if (open == std::string::npos) return compound({{terse ? "" : "Name", textTag(state)}});
  const std::size_t equals = state.find('=');
  const Tag properties = compound({{state.substr(open + 1, equals - open - 1),
                                    textTag(state.substr(equals + 1, state.size() - equals - 2))}});
  return compound({{terse ? "id" : "Name", textTag(state.substr(0, open))},
                   {terse ? "properties" : "Properties", properties}});
}

Tag MadeWorld::encodeSection(int y, const std::vector<std::uint16_t>& blocks) const {
  Members states{{"palette", listTag({dataVersion >= 5006 ? textTag(states_[1]) : encodeState(states_[1])})}};
  if (!blocks.empty()) {
    std::vector<Tag> palette(states_.size());
    std::ranges::transform(states_, palette.begin(),
                           [&](const std::string& state) { return encodeState(state); });
    states = {{"palette", listTag(palette)},
              {"data", packed(blocks, std::max<std::size_t>(4, std::bit_width(states_.size() - 1)))}};
  }
  return compound({{"Y", {1, std::string(1, static_cast<char>(y))}},
                   {"block_states", compound(states)},
                   {"biomes", biomes(dataVersion > 5023)}});
}

std::map<ChunkPos, std::string> MadeWorld::encode() const {
  std::map<ChunkPos, std::string> encoded;
  for (auto [at, chunk] : chunks) {
    for (int y = 0; y <= kGround / 16; ++y) chunk.sections.try_emplace(y);
    std::vector<Tag> sections;
    sections.reserve(chunk.sections.size());
    for (const auto& [y, blocks] : chunk.sections) sections.push_back(encodeSection(y, blocks));
    std::vector<std::uint64_t> references(chunk.references.size());
    std::ranges::transform(chunk.references, references.begin(), [](ChunkPos start) {
      return static_cast<std::uint64_t>(start.z) << 32 | static_cast<std::uint32_t>(start.x);
    });
    chunk.more.insert(chunk.more.end(),
                      {{dataVersion > 5023 ? "status" : "Status", textTag(chunk.status)},
                       {"InhabitedTime", {4, bigEndian(static_cast<std::uint64_t>(chunk.inhabitedTicks), 8)}},
                       {"sections", listTag(sections)},
                       {"block_entities", listTag(chunk.blockEntities)},
                       {"structures", compound({{"starts", compound(chunk.starts)},
                                                {"References", compound({{"any", longArray(references)}})}})},
                       {"DataVersion", intTag(dataVersion)}});
    encoded[at] = rootBytes(chunk.more);
  }
  return encoded;
}
}  // namespace seam::test
