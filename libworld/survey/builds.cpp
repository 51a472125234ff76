#include "libworld/survey/builds.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "libworld/survey/structures.h"

namespace seam {
namespace {
using Cells = std::vector<const BuildCell*>;

/// Sets of cells that touch, corners included.
std::vector<Cells> groupTouching(Cells cells) {
  const auto originOf = [](const BuildCell* cell) { return cell->origin; };
  std::ranges::sort(cells, {}, originOf);
  std::vector<std::size_t> parents(cells.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](std::size_t at) {
    while (parents[at] != at) at = parents[at] = parents[parents[at]];
    return at;
  };
  // Each row of neighbours along z that sorts earlier is swept once, alongside the cells.
  constexpr int kSide = BuildCell::kSide;
  for (const BlockPos row :
       {BlockPos{0, 0, 0}, {0, -kSide, 0}, {-kSide, -kSide, 0}, {-kSide, 0, 0}, {-kSide, kSide, 0}}) {
    for (std::size_t at = 0, first = 0; at < cells.size(); ++at) {
      const BlockPos middle = cells[at]->origin + row;
      while (cells[first]->origin < middle - BlockPos{0, 0, kSide}) ++first;
      for (std::size_t other = first; other < at && cells[other]->origin <= middle + BlockPos{0, 0, kSide};
           ++other) {
        const std::size_t a = rootOf(at);
        const std::size_t b = rootOf(other);
        parents[std::max(a, b)] = std::min(a, b);
      }
    }
  }
  std::vector<Cells> groups(cells.size());
  for (std::size_t at = 0; at < cells.size(); ++at) groups[rootOf(at)].push_back(cells[at]);
  std::erase_if(groups, [](const Cells& group) { return group.empty(); });
  return groups;
}

struct Tally {
  int built = 0;
  int plain = 0;
  bool dear = false;
  bool wallAlongX = false;
  bool wallAlongZ = false;
  Ingredients ingredients;

  explicit Tally(const Cells& cells) {
    for (const BuildCell* cell : cells) {
      built += std::popcount(cell->built);
      plain += std::popcount(cell->plain);
      dear |= cell->dear();
      wallAlongX |= cell->wallAlongX;
      wallAlongZ |= cell->wallAlongZ;
      ingredients.add(cell->ingredients);
    }
  }
  [[nodiscard]] bool walled() const { return wallAlongX && wallAlongZ; }
  [[nodiscard]] bool resembles(Recipe recipe) const {
    return ingredients.fits.has(recipe) && ingredients.tells.has(recipe);
  }
};

/// Whether cells that all fit the recipe are that structure, and not a house of the same blocks.
bool isBuriedStructure(const Cells& cells, Recipe recipe) {
  constexpr int kLargestDungeon = 400;
  std::size_t open = 0;
  std::size_t deep = 0;
  std::size_t telling = 0;
  for (const BuildCell* cell : cells) {
    open += cell->depth <= 0;
    deep += cell->depth > kSurfaceDepth;
    telling += cell->ingredients.tells.has(recipe);
  }
  const bool buried = open * 8 < cells.size();
  if (recipe == Recipe::Mineshaft) return buried && telling * 4 >= cells.size();
  // Players line their tunnels with the same bricks.
  if (recipe == Recipe::Stronghold)
    return std::min(deep, telling) * 2 > cells.size() && open * 32 < cells.size();
  // A cave or a mineshaft may have taken its spawner, and a ravine may have laid it open.
  const Tally tally(cells);
  const bool mossy = tally.ingredients.tells.has(Recipe::Boulder);
  return mossy && (buried || (telling > 0 && tally.built <= kLargestDungeon));
}

/// Mossy cobblestone alone, under the ground: a fold's fill is full of it.
bool isMossyRock(const BuildCell& cell) {
  return cell.ingredients.fits.has(Recipe::Boulder) && cell.depth > 0 && cell.plain == 0 &&
         cell.filled == 0 && !cell.wallAlongX && !cell.wallAlongZ;
}

class Judge {
 public:
  Judge(const Findings& findings, const NameTable& blockNames, std::int64_t livedInTicks)
      : findings_(findings), blockNames_(blockNames), livedInTicks_(livedInTicks) {}

  void add(Cells cells) {
    for (Cells& group : groupTouching(std::move(cells))) {
      const auto addAs = [&](Recipe recipe) { return addBuriedStructure(group, recipe); };
      if (!addAs(Recipe::Mineshaft) && !addAs(Recipe::Dungeon) && !addAs(Recipe::Stronghold)) {
        addBuild(std::move(group));
      }
    }
  }

  std::vector<Build> builds;

 private:
  /// Players dig into these, so most of a group is enough, and the rest is judged anew.
  bool addBuriedStructure(const Cells& group, Recipe recipe) {
    Cells own;
    Cells rest;
    for (const BuildCell* cell : group) {
      const bool stocked = cell->stocked && recipe == Recipe::Mineshaft;
      (cell->ingredients.fits.has(recipe) && cell->built != 0 && !stocked ? own : rest).push_back(cell);
    }
    if (own.size() < rest.size() || !isBuriedStructure(own, recipe)) return false;
    const int blocks = Tally(own).built;
    builds.push_back({.origin = Feature::Origin::Structure,
                      .name = std::string(nameOf(recipe)),
                      .cells = std::move(own),
                      .blocks = blocks,
                      .surfaceDepth = INT32_MIN});
    add(std::move(rest));
    return true;
  }

  void addBuild(Cells group) {
    constexpr int kLeastWalls = 24;  // a hut of 5x5, less its door
    constexpr int kLargestWell = 16;
    constexpr int kLittleThingsDepth = 2;
    const Tally tally(group);
    const bool hut = tally.walled() && tally.plain >= kLeastWalls;
    if (!hut && (tally.built == 0 || (tally.resembles(Recipe::Boulder) && !tally.walled()) ||
                 (tally.resembles(Recipe::DesertWell) && tally.built <= kLargestWell))) {
      return;
    }
    const std::string_view structure = lookalike(group, tally);
    const bool generated = !structure.empty();
    const int blocks = tally.built + tally.plain;
    const bool little = !hut && blocks < kLeastBuild && !generated;
    builds.push_back({.origin = generated ? Feature::Origin::Structure : Feature::Origin::Player,
                      .name = generated ? std::string(structure) : commonestBlock(group),
                      .cells = {},
                      .blocks = blocks,
                      .little = little,
                      .plain = hut && tally.plain > tally.built,
                      .distinctive = tally.built > 0 && !tally.ingredients.fits.has(Recipe::Dungeon) &&
                                     !tally.ingredients.fits.has(Recipe::Stronghold),
                      .precious = little && (tally.dear || isLivedIn(group)),
                      .surfaceDepth = little ? kLittleThingsDepth : kSurfaceDepth});
    builds.back().cells = std::move(group);
  }

  /// The structure that a group seems to be, or empty.
  [[nodiscard]] std::string_view lookalike(const Cells& group, const Tally& tally) const {
    using enum Recipe;
    for (const Recipe recipe : {DesertPyramid, JunglePyramid, SwampHut, Monument}) {
      if (tally.built >= kLeastBuild && tally.resembles(recipe)) return nameOf(recipe);
    }
    if (tally.built > 0 && tally.ingredients.fits.has(Village) && isNearVillager(group))
      return nameOf(Village);
    return lostStructure(group);
  }

  [[nodiscard]] std::string_view lostStructure(const Cells& group) const {
    std::map<std::string_view, std::size_t> cells;
    for (const BuildCell* cell : group) {
      for (const std::string& name : chunkOf(*cell).lostStructures) {
        if (cell->depth > kSurfaceDepth || !isUnderground(name)) ++cells[name];
      }
    }
    const auto most =
        std::ranges::find_if(cells, [&](const auto& entry) { return entry.second * 2 > group.size(); });
    return most == cells.end() ? std::string_view() : most->first;
  }

  [[nodiscard]] const ChunkFindings& chunkOf(const BuildCell& cell) const {
    return *findings_.find(ChunkPos::of(cell.origin.column()));
  }

  [[nodiscard]] bool isNearVillager(const Cells& group) const {
    constexpr int kVillageReach = 64;
    const Column at = group[group.size() / 2]->origin.column();
    bool found = false;
    forEachSquare<ChunkPos>(Box::spanning(at, at).grown(kVillageReach), [&](ChunkPos near) {
      const ChunkFindings* chunk = findings_.find(near);
      found |= chunk && chunk->hasVillager;
    });
    return found;
  }

  [[nodiscard]] bool isLivedIn(const Cells& group) const {
    return std::ranges::any_of(group, [&](const BuildCell* cell) {
      return chunkOf(*cell).facts.inhabitedTicks > livedInTicks_ ||
             blockNames_.name(cell->name).ends_with("_bed");
    });
  }

  [[nodiscard]] std::string commonestBlock(const Cells& group) const {
    std::map<std::uint16_t, int> byNumber;
    for (const BuildCell* cell : group) byNumber[cell->name] += cell->count();
    std::map<std::string_view, int> counts;  // numbers depend on the threads, so names settle a tie
    for (const auto& [number, count] : byNumber) counts[blockNames_.name(number)] = count;
    return std::string(
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first);
  }

  const Findings& findings_;
  const NameTable& blockNames_;
  std::int64_t livedInTicks_;
};
}  // namespace

std::vector<Build> gatherBuilds(const Findings& findings, const NameTable& blockNames,
                                std::int64_t livedInTicks) {
  Cells cells;
  for (const ChunkFindings& chunk : findings.chunks) {
    for (const BuildCell& cell : chunk.cells) {
      if (!isMossyRock(cell)) cells.push_back(&cell);
    }
  }
  Judge judge(findings, blockNames, livedInTicks);
  judge.add(std::move(cells));
  return std::move(judge.builds);
}

std::vector<BlockPos> storesIn(std::span<const Build> builds) {
  std::vector<BlockPos> stores;
  for (const Build& build : builds) {
    if (build.origin != Feature::Origin::Player) continue;
    for (const BuildCell* cell : build.cells)
      cell->forEach(cell->filled, [&](BlockPos at) { stores.push_back(at); });
  }
  std::ranges::sort(stores);
  return stores;
}
}  // namespace seam
