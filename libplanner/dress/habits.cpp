#include "libplanner/dress/habits.h"

#include <charconv>

#include "libsurvey/block_state.h"
#include "libsurvey/word_list.h"

namespace seam::dress {
namespace {
class HabitJudge {
 public:
  HabitJudge(const BlockTable& blocks, BlockId id)
      : state_(BlockState::parse(blocks.state(id))),
        name_(withoutNamespace(state_.name)),
        class_(blocks.classOf(id)),
        traits_(blocks.traits(id)) {}

  Habits judge() && {
    static const WordList kTimber("mangrove_roots bee_nest creaking_heart mushroom_stem mushroom_block");
    static const WordList kCrown("vine snow cocoa pale_hanging_moss mangrove_propagule moss_carpet");
    const BlockKind kind = class_.kind;
    const bool timber = kind == BlockKind::Log || (kind == BlockKind::Plant && kTimber.hasEndOf(name_));
    habits_.set(Habit::Known);
    setIf(kind == BlockKind::Air, Habit::Air);
    setIf(kind == BlockKind::Lava, Habit::Lava);
    setIf(kind == BlockKind::Log, Habit::Log);
    setIf(timber, Habit::Timber);
    setIf(timber || traits_.has(BlockTrait::Structural), Habit::Firm);
    setIf(class_.built, Habit::Built);
    setIf(class_.blockEntity || traits_.has(BlockTrait::Bedrock), Habit::Guarded);
    setIf(kind == BlockKind::Leaves, Habit::Leaves);
    setIf(kind == BlockKind::Leaves && property("persistent") != "true", Habit::Decays);
    setIf(kind == BlockKind::Leaves || kCrown.has(name_), Habit::Crown);
    setIf(kind == BlockKind::Snow, Habit::Snow);
    if (traits_.has(BlockTrait::Water)) judgeWater();
    if (kind == BlockKind::Solid || kind == BlockKind::Ice) judgeGround();
    if (!timber && (kind == BlockKind::Plant || kind == BlockKind::Small || kind == BlockKind::Snow))
      judgeHold();
    return habits_;
  }

 private:
  void setIf(bool holds, Habit habit) {
    if (holds) habits_.set(habit);
  }
  [[nodiscard]] std::string_view property(std::string_view key) const {
    const auto found = state_.properties.find(std::string(key));
    return found == state_.properties.end() ? std::string_view() : found->second;
  }

  void judgeWater() {
    const std::string_view text = class_.kind == BlockKind::Water ? property("level") : "0";
    unsigned level = 0;
    std::from_chars(text.data(), text.data() + text.size(), level);
    habits_.set(Habit::Water);
    setIf(level == 0, Habit::Still);
    habits_.bits |= std::min(level, 15U) << Habits::kLevelShift;
  }

  void judgeGround() {
    static const WordList kSoils("grass_block dirt podzol mycelium moss_block mud muddy_mangrove_roots");
    static const WordList kLoose("sand gravel concrete_powder");
    setIf(kSoils.hasEndOf(name_) && !class_.built, Habit::Soil);
    setIf(kLoose.hasEndOf(name_) && name_ != "soul_sand", Habit::Loose);
    setIf(name_ == "ice" || name_.ends_with("_ice"), Habit::Ice);
  }

  void judgeHold() {
    static const WordList kHanging(
        "cave_vines cave_vines_plant weeping_vines weeping_vines_plant hanging_moss hanging_roots "
        "spore_blossom hanging_sign");
    static const WordList kClinging(
        "vine lichen sculk_vein resin_clump cocoa ladder lever button tripwire_hook wall_fan wall_torch "
        "wall_sign wall_banner ivy");
    static const WordList kUnrooted("carpet pad sea_pickle cactus dead_bush pumpkin melon leaf_litter");
    if (name_ == "light" || name_ == "cobweb" || name_ == "structure_void") return;
    if (kHanging.hasEndOf(name_) || property("hanging") == "true") return habits_.set(Habit::Hangs);
    if (kClinging.hasEndOf(name_)) return judgeFaces();
    habits_.set(Habit::Stands);
    setIf(property("half") == "lower", Habit::Hangs);
    setIf(class_.kind == BlockKind::Plant && !habits_.has(Habit::Water) && property("half") != "upper" &&
              !kUnrooted.hasEndOf(name_),
          Habit::Rooted);
  }

  void judgeFaces() {
    habits_.set(Habit::Clings);
    for (std::size_t face = 0; face < kFaces.size(); ++face) {
      // A cocoa pod faces its log, and everything else faces away from what holds it.
      const std::string_view facing = kFaceNames[name_ == "cocoa" ? face : face ^ 1U];
      const bool holds =
          property(kFaceNames[face]) == "true" || (property("facing") == facing && property("face").empty());
      if (holds) habits_.bits |= static_cast<std::uint32_t>(Habit::West) << face;
    }
  }

  BlockState state_;
  std::string_view name_;
  BlockClass class_;
  BlockTraits traits_;
  Habits habits_;
};
}  // namespace

HabitTable::HabitTable(const BlockTable& blocks)
    : blocks_(blocks), known_(static_cast<std::size_t>(BlockId::None) + 1) {
  known_.back() = static_cast<std::uint32_t>(Habit::Known) | static_cast<std::uint32_t>(Habit::Firm);
}

std::uint32_t HabitTable::learn(BlockId id) const {
  const std::uint32_t bits = HabitJudge(blocks_, id).judge().bits;
  known_[static_cast<std::size_t>(id)].store(bits, std::memory_order_relaxed);
  return bits;
}

BlockId withProperty(BlockTable& blocks, BlockId id, std::string_view key, std::string_view value) {
  if (id == BlockId::None || id == blocks.plain(id)) return id;
  BlockState state = BlockState::parse(blocks.state(id));
  const auto found = state.properties.find(std::string(key));
  if (found == state.properties.end()) return id;
  found->second = value;
  return blocks.intern(state.text());
}
}  // namespace seam::dress
