#include "libworld/write/containers.h"

#include <fmt/core.h>

#include <map>
#include <vector>

#include "libsurvey/legacy_names.h"
#include "libworld/anvil/contents.h"
#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"
#include "libworld/write/block_entities.h"
#include "libworld/write/upgrades.h"

namespace seam {
namespace {
/// The same for the same value, whatever the order of its keys. Needs NBT that was walked, which bounds its
/// depth.
std::string canonicalBytes(const Nbt& value) {
  if (value.tag() != NbtTag::Compound && value.tag() != NbtTag::List) return std::string(value.bytes());
  std::map<std::string_view, std::string> members;
  value.forEachMember(
      [&](std::string_view name, const Nbt& member) { members[name] = canonicalBytes(member); });
  std::string bytes(1, '{');
  for (const auto& [name, member] : members) bytes.append(name).append(1, '=').append(member);
  value.forEachItem([&](const Nbt& item) { bytes += canonicalBytes(item); });
  return bytes + '}';
}

struct RenamedItem {
  int since;
  std::string_view from;
  std::string_view to;
};
// Besides the items of renamed blocks.
constexpr RenamedItem kRenamedItems[] = {
    {kRelease1_14, "minecraft:rose_red", "minecraft:red_dye"},
    {kRelease1_14, "minecraft:cactus_green", "minecraft:green_dye"},
    {kRelease1_14, "minecraft:dandelion_yellow", "minecraft:yellow_dye"},
    {kRelease1_16, "minecraft:zombie_pigman_spawn_egg", "minecraft:zombified_piglin_spawn_egg"},
    {kRelease1_20_5, "minecraft:scute", "minecraft:turtle_scute"}};

std::string_view itemNameIn(std::string_view name, int from, int to) {
  for (const RenamedItem& renamed : kRenamedItems) {
    if (name == renamed.from || name == renamed.to) return to < renamed.since ? renamed.from : renamed.to;
  }
  return storedBlockName(modernBlockName(name, from), to);
}

std::int64_t countOf(const Nbt& stack) {
  return std::max<std::int64_t>({1, stack["Count"].integer(), stack["count"].integer()});
}

/// Releases between which items and block entities kept their form share a number.
std::ptrdiff_t formNumber(int dataVersion) {
  constexpr std::array kNewForms{kRelease1_8,
                                 kRelease1_9,
                                 kFirstWithNamespacedIds,
                                 kFirstWithPalettes,
                                 kRelease1_14,
                                 kRelease1_16,
                                 kRelease1_18,
                                 kRelease1_20,
                                 kFirstWithItemComponents,
                                 kRelease1_21_4,
                                 kRelease1_21_5,
                                 kRelease26_1,
                                 kFirstWithShortPalettes};
  return std::ranges::upper_bound(kNewForms, dataVersion) - kNewForms.begin();
}

/// Some kinds of block entity changed less often than the rest.
bool keepsItsForm(std::string_view block, int from, int to) {
  struct Span {
    std::string_view blocks;
    int first, end;
  };
  constexpr Span kSteady[] = {{"*_banner", kRelease1_13, kFirstWithItemComponents},
                              {"*_head *_skull", kRelease1_16, kFirstWithItemComponents}};
  return formNumber(from) == formNumber(to) || std::ranges::any_of(kSteady, [&](const Span& span) {
           return std::min(from, to) >= span.first && std::max(from, to) < span.end &&
                  fitsPatterns(block, span.blocks);
         });
}

/// Nothing for one whose name cannot be told in that version.
std::string carriedStack(const Nbt& stack, int from, int to, bool& whole) {
  // From 1.13 until components came, an item's enchantments, name and wear kept their form.
  const bool sameForm = formNumber(from) == formNumber(to) ||
                        (std::min(from, to) >= kRelease1_13 && std::max(from, to) < kFirstWithItemComponents);
  const std::string_view name = itemNameIn(stack["id"].string(), from, to);
  const bool flattened = (from < kFirstWithPalettes) != (to < kFirstWithPalettes);
  if (flattened || (!sameForm && (stack["tag"] || stack["components"]))) whole = false;
  if (name.empty() || (flattened && stack["Damage"].integer() != 0)) {
    whole = false;
    return {};
  }
  NbtWriter out;
  out.text("id", name);
  if (to < kFirstWithItemComponents) {
    out.number("Count", static_cast<std::int8_t>(countOf(stack)));
  } else {
    out.number("count", static_cast<std::int32_t>(countOf(stack)));
  }
  stack.forEachMember([&](std::string_view key, const Nbt& value) {
    if (key == "Slot" || (key == "Damage" && !flattened) ||
        (sameForm && (key == "tag" || key == "components")))
      out.copy(key, value);
  });
  out.close();
  return std::move(out.bytes);
}

/// A default that the game would write by itself.
bool isBlank(const Nbt& value) {
  return value.bytes().find_first_not_of('\0', value.tag() == NbtTag::List ? 1 : 0) == std::string_view::npos;
}
}  // namespace

bool holdTheSame(const Nbt& one, int oneVersion, const Nbt& other, int otherVersion) {
  const bool named = std::min(oneVersion, otherVersion) >= kRelease1_13;
  const auto contentsOf = [&](const Nbt& holder, int version) {
    std::vector<std::string> contents;
    if (holder["LootTable"]) contents.emplace_back("loot");
    forEachStack(holder, [&](const Nbt& stack) {
      contents.push_back(
          oneVersion == otherVersion
              ? canonicalBytes(stack)
              : fmt::format("{} {} {}", stack["Slot"].integer(), countOf(stack),
                            named ? itemNameIn(stack["id"].string(), version, kNewestKnownVersion) : ""));
    });
    std::ranges::sort(contents);
    return contents;
  };
  return contentsOf(one, oneVersion) == contentsOf(other, otherVersion);
}

CarriedOver carryOver(const Nbt& blockEntity, std::string_view block, int from, int to) {
  if (from == to || !isVanilla(block)) return {std::string(blockEntity.bytes())};
  const std::string id = blockEntityId(block, to);
  if (id.empty()) return {};
  const bool sameForm = keepsItsForm(block, from, to);
  const Upgraded upgraded = sameForm ? Upgraded{} : upgradeBlockEntity(blockEntity, block, from, to);
  CarriedOver carried{.whole = upgraded.whole};
  NbtWriter out;
  out.text("id", id);
  out.bytes += upgraded.members;
  blockEntity.forEachMember([&](std::string_view name, const Nbt& value) {
    if (fitsPatterns(name, upgraded.replace)) return;
    if (name == "Items") {
      std::vector<std::string> stacks;
      value.forEachItem(
          [&](const Nbt& stack) { stacks.push_back(carriedStack(stack, from, to, carried.whole)); });
      std::erase(stacks, "");
      out.compoundList(name, stacks);
    } else if (name != "id" && (sameForm || fitsPatterns(name, "x y z LootTable LootTableSeed"))) {
      out.copy(name, value);
    } else if (name != "id" && !isBlank(value)) {
      carried.whole = false;
    }
  });
  out.close();
  carried.bytes = std::move(out.bytes);
  return carried;
}
}  // namespace seam
