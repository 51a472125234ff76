#include "libworld/write/block_entities.h"

#include "libsurvey/block_class.h"
#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/valid_id.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
struct BlockEntityKind {
  std::string_view blocks;
  std::string_view id;     // empty: the block's own name
  std::string_view oldId;  // before 1.11
};
// The first row that fits. Any other block entity is named after its block.
constexpr BlockEntityKind kBlockEntityKinds[] = {
    {"ender_chest", "", "EnderChest"},
    {"trapped_chest", "", "Chest"},
    {"*chest", "chest", "Chest"},
    {"*_hanging_sign", "hanging_sign"},
    {"*_sign", "sign", "Sign"},
    {"*_banner", "banner", "Banner"},
    {"*_bed", "bed"},
    {"*_head *_skull", "skull", "Skull"},
    {"*shulker_box", "shulker_box"},
    {"*command_block", "command_block", "Control"},
    {"*campfire", "campfire"},
    {"*_shelf", "shelf"},
    {"*_statue", "copper_golem_statue"},
    {"suspicious_*", "brushable_block"},
    {"bee_nest", "beehive"},
    {"spawner", "mob_spawner", "MobSpawner"},
    {"moving_piston", "piston", "Piston"},
    {"beacon", "", "Beacon"},
    {"brewing_stand", "", "Cauldron"},
    {"comparator", "", "Comparator"},
    {"daylight_detector", "", "DLDetector"},
    {"dispenser", "", "Trap"},
    {"dropper", "", "Dropper"},
    {"enchanting_table", "", "EnchantTable"},
    {"end_gateway", "", "EndGateway"},
    {"end_portal", "", "Airportal"},
    {"furnace", "", "Furnace"},
    {"hopper", "", "Hopper"},
    {"jukebox", "", "RecordPlayer"},
    {"structure_block", "", "Structure"},
};

/// A table that the game lacks would leave the chest empty.
std::string_view lootTableFor(std::string_view table, int dataVersion) {
  constexpr std::pair<std::string_view, int> kLateTables[] = {
      {"woodland_mansion", kRelease1_11},
      {"buried_treasure shipwreck_* underwater_ruin_*", kRelease1_13},
      {"pillager_outpost village/*", kRelease1_14},
      {"bastion_* ruined_portal", kRelease1_16},
      {"ancient_city*", kRelease1_19},
      {"trial_chambers/*", kRelease1_21}};
  constexpr std::string_view kChests = "minecraft:chests/";
  for (const auto& [tables, since] : kLateTables) {
    if (dataVersion < since && table.starts_with(kChests) &&
        fitsPatterns(table.substr(kChests.size()), tables))
      return "minecraft:chests/simple_dungeon";
  }
  return table;
}

void writeTreasures(std::uint64_t bits, NbtWriter& out) {
  constexpr std::array<std::int16_t, 4> kItems{266, 265, 352, 367};  // gold, iron, bone, rotten flesh
  out.key(NbtTag::List, "Items");
  out.listOf(NbtTag::Compound, kItems.size());
  for (std::size_t i = 0; i < kItems.size(); ++i, bits >>= 8) {
    out.number("Slot", static_cast<std::int8_t>(i * 6 + (bits & 15) % 6));
    out.number("id", kItems[i]);
    out.number("Count", static_cast<std::int8_t>(1 + (bits >> 4 & 3)));
    out.number("Damage", std::int16_t{0});
    out.close();
  }
}
}  // namespace

std::string blockEntityId(std::string_view block, int dataVersion) {
  if (!isVanilla(block) || !classifyBlock(block).blockEntity) return {};
  std::string_view name = withoutNamespace(block);
  if (name.ends_with("_bed") && (dataVersion < kRelease1_12 || dataVersion >= kFirstWithoutBedEntities))
    return {};
  if (name == "trapped_chest" && dataVersion < kFirstWithPalettes) name = "chest";
  for (const BlockEntityKind& kind : kBlockEntityKinds) {
    if (!fitsPatterns(name, kind.blocks)) continue;
    if (dataVersion < kFirstWithNamespacedIds) return std::string(kind.oldId);
    return plainName(kind.id.empty() ? name : kind.id);
  }
  return plainName(name);
}

std::string newBlockEntity(const std::string& id, const NewBlockEntity& wanted, int dataVersion) {
  NbtWriter out;
  out.text("id", id);
  out.number("x", wanted.at.x);
  out.number("y", wanted.at.y);
  out.number("z", wanted.at.z);
  if (!wanted.lootTable.empty() && dataVersion >= kRelease1_9) {
    requireValidId(plainName(wanted.lootTable));
    out.text("LootTable", lootTableFor(plainName(wanted.lootTable), dataVersion));
    out.number("LootTableSeed", wanted.lootSeed);
  } else if (!wanted.lootTable.empty() && id == "Chest") {
    writeTreasures(static_cast<std::uint64_t>(wanted.lootSeed), out);
  }
  if ((id == "Sign" || id == "minecraft:sign") && dataVersion < kRelease1_20) {
    for (const char* line : {"Text1", "Text2", "Text3", "Text4"})
      out.text(line, dataVersion < kRelease1_8 ? "" : R"({"text":""})");
  }
  out.close();
  return std::move(out.bytes);
}
}  // namespace seam
