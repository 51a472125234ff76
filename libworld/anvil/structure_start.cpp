#include "libworld/anvil/structure_start.h"

#include <fmt/core.h>

#include <array>

#include "libsurvey/block_class.h"
#include "libworld/anvil/chunk_source.h"

namespace seam {
namespace {
void addPiece(const Nbt& child, std::vector<BlockBox>& pieces) {
  constexpr int kWidestPiece = 4096;
  std::array<int, 6> at{};
  const std::string_view ints = child["BB"].array(NbtTag::IntArray);
  if (ints.size() != sizeof at) return;
  for (std::size_t i = 0; i < at.size(); ++i) at[i] = loadBigEndian<std::int32_t>(&ints[i * 4]);
  const BlockBox box{{at[0], std::clamp(at[1], kLowestY, kHighestY), at[2]},
                     {at[3], std::clamp(at[4], kLowestY, kHighestY), at[5]}};
  const Box footprint = box.footprint();
  if (!kWholeWorld.contains(footprint.northWest()) || !kWholeWorld.contains(footprint.southEast())) return;
  if (footprint.empty() || box.max.y < box.min.y) return;
  if (std::max(footprint.width(), footprint.depth()) <= kWidestPiece) pieces.push_back(box);
}
}  // namespace

void addStructureStarts(const Nbt& starts, std::vector<StructureStart>& found) {
  starts.forEachMember([&](std::string_view key, const Nbt& tags) {
    const std::string_view id = tags["id"].string();
    if (id == "INVALID") return;
    if (const Nbt valid = tags["Valid"]; valid && valid.integer() == 0) return;
    StructureStart start{plainName(id.empty() ? key : id)};
    tags["Children"].forEachItem([&](const Nbt& child) { addPiece(child, start.pieces); });
    if (!start.pieces.empty()) found.push_back(std::move(start));
  });
}

std::vector<StructureStart> readOldStructureStarts(const std::filesystem::path& dataFolder,
                                                   std::vector<std::string>& warnings) {
  std::vector<StructureStart> found;
  for (const char* kind :
       {"EndCity", "Mansion", "Mineshaft", "Monument", "Stronghold", "Temple", "Village"}) {
    const std::filesystem::path file = dataFolder / fmt::format("{}.dat", kind);
    if (std::error_code ignored; !is_regular_file(file, ignored)) continue;
    try {
      const std::string bytes = readNbtFile(file);
      addStructureStarts(Nbt::root(bytes)["data"]["Features"], found);
    } catch (const DamagedData& damage) {
      warnings.push_back(
          fmt::format("{}: {}; its structures are found by their blocks", file.string(), damage.what()));
    }
  }
  return found;
}
}  // namespace seam
