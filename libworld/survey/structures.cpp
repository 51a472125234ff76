#include "libworld/survey/structures.h"

#include <algorithm>
#include <optional>

#include "libsurvey/word_list.h"

namespace seam {
namespace {
/// Which blocks round a piece's box are its own.
struct Reach {
  int aside = 0;
  int below = 0;
  int above = 0;
  std::optional<Recipe> only;  // leaves alone what players have added
};

Reach reachOf(std::string_view name) {
  constexpr int kWholeColumn = kHighestY - kLowestY;
  if (name.starts_with("minecraft:mineshaft")) return {1, 1, 1, Recipe::Mineshaft};
  if (isUnderground(name) && !name.ends_with("buried_treasure")) return {1, 1, 1};
  // The game records many of its own before it knows the ground's height, and then moves them.
  return name.starts_with("minecraft:") ? Reach{0, kWholeColumn, kWholeColumn} : Reach{0, 16, 4};
}

void claimPiece(Findings& findings, const Reach& reach, Piece piece, FoundStructure& structure) {
  const BlockBox claim{piece.box.min - BlockPos{reach.aside, reach.below, reach.aside},
                       piece.box.max + BlockPos{reach.aside, reach.above, reach.aside}};
  bool seen = false;
  forEachSquare<ChunkPos>(claim.footprint(), [&](ChunkPos at) {
    ChunkFindings* chunk = findings.find(at);
    structure.whole &= chunk != nullptr;
    if (!chunk) return;
    seen = true;
    for (BuildCell& cell : chunk->cells) {
      const Box footprint = CellPos::of(cell.origin.column()).box();
      if (cell.origin.y > claim.max.y || cell.origin.y + BuildCell::kSide <= claim.min.y) continue;
      if (!footprint.overlaps(claim.footprint()) || (reach.only && !cell.ingredients.fits.has(*reach.only)))
        continue;
      // A mineshaft's loot is in minecarts, so a filled chest there is a player's.
      if (reach.only == Recipe::Mineshaft && cell.stocked) continue;
      std::uint64_t claimed = 0;
      cell.forEach(cell.blocks(), [&](BlockPos block) {
        if (!claim.contains(block)) return;
        claimed |= BuildCell::bitOf(block);
        if (!reach.only) piece.box.max.y = std::max(piece.box.max.y, block.y);
      });
      piece.blocks += std::popcount(cell.built & claimed);
      structure.filled |= (cell.filled & claimed) != 0;
      cell.built &= ~claimed;
      cell.plain &= ~claimed;
      cell.filled &= ~claimed;
      cell.stocked = cell.stocked && cell.filled != 0;
    }
  });
  // A mineshaft's bare tunnels are no more than caves.
  if (seen && (piece.blocks > 0 || !reach.only)) structure.pieces.push_back(piece);
}

/// A chunk that was ported over a structure, or made anew, does not refer to it, and holds none of it. That
/// is trusted only if some other chunk does.
std::vector<BlockBox> standingPieces(const StructureStart& start, const Findings& findings) {
  if (!start.home) return start.pieces;
  const auto refers = [&](const ChunkFindings* chunk) {
    return chunk && std::ranges::contains(chunk->structureHomes, *start.home);
  };
  bool referredTo = false;
  std::vector<BlockBox> standing;
  for (const BlockBox& piece : start.pieces) {
    std::vector<BlockBox> parts;
    bool whole = true;
    forEachSquare<ChunkPos>(piece.footprint(), [&](ChunkPos at) {
      const ChunkFindings* chunk = findings.find(at);
      referredTo |= at != start.home && refers(chunk);
      const bool stands = !chunk || at == start.home || refers(chunk);
      whole &= stands;
      const Box part = piece.footprint().clippedTo(at.box());
      if (stands) parts.push_back({{part.x0, piece.min.y, part.z0}, {part.x1, piece.max.y, part.z1}});
    });
    if (whole) parts = {piece};
    standing.append_range(parts);
  }
  return referredTo ? standing : start.pieces;
}

void claimAll(Findings& findings, const std::vector<StructureStart>& starts, bool underground,
              std::vector<FoundStructure>& structures) {
  for (const StructureStart& start : starts) {
    if (isUnderground(start.name) != underground) continue;
    FoundStructure structure{.name = start.name, .underground = underground};
    const Reach reach = reachOf(start.name);
    for (const BlockBox& box : underground ? start.pieces : standingPieces(start, findings))
      claimPiece(findings, reach, {box}, structure);
    if (!structure.pieces.empty()) structures.push_back(std::move(structure));
  }
}
}  // namespace

bool isUnderground(std::string_view name) {
  static const WordList kBuried("ancient_city buried_treasure mineshaft stronghold trial_chambers");
  return kBuried.hasPartOf(withoutNamespace(name));
}

std::vector<FoundStructure> claimStructures(Findings& findings) {
  // Those at the surface claim whole columns, so what lies under them goes first.
  std::vector<FoundStructure> structures;
  claimAll(findings, findings.starts, true, structures);
  claimAll(findings, findings.starts, false, structures);
  for (ChunkFindings& chunk : findings.chunks) {
    std::erase_if(chunk.cells, [](const BuildCell& cell) { return cell.blocks() == 0; });
  }
  return structures;
}
}  // namespace seam
