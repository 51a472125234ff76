#include "libplanner/biome/forest_kinds.h"

#include <fmt/core.h>

#include <charconv>

#include "libplanner/biome/biome_map.h"

namespace seam {
namespace {
std::uint32_t readHexColour(const Field& field, std::uint32_t usual) {
  if (!field) return usual;
  const std::string text = field.isText() ? field.text() : "";
  const char* const end = text.data() + text.size();
  std::uint32_t colour = 0;
  if (text.size() != 7 || text.front() != '#' || std::from_chars(text.data() + 1, end, colour, 16).ptr != end)
    field.expected("a colour, such as \"#93b251\"");
  return colour;
}

double readAmount(const Field& field, double usual, double most) {
  const double amount = field.number(usual);
  if (amount < 0 || amount > most) field.expected(fmt::format("a number from 0 to {}", most));
  return amount;
}

ForestKind readForestKind(const std::string& id, const Field& table, const ForestColours& usual) {
  constexpr double kMostFactor = 8;
  constexpr double kMostWeight = 1000;
  table.only({}, kSeamTableKeys);
  ForestKind kind{id,
                  {readHexColour(table["Grass"], usual[0]), readHexColour(table["Foliage"], usual[1]),
                   readHexColour(table["Water"], usual[2])}};
  kind.biome = tintedBiome(kind.colours);
  kind.treeCover = readAmount(table["TreeCover"], 1, kMostFactor);
  kind.undergrowth = readAmount(table["Undergrowth"], 1, kMostFactor);
  kind.flowers = readAmount(table["Flowers"], 1, kMostFactor);
  if (const Field trees = table["Trees"]) {
    trees.only({"Jungle", "Bonsai", "Fig", "Bush"});
    const auto weight = [&](std::string_view key) { return readAmount(trees[key], 0, kMostWeight); };
    const double total = weight("Jungle") + weight("Bonsai") + weight("Fig") + weight("Bush");
    if (total == 0)
      trees.fail("no tree has any weight", "give one a weight; for no trees, set TreeCover to 0");
    kind.bonsai = weight("Bonsai") / total;
    kind.figs = weight("Fig") / total;
    kind.bushes = weight("Bush") / total;
  }
  return kind;
}

BiomeCode drawKind(const Blend& blend, std::size_t column, Dice dice) {
  double left = dice.unit();
  for (const Blend::Share& share : blend.shares) {
    left -= share.weights[column];
    if (left < 0) return share.biome;
  }
  return blend.biomes[column];
}

ForestColours blendColours(const std::vector<ForestKind>& kinds, const Blend& blend, std::size_t column) {
  ForestColours blended{};
  for (std::size_t tint = 0; tint < blended.size(); ++tint) {
    for (const int shift : {0, 8, 16}) {
      float level = 0.499F;
      for (const Blend::Share& share : blend.shares)
        level += share.weights[column] * static_cast<float>(kinds[share.biome].colours[tint] >> shift & 255);
      blended[tint] |= static_cast<std::uint32_t>(level) << shift;
    }
  }
  return blended;
}
}  // namespace

ForestKinds readForestKinds(Assets& assets, std::int64_t seed, const ForestColours& usual) {
  constexpr std::size_t kMostKinds = 32;
  GraphContext context{assets, seed};
  ForestKinds forest{readWorldStructure(context)};
  if (forest.structure.biomes.size() > kMostKinds)
    assets.structure()["Biomes"].fail(fmt::format("a seam can mix at most {} biomes", kMostKinds),
                                      "merge some");
  for (const std::string& id : forest.structure.biomes)
    forest.kinds.push_back(readForestKind(id, requireBiome(assets, id)["Seam"], usual));
  return forest;
}

ForestMix spreadForestKinds(const ForestKinds& forest, const SharedLayout& layout, Dice dice,
                            const Workers& workers) {
  ForestMix mix{forest.kinds, Grid<std::uint8_t>::unset(layout, 0),
                std::vector((layout->size() + 1) * ForestMix::kCellsATile, forest.kinds.front().colours)};
  const Grid<BiomeCode> biomes = chooseBiomes(forest.structure, *layout, workers);
  forEachBlend(forest.structure, biomes, *layout, workers, [&](const Blend& blend) {
    blend.tile.forEachColumn([&](Slot slot, Column c) {
      mix.kind[slot] = static_cast<std::uint8_t>(drawKind(blend, slot % kTileArea, dice.at(c)));
    });
    forEachSquare<CellPos>(blend.tile.at.box(), [&](CellPos cell) {
      const Column middle = cell.origin() + Column{2, 2};
      mix.cells[mix.cellOf(middle)] = blendColours(forest.kinds, blend, TileLayout::withinTile(middle));
    });
  });
  return mix;
}
}  // namespace seam
