#include "libworld/survey/build_scan.h"

#include <algorithm>
#include <array>

#include "libsurvey/vectorised.h"
#include "libworld/era/words.h"
#include "libworld/survey/thin_walls.h"

namespace seam {
namespace {
/// Whether there is an item or unopened loot anywhere inside, as mods nest their inventories in many ways.
bool holdsSomething(const Nbt& tags, int depth = 0) {
  constexpr int kDeepest = 8;
  if (depth > kDeepest) return false;
  bool found = false;
  bool named = false;
  bool counted = false;
  const auto search = [&](const Nbt& inner) { found = found || holdsSomething(inner, depth + 1); };
  tags.forEachItem(search);
  tags.forEachMember([&](std::string_view key, const Nbt& value) {
    named |= key == "id";
    counted |= key == "Count" || key == "count" || key == "Slot";
    found |= key == "LootTable";
    if (key == "Items") value.forEachItem([&](const Nbt&) { found = true; });
    if (key == "item" || key == "Book" || key == "RecordItem") found |= static_cast<bool>(value["id"]);
    search(value);
  });
  return found || (depth > 0 && named && counted);
}

using SectionFlags = std::array<char, std::tuple_size_v<SectionCodes>>;

/// Flags at least the wanted codes. Comparing in vectors is quicker than looking each block
/// up, while there are few codes to look for.
void flagAnyOf(std::span<const std::uint16_t> wanted, const SectionCodes& codes, SectionFlags& flags) {
  constexpr std::size_t kFew = 24;
  flags.fill(static_cast<char>(wanted.size() > kFew));
  if (wanted.size() > kFew) return;
  for (const std::uint16_t one : wanted) {
    for (std::size_t i = 0; i < codes.size(); ++i) flags[i] = static_cast<char>(flags[i] | (codes[i] == one));
  }
}

class BuildScan {
 public:
  BuildScan(ChunkPos at, const Chunk& chunk, const CatalogCache& blocks, const SurfaceScan& surface)
      : origin_(at.origin()), chunk_(chunk), blocks_(blocks), surface_(surface) {}

  std::vector<BuildCell> run(const std::vector<Furnishing>& furnishings) && {
    for (const Section& section : chunk_.sections()) addBuiltBlocks(section);
    chunk_.blockEntities().forEachItem([&](const Nbt& entity) { addBlockEntity(entity); });
    for (const Furnishing& furnishing : furnishings) addFurnishing(furnishing);
    forEachThinWall(surface_.layers(), [&](std::size_t layer, std::size_t column, WallAxis axis) {
      addWall(column, surface_.topY() - static_cast<int>(layer), axis);
    });
    return std::move(cells_);
  }

 private:
  [[nodiscard]] BlockPos positionOf(std::size_t column, int y) const {
    return {origin_.x + static_cast<int>(column % 16), y, origin_.z + static_cast<int>(column / 16)};
  }

  [[nodiscard]] BlockFacts factsAt(std::size_t column, int y) const {
    const Section* section = chunk_.sectionAt(y);
    return section ? blocks_.factsOf(*section)[section->codeAt(y & 15, column)] : BlockFacts{.wild = true};
  }

  BuildCell& cellOf(BlockPos at) {
    const int bottom = chunk_.sections().front().bottom();
    const auto place = static_cast<std::size_t>((at.y - bottom) / 4 * 16 + (at.z & 12) + (at.x & 15) / 4);
    if (place >= numbers_.size()) numbers_.resize(place + 256);
    if (numbers_[place] == 0) {
      cells_.push_back({.origin = {at.x & ~3, at.y & ~3, at.z & ~3}});
      numbers_[place] = static_cast<std::uint16_t>(cells_.size());
    }
    return cells_[numbers_[place] - 1U];
  }

  BuildCell& add(std::size_t column, int y, const BlockFacts& facts, std::uint64_t BuildCell::* mask) {
    const BlockPos at = positionOf(column, y);
    BuildCell& cell = cellOf(at);
    if ((cell.blocks() & BuildCell::bitOf(at)) != 0) return cell;
    cell.*mask |= BuildCell::bitOf(at);
    cell.depth = std::min(cell.depth, surface_.columns().ground[column] - y);
    cell.valuable = cell.valuable || facts.valuable;
    cell.golden = cell.golden || facts.golden;
    if (mask == &BuildCell::built) cell.ingredients.add(facts.ingredients);
    if (cell.nameLead == 0) cell.name = facts.name;  // Boyer and Moore's majority vote
    cell.nameLead = static_cast<std::int8_t>(cell.nameLead + (cell.name == facts.name ? 1 : -1));
    return cell;
  }

  /// Whether it is set as a fold sets its lights: in a lagoon's floor, adrift in water, or on a lone post.
  [[nodiscard]] bool isScatteredLight(std::size_t column, int y, Fitting fitting) const {
    using enum Fitting;
    const auto is = [&](int up, Fitting wanted) { return factsAt(column, y + up).fitting == wanted; };
    const auto wet = [&](int up) { return (factsAt(column, y + up).form & form::kWet) != 0; };
    switch (fitting) {
      case Lamp:
        return (wet(1) && standsAlone(column, y)) || (is(1, Glass) && wet(2));
      case Glass:
        return wet(1) && is(-1, Lamp);
      case Pane:
        return wet(1) && wet(-1);
      case Post:
        return is(1, Flame) && !factsAt(column, y - 1).built && standsAlone(column, y);
      case Flame:
        return is(-1, Post) && isScatteredLight(column, y - 1, Post);
      default:
        return false;
    }
  }

  /// Data packs and folds grow trees and bushes of such leaves too, but not in straight rows on the ground.
  [[nodiscard]] bool isInHedge(std::size_t column, int y) const {
    constexpr int kShortestRow = 6;
    const auto placed = [&](Column c, int height) {
      return ChunkPos::of(c).origin() == origin_ && factsAt(withinChunk(c), height).fitting == Fitting::Hedge;
    };
    const Column c = positionOf(column, y).column();
    while (placed(c, y - 1)) --y;
    const auto stands = [&](Column at) {
      return placed(at, y) && form::kindOf(factsAt(withinChunk(at), y - 1).form) == BlockKind::Solid;
    };
    const auto inRow = [&](Column step) {
      int length = 1;
      for (Column next = c + step; stands(next); next = next + step) ++length;
      for (Column next = c - step; stands(next); next = next - step) ++length;
      return length >= kShortestRow;
    };
    return stands(c) && (inRow({1, 0}) || inRow({0, 1}));
  }

  /// Whether at most one block beside it, within the chunk, is built.
  [[nodiscard]] bool standsAlone(std::size_t column, int y) const {
    constexpr std::array<Column, 4> kBeside{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const Column c = positionOf(column, y).column();
    return std::ranges::count_if(kBeside, [&](Column side) {
             return ChunkPos::of(c + side) == ChunkPos::of(c) && factsAt(withinChunk(c + side), y).built;
           }) <= 1;
  }

  void addBuiltBlocks(const Section& section) {
    const BlockFacts* facts = blocks_.factsOf(section);
    const auto isBuilt = [&](const PaletteEntry& entry) { return facts[entry.code].built; };
    const std::span<const PaletteEntry> palette = chunk_.palette(section);
    if (std::ranges::none_of(palette, isBuilt)) return;
    std::vector<std::uint16_t> builtCodes;
    for (const PaletteEntry& entry : palette) {
      if (isBuilt(entry)) builtCodes.push_back(entry.code);
    }
    SectionCodes codes;
    section.unpack(codes);
    SectionFlags suspects;
    vectorised([&] { flagAnyOf(builtCodes, codes, suspects); });
    const std::string_view flags(suspects.data(), suspects.size());
    for (std::size_t i = flags.find(1); i != std::string_view::npos; i = flags.find(1, i + 1)) {
      const BlockFacts& block = facts[codes[i]];
      const std::size_t column = i % kChunkArea;
      const int y = section.bottom() + static_cast<int>(i / kChunkArea);
      if (block.built && (block.fitting == Fitting::Hedge ? isInHedge(column, y)
                                                          : !isScatteredLight(column, y, block.fitting)))
        add(column, y, block, &BuildCell::built);
    }
  }

  void addBlockEntity(const Nbt& entity) {
    const std::int64_t y = entity["y"].integer();
    if (y < kLowestY || y > kHighestY || !chunk_.sectionAt(static_cast<int>(y))) return;
    const std::size_t column = withinChunk(
        {static_cast<int>(entity["x"].integer() & 15), static_cast<int>(entity["z"].integer() & 15)});
    const BlockFacts facts = factsAt(column, static_cast<int>(y));
    const bool filled = holdsSomething(entity);
    if (!facts.built) {
      // Suspicious sand has loot, and some mods give their ores a block entity.
      const std::string id = plainName(entity["id"].string());
      const bool dug = id.ends_with("brushable_block") || id.ends_with("suspicious_sand");
      if (dug || (!filled && (facts.wild || id.ends_with("ore") || id.ends_with("ores")))) return;
    }
    BuildCell& cell = add(column, static_cast<int>(y), facts, &BuildCell::built);
    if (!filled) return;
    cell.filled |= BuildCell::bitOf(positionOf(column, static_cast<int>(y)));
    cell.stocked = true;
    cell.opened = cell.opened || (!entity["LootTable"] && fitsPatterns(plainName(entity["id"].string()),
                                                                       "*chest *Chest *barrel *shulker_box"));
  }

  void addFurnishing(const Furnishing& furnishing) {
    const BlockPos at = furnishing.at;
    if (chunk_.sections().empty() || at.y < chunk_.sections().front().bottom() || at.y > kHighestY) return;
    const BlockFacts facts{.name = furnishing.name,
                           .ingredients = furnishing.cart ? ingredientsOf("chest") : Ingredients{.fits = {}}};
    BuildCell& cell = add(withinChunk(at.column()), at.y, facts, &BuildCell::built);
    cell.filled |= BuildCell::bitOf(at);
    cell.stocked = cell.stocked || !furnishing.cart;
  }

  [[nodiscard]] bool raisesSpires(std::size_t column) const {
    const std::string& biome = blocks_.catalog().biomes.name(surface_.columns().biome[column]);
    return biome.ends_with("badlands") || biome.ends_with("frozen_ocean") || biome.ends_with("ice_spikes");
  }

  void addWall(std::size_t column, int y, WallAxis axis) {
    const BlockFacts facts = factsAt(column, y);
    if (isScatteredLight(column, y, facts.fitting)) return;
    if (facts.spires && raisesSpires(column)) return;
    BuildCell& cell = add(column, y, facts, &BuildCell::plain);
    if (axis == WallAxis::X) cell.wallAlongX = true;
    if (axis == WallAxis::Z) cell.wallAlongZ = true;
  }

  Column origin_;
  const Chunk& chunk_;
  const CatalogCache& blocks_;
  const SurfaceScan& surface_;
  std::vector<BuildCell> cells_;
  std::vector<std::uint16_t> numbers_;  // for each cube of the chunk, 1 + its place in cells_, or 0
};
}  // namespace

std::vector<BuildCell> findBuildCells(ChunkPos at, const Chunk& chunk, const CatalogCache& blocks,
                                      const SurfaceScan& surface,
                                      const std::vector<Furnishing>& furnishings) {
  return BuildScan(at, chunk, blocks, surface).run(furnishings);
}
}  // namespace seam
