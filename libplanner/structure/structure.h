#pragma once
#include <map>

#include "libplanner/structure/terrain.h"

namespace seam {
/// How a structure's cells go into the world: the `processors` of its declaration.
struct Finish {
  bool includeAir = false;
  double decay = 0;
  std::vector<std::pair<BlockId, BlockId>> replacements;
  BlockSet replaceOnly;
  bool preserveEntities = false;  // skip a cell that holds a block entity, where it would reject
  bool preserveUnknownMetadata = false;
  std::map<std::pair<BlockId, std::size_t>, BlockId> turns;  // by Turn::index, from metadataTransforms
};

struct Structure {
  std::string key;
  Template source;
  TurnChoice turn;
  Finish finish;
  Terrain terrain;
  std::uint64_t fingerprint = 0;          // of its declaration and template
  std::optional<std::size_t> ruinFamily;  // these two matter only to a ruin piece
  int weight = 1;
};

inline constexpr auto kStructureKeys = std::to_array<std::string_view>(
    {"template", "path", "rotation", "mirror", "processors", "terrain", "family", "weight"});

/// The template may be part of the declaration, or another document. Throws InputError.
[[nodiscard]] Structure readStructure(std::string key, const Field& declaration,
                                      const Field& templateDocument, BlockTable& blocks);
}  // namespace seam
