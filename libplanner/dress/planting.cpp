#include "libplanner/dress/passes.h"
#include "libplanner/dress/tree_shapes.h"
#include "libplanner/structure/position_index.h"

namespace seam::dress {
namespace {
constexpr int kDecays = 7;  // the distance at which leaves do

class Planter {
 public:
  explicit Planter(Worksite& site) : site_(site) {}

  void plant(const Tree& tree) {
    Plot* plot = site_.plotOf(tree.foot.column());
    if (!plot || !hasRoom(tree)) return;
    const Land& land = site_.job.after.land;
    const std::vector<TreeBlock> blocks =
        growTree(tree, land.biomeNames[land.biome[tree.foot.column()]], site_.config.seed);
    kind_ = tree.kind;
    site_.set(tree.foot + kDown, (*plot->kit)[Role::Dirt]);
    const auto height = static_cast<std::size_t>(tree.height);
    for (const TreeBlock& log : std::span(blocks).first(height)) site_.set(log.at, formsOf(log).front());
    for (BlockPos p = tree.foot + BlockPos{0, tree.height, 0}; site_.habits(p).has(Habit::Stands); ++p.y) {
      if (!site_.set(p, BlockId::Air)) break;
    }
    const auto leavesEnd =
        std::find_if(blocks.begin() + tree.height, blocks.end(),
                     [](const TreeBlock& block) { return !block.state.ends_with("leaves"); });
    growCrown({blocks.begin(), leavesEnd}, height);
    std::for_each(leavesEnd, blocks.end(), [&](const TreeBlock& block) { hang(block); });
    const PlannedColumn& column = site_.column(tree.foot.column());
    if (column.snowy && !column.traits.has(Trait::Biome)) snowOn({blocks.begin(), leavesEnd}, *plot->kit);
  }

 private:
  /// A block, and for leaves each distance from 1 to 6 and then the form that never decays.
  using Forms = std::array<BlockId, kDecays + 1>;

  [[nodiscard]] bool hasRoom(const Tree& tree) const {
    if (!site_.column(tree.foot.column()).free() || !site_.habits(tree.foot + kDown).has(Habit::Firm))
      return false;
    for (BlockPos p = tree.foot; p.y < tree.foot.y + tree.height; ++p.y) {
      if (site_.habits(p).hasAny(Habit::Firm, Habit::Water, Habit::Lava, Habit::Built, Habit::Clings))
        return false;
    }
    return site_.plotOf(tree.foot.column())->edits->writable().contains(tree.foot.y + tree.height);
  }

  [[nodiscard]] BlockId blockFor(const Kit& kit, std::string_view state) const {
    const bool log = state.ends_with("_log");
    const bool leaves = state.ends_with("leaves");
    if (kind_ == Tree::Kind::Bonsai) return kit[log ? Role::BonsaiLog : Role::BonsaiLeaves];
    if (kind_ == Tree::Kind::Fig) return kit[log ? Role::FigLog : Role::FigLeaves];
    if (log) return kit.swapped(std::string(state) + "[axis=y]");
    if (leaves) return kit.swapped(std::string(state) + "[distance=7,persistent=false,waterlogged=false]");
    for (std::size_t face = 0; face < 4; ++face) {
      if (state.contains(std::string(kFaceNames[face]) + "=true")) return kit.clinging(Role::Vine, face);
    }
    return kit.swapped(state);
  }

  /// The block must lie in a loaded chunk.
  const Forms& formsOf(const TreeBlock& block) {
    const Kit* kit = site_.plotOf(block.at.column())->kit;
    const auto [known, added] = forms_.try_emplace({kit, kind_, block.state.data()});
    Forms& forms = known->second;
    if (!added) return forms;
    forms.fill(blockFor(*kit, block.state));
    if (!block.state.ends_with("leaves")) return forms;
    for (std::size_t distance = 1; distance < kDecays; ++distance)
      forms[distance] = withProperty(site_.blocks, forms.front(), "distance", std::to_string(distance));
    forms.back() = withProperty(site_.blocks, forms.front(), "persistent", "true");
    return forms;
  }

  /// Grows out from the logs, so that each leaf knows its distance, and none is cut off by what is in the
  /// way.
  void growCrown(std::span<const TreeBlock> blocks, std::size_t logs) {
    PositionIndex shape(blocks.size());
    for (const TreeBlock& block : blocks) shape.add(block.at);
    std::vector<int> distances(blocks.size(), -1);
    std::vector<std::size_t> grown;
    for (std::size_t log = 0; log < logs; ++log) distances[grown.emplace_back(log)] = 0;
    for (std::size_t next = 0; next < grown.size(); ++next) {
      const std::size_t from = grown[next];
      for (const BlockPos face : kFaces) {
        const std::size_t to = shape.find(blocks[from].at + face);
        if (to >= blocks.size() || distances[to] >= 0) continue;
        distances[to] = distances[from] + 1;
        if (addLeaf(blocks[to], distances[to])) grown.push_back(to);
      }
    }
  }

  /// Whether leaves are there now.
  bool addLeaf(const TreeBlock& leaf, int distance) {
    const Habits there = site_.habits(leaf.at);
    if (!there.has(Habit::Air)) return there.has(Habit::Leaves);
    return site_.set(leaf.at, formsOf(leaf)[static_cast<std::size_t>(std::min(distance, kDecays))]);
  }

  void snowOn(std::span<const TreeBlock> crown, const Kit& kit) {
    for (const TreeBlock& block : crown) {
      if (site_.habits(block.at).has(Habit::Leaves) && site_.isAir(block.at + kUp))
        site_.set(block.at + kUp, kit[Role::SnowLayer]);
    }
  }

  /// Lianas and cocoa pods, where what they hang from has grown.
  void hang(const TreeBlock& block) {
    if (!site_.isAir(block.at)) return;
    const BlockId id = formsOf(block).front();
    const unsigned faces = site_.habits(id).faces();
    bool held = site_.at(block.at + kUp) == id;
    for (std::size_t face = 0; face < 4; ++face) {
      held = held || ((faces >> face & 1U) != 0 &&
                      site_.habits(block.at + kFaces[face]).hasAny(Habit::Log, Habit::Leaves));
    }
    if (held) site_.set(block.at, id);
  }

  Worksite& site_;
  Tree::Kind kind_ = Tree::Kind::Jungle;
  std::map<std::tuple<const Kit*, Tree::Kind, const char*>, Forms> forms_;
};
}  // namespace

void plantTrees(Worksite& site, std::span<const Tree* const> trees) {
  Planter planter(site);
  for (const Tree* tree : trees) planter.plant(*tree);
}
}  // namespace seam::dress
