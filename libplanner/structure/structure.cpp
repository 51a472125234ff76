#include "libplanner/structure/structure.h"

#include "libplanner/structure/template_reader.h"

namespace seam {
namespace {
constexpr std::size_t kMetadataValues = 16;

void readMetadataTransform(const Field& table, Finish& finish, BlockTable& blocks) {
  table.only({"block", "clockwise", "leftRight", "frontBack"});
  const auto follow = [&](std::string_view key, int metadata) {
    if (!table[key]) return metadata;
    return table[key].items(kMetadataValues, kMetadataValues)[static_cast<std::size_t>(metadata)].integer(
        kMetadata);
  };
  for (int metadata = kMetadata.min; metadata <= kMetadata.max; ++metadata) {
    for (std::size_t index = 1; index < Turn::kCount; ++index) {
      Turn turn = Turn::fromIndex(index);
      int turned = metadata;
      if (turn.mirrored) {
        const bool leftRight = table["leftRight"] && (turn == kMirrorLeftRight || !table["frontBack"]);
        turned = follow(leftRight ? "leftRight" : "frontBack", turned);
        turn.quarters = (turn.quarters + (leftRight ? 2 : 0)) & 3;
      }
      for (int quarter = 0; quarter < turn.quarters; ++quarter) turned = follow("clockwise", turned);
      finish.turns[{readBlock(table["block"], metadata, blocks), index}] =
          readBlock(table["block"], turned, blocks);
    }
  }
}

Finish readFinish(const Field& table, BlockTable& blocks) {
  constexpr auto kPolicies = std::to_array<std::string_view>({"reject", "preserve"});
  table.only({"includeAir", "decay", "replace", "replaceOnly", "tileCollision", "unknownMetadata",
              "metadataTransforms"});
  Finish finish{.includeAir = table["includeAir"].flag(false),
                .decay = table["decay"].ratio(0),
                .replaceOnly = {table["replaceOnly"], blocks},
                .preserveEntities = table["tileCollision"].word(kPolicies, 0) == 1,
                .preserveUnknownMetadata = table["unknownMetadata"].word(kPolicies, 0) == 1};
  for (const Field& pair : table["replace"].items(0, 256)) {
    if (!pair.isList()) pair.only({"from", "to"});
    const std::vector<Field> ends = pair.isList() ? pair.items(2, 2) : std::vector{pair["from"], pair["to"]};
    finish.replacements.emplace_back(blocks.plain(readBlock(ends[0], 0, blocks)),
                                     readBlock(ends[1], 0, blocks));
  }
  for (const Field& transform : table["metadataTransforms"].items(0, 64))
    readMetadataTransform(transform, finish, blocks);
  return finish;
}
}  // namespace

Structure readStructure(std::string key, const Field& declaration, const Field& templateDocument,
                        BlockTable& blocks) {
  Structure structure{std::move(key), readTemplate(templateDocument, blocks),
                      TurnChoice{}.changedBy(declaration), readFinish(declaration["processors"], blocks)};
  structure.terrain = readTerrain(declaration["terrain"], structure.source, blocks);
  if (const Field family = declaration["family"])
    structure.ruinFamily = family.word(std::to_array<std::string_view>({"eldorado", "atlantean"}));
  structure.weight = declaration["weight"].integer(kWeights, 1);
  return structure;
}
}  // namespace seam
