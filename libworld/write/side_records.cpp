#include "libworld/write/side_records.h"

#include <set>

namespace seam {
namespace {
void writeStaleSection(const Nbt& section, const ChunkDraft& draft, NbtWriter& out) {
  section.forEachMember([&](std::string_view name, const Nbt& value) {
    if (name == "Valid") return out.number(name, std::int8_t{0});
    if (name != "Records") return out.copy(name, value);
    Compounds points = compoundsOf(value);
    std::erase_if(points, [&](const std::string& point) {
      const std::string_view pos = Nbt::compound(point)["pos"].array(NbtTag::IntArray);
      const auto axis = [&](std::size_t index) { return loadBigEndian<std::int32_t>(&pos[4 * index]); };
      return pos.size() == 12 && draft.changedAt({axis(0), axis(1), axis(2)});
    });
    out.compoundList(name, points);
  });
  out.close();
}

/// The sections lie in "Sections", by their number, and that in "Data" in some versions.
void writeStalePoi(const Nbt& compound, std::string_view parent,
                   const std::set<std::string, std::less<>>& stale, const ChunkDraft& draft, NbtWriter& out) {
  compound.forEachMember([&](std::string_view name, const Nbt& value) {
    const bool descends = parent == "Sections" ? stale.contains(name)
                                               : name == "Sections" || (name == "Data" && parent.empty());
    if (!descends || value.tag() != NbtTag::Compound) return out.copy(name, value);
    out.key(NbtTag::Compound, name);
    parent == "Sections" ? writeStaleSection(value, draft, out)
                         : writeStalePoi(value, name, stale, draft, out);
  });
  out.close();
}
}  // namespace

std::string withEntities(std::string_view record, const Compounds& entities, ChunkPos at, int dataVersion) {
  NbtWriter out;
  out.key(NbtTag::Compound, "");
  if (record.empty()) {
    out.number("DataVersion", dataVersion);
    out.intArray("Position", std::array{at.x, at.z});
  } else {
    Nbt::root(record).forEachMember([&](std::string_view name, const Nbt& value) {
      if (name != "Entities") out.copy(name, value);
    });
  }
  out.compoundList("Entities", entities);
  out.close();
  return std::move(out.bytes);
}

std::string withStalePoi(std::string_view record, const ChunkDraft& draft) {
  if (record.empty()) return {};
  std::set<std::string, std::less<>> stale;
  for (const auto& [bottom, section] : draft.changedSections()) stale.insert(std::to_string(bottom / 16));
  const Nbt root = Nbt::root(record);
  NbtWriter out;
  out.bytes = record.substr(0, 3 + loadBigEndian<std::uint16_t>(&record[1]));
  writeStalePoi(root, "", stale, draft, out);
  return std::move(out.bytes);
}
}  // namespace seam
