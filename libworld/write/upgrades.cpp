#include "libworld/write/upgrades.h"

#include <nlohmann/json.hpp>

#include <vector>

#include "libsurvey/block_class.h"
#include "libsurvey/error.h"
#include "libsurvey/json_text.h"
#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
class SignUpgrade {
 public:
  SignUpgrade(int from, int to) : from_(from), to_(to) {}

  Upgraded run(const Nbt& sign) && {
    if (from_ < kFirstWithSignBacks) {
      writeOldFront(sign);
    } else {
      for (const std::string_view name : {"front_text", "back_text"}) {
        const Nbt side = sign[name];
        std::vector<Nbt> lines;
        side["messages"].forEachItem([&](const Nbt& line) { lines.push_back(line); });
        writeSide(name, lines, side["color"], side["has_glowing_text"]);
      }
      out_.number("is_waxed", static_cast<std::int8_t>(sign["is_waxed"].integer()));
    }
    return {std::move(out_.bytes), "Text* Color GlowingText *_text is_waxed Bukkit.isEditable", whole_};
  }

 private:
  static constexpr std::array<std::string_view, 4> kLineNames{"Text1", "Text2", "Text3", "Text4"};

  void writeOldFront(const Nbt& sign) {
    if (to_ >= kFirstWithSignBacks) {
      std::vector<Nbt> lines(kLineNames.size());
      std::ranges::transform(kLineNames, lines.begin(), [&](std::string_view name) { return sign[name]; });
      writeSide("front_text", lines, sign["Color"], sign["GlowingText"]);
      return writeSide("back_text", {}, {}, {});
    }
    for (const std::string_view name : kLineNames) out_.text(name, upgradedLine(sign[name]));
    for (const std::string_view name : {"Color", "GlowingText"}) {
      if (const Nbt value = sign[name]) out_.copy(name, value);
    }
  }

  void writeSide(std::string_view name, std::vector<Nbt> lines, const Nbt& colour, const Nbt& glows) {
    lines.resize(kLineNames.size());
    out_.key(NbtTag::Compound, name);
    out_.key(NbtTag::List, "messages");
    out_.listOf(NbtTag::String, lines.size());
    for (const Nbt& line : lines) out_.text(upgradedLine(line));
    out_.text("color", colour ? colour.string() : "black");
    out_.number("has_glowing_text", static_cast<std::int8_t>(glows.integer()));
    out_.close();
  }

  /// Lines are plain before 1.8, JSON from then on, and may be plain again from 1.21.5.
  std::string upgradedLine(const Nbt& stored) {
    const std::string_view line = stored.string();
    whole_ &= !stored || stored.tag() == NbtTag::String;
    constexpr std::size_t kLongestPlainLine = 1024;  // so that it fits in a tag once it is quoted
    const bool isJson = !line.empty() && from_ < kFirstWithNbtText &&
                        (from_ > 0 || (line.contains('"') && nlohmann::json::accept(line)));
    if (!isJson)
      return to_ < kFirstWithNbtText ? quoteJson(line.substr(0, kLongestPlainLine)) : std::string(line);
    if (to_ < kFirstWithNbtText) return std::string(line);
    std::string words;
    try {
      addWords(parseJson(line, ""), words);
    } catch (const InputError&) {
      whole_ = false;
    }
    // Java stores these in a way of its own, and cannot load a chunk that has them in any other.
    const auto isUnusual = [](unsigned char byte) { return byte == 0 || byte >= 0xF0; };
    if (std::ranges::none_of(words, isUnusual)) return words;
    whole_ = false;
    return {};
  }

  void addWords(const nlohmann::json& part, std::string& words) {
    if (part.is_string()) {
      words += part.get_ref<const std::string&>();
    } else if (part.is_array()) {
      for (const nlohmann::json& item : part) addWords(item, words);
    } else if (part.is_object()) {
      std::size_t known = 0;
      for (const char* key : {"text", "extra"}) {
        if (!part.contains(key)) continue;
        addWords(part[key], words);
        ++known;
      }
      whole_ &= known == part.size();
    } else {
      whole_ &= part.is_null();
    }
  }

  int from_;
  int to_;
  bool whole_ = true;
  NbtWriter out_;
};

/// Each comes back as a new bee, as in a nest that the game has just made.
Upgraded upgradeHive(const Nbt& hive, int from, int to) {
  struct Names {
    std::string_view bees, entity, ticks, leastTicks;
  };
  const auto namesIn = [](int version) {
    return version < kFirstWithItemComponents
               ? Names{"Bees", "EntityData", "TicksInHive", "MinOccupationTicks"}
               : Names{"bees", "entity_data", "ticks_in_hive", "min_ticks_in_hive"};
  };
  const Names old = namesIn(from);
  const Names next = namesIn(to);
  bool named = false;
  std::vector<std::string> bees;
  hive[old.bees].forEachItem([&](const Nbt& bee) {
    named |= static_cast<bool>(bee[old.entity]["CustomName"]);
    NbtWriter out;
    out.key(NbtTag::Compound, next.entity);
    out.text("id", "minecraft:bee");
    out.close();
    out.number(next.ticks, static_cast<std::int32_t>(bee[old.ticks].integer()));
    out.number(next.leastTicks, static_cast<std::int32_t>(bee[old.leastTicks].integer()));
    out.close();
    bees.push_back(std::move(out.bytes));
  });
  NbtWriter out;
  out.compoundList(next.bees, bees);
  return {std::move(out.bytes), "Bees bees FlowerPos flower_pos", !named};
}

/// Today's name of the mob, if it is one that the game gives to spawners.
std::string_view spawnedMob(std::string_view id) {
  constexpr std::pair<std::string_view, std::string_view> kMobs[] = {
      {"Zombie", "zombie"},         {"Skeleton", "skeleton"},
      {"Spider", "spider"},         {"CaveSpider", "cave_spider"},
      {"Silverfish", "silverfish"}, {"Blaze", "blaze"},
      {"LavaSlime", "magma_cube"},  {"Pig", "pig"}};
  for (const auto& [old, name] : kMobs) {
    if (id == old || withoutNamespace(id) == name) return name;
  }
  return {};
}

Upgraded upgradeSpawner(const Nbt& spawner, int to) {
  const Nbt data = spawner["SpawnData"];
  const Nbt entity = data["entity"] ? data["entity"] : data;
  const std::string_view mob = spawnedMob((entity["id"] ? entity["id"] : spawner["EntityId"]).string());
  if (mob.empty() || to < kRelease1_11) return {};
  int details = 0;
  int choices = 0;
  entity.forEachMember([&](std::string_view name, const Nbt&) { details += name != "id"; });
  spawner["SpawnPotentials"].forEachItem([&](const Nbt&) { ++choices; });
  NbtWriter out;
  const bool nested = to >= kRelease1_18;
  out.key(NbtTag::Compound, "SpawnData");
  if (nested) out.key(NbtTag::Compound, "entity");
  out.text("id", plainName(mob));
  if (nested) out.close();
  out.close();
  spawner.forEachMember([&](std::string_view name, const Nbt& value) {
    if (fitsPatterns(name, "*Delay *Range SpawnCount MaxNearbyEntities")) out.copy(name, value);
  });
  return {std::move(out.bytes), "Spawn* EntityId *Delay *Range MaxNearbyEntities",
          details == 0 && choices <= 1};
}
}  // namespace

Upgraded upgradeBlockEntity(const Nbt& tags, std::string_view block, int from, int to) {
  const std::string_view name = withoutNamespace(block);
  if (to <= from) return {};
  if (name.ends_with("_sign")) return SignUpgrade(from, to).run(tags);
  if (name == "bee_nest" || name == "beehive") return upgradeHive(tags, from, to);
  return name == "spawner" ? upgradeSpawner(tags, to) : Upgraded{};
}
}  // namespace seam
