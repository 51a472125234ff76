#include "libplanner/dress/tree_shapes.h"

#include "libplanner/noise/dice.h"

namespace seam {
namespace {
enum class Crown : std::uint8_t { Round, Cone, Flat, Weeping };

struct Species {
  std::string_view log;
  std::string_view leaves;
  Crown crown = Crown::Round;
};

constexpr Species kOak{"minecraft:oak_log", "minecraft:oak_leaves"};
constexpr Species kJungle{"minecraft:jungle_log", "minecraft:jungle_leaves"};
constexpr Species kBush{"minecraft:jungle_log", "minecraft:oak_leaves"};
constexpr Species kCherry{"minecraft:cherry_log", "minecraft:cherry_leaves", Crown::Flat};
constexpr Species kFig{"minecraft:oak_log", "minecraft:azalea_leaves", Crown::Weeping};
constexpr Species kSpruce{"minecraft:spruce_log", "minecraft:spruce_leaves", Crown::Cone};
constexpr Species kAcacia{"minecraft:acacia_log", "minecraft:acacia_leaves", Crown::Flat};
constexpr Species kBirch{"minecraft:birch_log", "minecraft:birch_leaves"};
constexpr Species kDarkOak{"minecraft:dark_oak_log", "minecraft:dark_oak_leaves"};

const Species& speciesOf(Tree::Kind kind, std::string_view biome) {
  constexpr std::array kByKind{&kJungle, &kBush, &kCherry, &kFig};
  constexpr std::array<std::pair<std::string_view, const Species*>, 9> kByBiome{{{"cherry", &kCherry},
                                                                                 {"taiga", &kSpruce},
                                                                                 {"snowy", &kSpruce},
                                                                                 {":grove", &kSpruce},
                                                                                 {"conifer", &kSpruce},
                                                                                 {"savanna", &kAcacia},
                                                                                 {"birch", &kBirch},
                                                                                 {"dark_forest", &kDarkOak},
                                                                                 {"jungle", &kJungle}}};
  if (kind != Tree::Kind::Native) return *kByKind[static_cast<std::size_t>(kind)];
  for (const auto& [word, species] : kByBiome) {
    if (biome.contains(word)) return *species;
  }
  return kOak;
}

/// The lowest and highest leaves of one column, from the top log. None if low > high.
struct Span {
  int low = 1;
  int high = 0;
};

class Grower {
 public:
  Grower(const Tree& tree, const Species& species, std::int64_t seed)
      : tree_(tree),
        species_(species),
        dice_(Dice(seed, "tree shape").at(tree.foot)),
        top_(tree.foot + BlockPos{0, tree.height - 1, 0}) {}

  std::vector<TreeBlock> grow() && {
    for (int y = 0; y < tree_.height; ++y) blocks_.push_back({tree_.foot + BlockPos{0, y, 0}, species_.log});
    const Box crown = Box{0, 0, 0, 0}.grown(tree_.radius);
    forEachColumn(crown, [&](Column off) {
      const Span span = leavesAt(off);
      for (int y = off == Column{} ? 1 : span.low; y <= span.high; ++y) add(off, y, species_.leaves);
    });
    if (tree_.kind == Tree::Kind::Jungle) {
      forEachColumn(crown.grown(1), [&](Column off) { hangLiana(off); });
      hangCocoa();
    }
    return std::move(blocks_);
  }

 private:
  void add(Column off, int y, std::string_view state) {
    blocks_.push_back({top_ + BlockPos{off.x, y, off.z}, state});
  }

  [[nodiscard]] Span leavesAt(Column off) const {
    const int radius = tree_.radius;
    const int squared = off.x * off.x + off.z * off.z;
    const int rim = radius * radius + radius;
    const Dice dice = dice_.at(off);
    if (squared > rim || (squared > radius * radius && dice.chance(0.3))) return {};
    const int room = 100 - 100 * squared / std::max(rim, 1);  // 100 at the trunk, 0 at the rim
    const int rough = dice.with(1).between(0, 24);
    Span span;
    switch (species_.crown) {
      case Crown::Round:
        span = {-(room + rough > 45 && radius > 1), (room * (radius + 1) / 2 + 25 + rough) / 80};
        break;
      case Crown::Flat:
        span = {0, room + rough > 62};
        break;
      case Crown::Weeping:
        span = {room < 45 ? -dice.with(2).between(0, 3) : 0, (room + 30 + rough) / 62};
        break;
      case Crown::Cone: {
        int rings = 0;
        while (rings * rings < squared) ++rings;
        const int high = 1 - rings * std::max(tree_.height - 2, 1) / std::max(radius, 1) + (rings > 0);
        const int low = std::min(3 - tree_.height, 0);
        span = {low, std::max(high, low)};
        break;
      }
    }
    return {std::max(span.low, 1 - tree_.height), off == Column{} ? std::max(span.high, 1) : span.high};
  }

  void hangLiana(Column off) {
    constexpr std::array<std::pair<Column, std::string_view>, 4> kHolds{
        {{{-1, 0}, "minecraft:vine[west=true]"},
         {{1, 0}, "minecraft:vine[east=true]"},
         {{0, -1}, "minecraft:vine[north=true]"},
         {{0, 1}, "minecraft:vine[south=true]"}}};
    const auto leafy = [&](Column c) { return leavesAt(c).low <= leavesAt(c).high; };
    const Dice dice = dice_.with("liana").at(off);
    if (!dice.chance(0.3) || leafy(off)) return;
    const auto* hold =
        std::ranges::find_if(kHolds, [&](const auto& side) { return leafy(off + side.first); });
    if (hold == kHolds.end()) return;
    const int length = std::min(dice.with(1).between(2, 4), tree_.height - 1);
    for (int y = 0; y < length; ++y) add(off, -y, hold->second);
  }

  void hangCocoa() {
    if (tree_.height < 4) return;
    add({1, 0}, -2, "minecraft:cocoa[age=2,facing=west]");
    if (dice_.with("cocoa").chance(0.5)) add({0, -1}, -2, "minecraft:cocoa[age=2,facing=south]");
  }

  const Tree& tree_;
  const Species& species_;
  Dice dice_;
  BlockPos top_;
  std::vector<TreeBlock> blocks_;
};
}  // namespace

std::string_view leavesOf(Tree::Kind kind, std::string_view biome) { return speciesOf(kind, biome).leaves; }

std::vector<TreeBlock> growTree(const Tree& tree, std::string_view biome, std::int64_t seed) {
  return Grower(tree, speciesOf(tree.kind, biome), seed).grow();
}
}  // namespace seam
