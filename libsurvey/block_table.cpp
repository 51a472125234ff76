#include "libsurvey/block_table.h"

#include "libsurvey/block_state.h"
#include "libsurvey/error.h"

namespace seam {
namespace {
using Words = std::initializer_list<std::string_view>;

bool mentions(std::string_view name, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return name.contains(word); });
}

bool isRockOrSoil(std::string_view name, BlockClass blockClass) {
  if (mentions(name, {"glowstone", "redstone_block", "redstone_lamp", "grindstone"}) || name == "clay") {
    return false;
  }
  if (!blockClass.built) return !mentions(name, {"pumpkin", "melon", "nest", "sponge"});
  return mentions(name, {"stone", "brick", "deepslate", "granite", "diorite", "andesite", "tuff", "basalt",
                         "terracotta", "obsidian", "prismarine", "quartz", "dirt", "farmland", "mud"});
}

BlockTraits traitsOf(std::string_view state, std::string_view name, BlockClass blockClass) {
  using enum BlockTrait;
  BlockTraits traits;
  const auto setIf = [&](bool holds, BlockTrait trait) { holds ? traits.set(trait) : void(); };
  const BlockKind kind = blockClass.kind;
  const bool solid = kind == BlockKind::Solid || kind == BlockKind::Log || kind == BlockKind::Ice;
  setIf(kind == BlockKind::Air, Air);
  setIf(kind == BlockKind::Water || blockClass.aquatic || (!solid && mentions(state, {"waterlogged=true"})),
        Water);
  setIf(kind == BlockKind::Lava, Lava);
  setIf(solid, Structural);
  setIf(!solid && !isFluid(traits), Replaceable);
  setIf(kind == BlockKind::Snow || (solid && kind != BlockKind::Log && isRockOrSoil(name, blockClass)),
        Ordinary);
  setIf(isFluid(traits) || kind == BlockKind::Leaves || (solid && !mentions(name, {"glass", "barrier"})),
        DimsLight);
  setIf(blockClass.blockEntity, Entity);
  setIf(name == "bedrock", Bedrock);
  setIf(state.ends_with(']') || name.ends_with("_stairs"), Oriented);
  return traits;
}
}  // namespace

BlockTable::BlockTable(BlockClassifier classifier)
    : classifier_(std::move(classifier)), traits_(pages_.size() * kPageSize) {
  findOrAdd("minecraft:air");
}

BlockId BlockTable::intern(std::string_view state) {
  const std::scoped_lock lock(adding_);
  const auto found = ids_.find(state);
  return found != ids_.end() ? found->second : findOrAdd(BlockState::parse(state).text());
}

BlockId BlockTable::findOrAdd(const std::string& state) {
  if (const auto found = ids_.find(state); found != ids_.end()) return found->second;
  const std::string name = state.substr(0, state.find('['));
  const BlockId plain = name == state ? BlockId::None : findOrAdd(name);
  const std::size_t number = ids_.size();
  const auto id = static_cast<BlockId>(number);
  if (id == BlockId::None) {
    throw InputError({}, "there are more than 65535 different block states", "work on a smaller area");
  }
  if (number % kPageSize == 0) pages_[number / kPageSize] = std::make_unique<Page>();
  Entry& added = entry(id);
  added.state = state;
  added.plain = plain == BlockId::None ? id : plain;
  added.blockClass = plain == BlockId::None ? classifier_(name) : classOf(plain);
  traits_[number] = traitsOf(state, withoutNamespace(name), added.blockClass);
  ids_.emplace(added.state, id);
  return id;
}

BlockId BlockTable::turnOriented(BlockId id, Turn turn) {
  std::atomic<BlockId>& known = entry(id).turns[turn.index()];
  if (known == BlockId::Air) known = intern(turnedState(state(id), turn));
  return known;
}
}  // namespace seam
