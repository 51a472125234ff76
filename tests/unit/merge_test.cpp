#include <random>

#include "libsurvey/error.h"
#include "libworld/anvil/contents.h"
#include "libworld/anvil/nbt_writer.h"
#include "libworld/write/containers.h"
#include "libworld/write/side_records.h"
#include "tests/support/editing.h"
#include "tests/support/made_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// A job, then play, then an undo, all in one chunk.
class Undone : public testing::Test {
 protected:
  void start() {
    made.save(dir / "world");
    world.emplace(openWorld(dir / "world"));
  }
  void job(const std::function<void(Editor)>& change) {
    if (!world) start();
    before = nbtOf(world->world(), chunk);
    play(change);
    after = nbtOf(world->world(), chunk);
  }
  void play(const std::function<void(Editor)>& change) { edit(*world, chunk.box(), change); }
  /// As if the game had saved the chunk in that state.
  void saveAs(const MadeWorld& state) {
    world->put(RecordKind::Region, chunk, {Compression::None, state.encode().at(chunk)});
  }
  void port(const MadeWorld& state) {
    start();
    before = nbtOf(world->world(), chunk);
    saveAs(state);
    after = nbtOf(world->world(), chunk);
  }

  /// Returns the names in the conflicts.
  std::vector<std::string> undo() {
    added.note(before, after);
    merged = ChunkMerger(world->world(), added).merge(chunk, before, after, nbtOf(world->world(), chunk));
    putNbt(*world, chunk, merged.restored);
    std::vector<std::string> names;
    names.reserve(merged.conflicts.size());
    for (const Conflict& conflict : merged.conflicts) names.emplace_back(withoutNamespace(conflict.name));
    return names;
  }
  [[nodiscard]] std::string at(BlockPos pos) const { return stateAt(world->world(), pos); }
  /// Of the chunk, against how it was before the job.
  [[nodiscard]] std::size_t blocksDiffering() {
    StagedWorld earlier(&*world);
    putNbt(earlier, chunk, before);
    std::size_t count = 0;
    edit(earlier, chunk.box(), [&](Editor old) {
      edit(*world, chunk.box(), [&](Editor now) {
        const Box box = chunk.box();
        forEachBlock({{box.x0, 0, box.z0}, {box.x1, 130, box.z1}}, [&](BlockPos pos) {
          count += old.edits.blocks().state(old.edits.at(pos)) != now.edits.blocks().state(now.edits.at(pos));
        });
      });
    });
    return count;
  }

  ChunkPos chunk;
  Scratch dir;
  MadeWorld made{chunk.box()};
  std::optional<StagedWorld> world;
  ChunkNbt before, after;
  AddedEntities added;
  MergedChunk merged;
};

void makeLagoon(Editor editor) {
  editor.fill({{0, 60, 0}, {7, 62, 15}}, "water");
  editor.fill({{0, 63, 0}, {7, 63, 15}}, "air");
  editor.fill({{8, 63, 0}, {15, 63, 15}}, "grass_block");
  editor.fill({{10, 70, 10}, {12, 70, 12}}, "jungle_leaves[distance=1,persistent=false]");
  editor.set({10, 69, 10}, "vine[up=true]");
  editor.set({8, 64, 2}, "sugar_cane");
  editor.set({13, 64, 3}, "oak_sapling");
  editor.set({1, 60, 1}, "kelp");
  editor.set({14, 66, 14}, "sand");
  editor.set({14, 64, 8}, "copper_block");
  EditedChunk& chunk = *editor.edits.open({0, 0});
  chunk.biome = {"tinfoil:ley_seam"};
  chunk.biome.from.fill(48);
}

TEST_F(Undone, WhatTheGameDoesByItselfIsNoConflict) {
  job(makeLagoon);
  play([](Editor game) {
    game.fill({{10, 66, 10}, {10, 68, 10}}, "vine[north=true]");
    game.fill({{8, 64, 2}, {8, 66, 2}}, "sugar_cane[age=4]");
    game.fill({{1, 60, 1}, {1, 61, 1}}, "kelp_plant");
    game.set({1, 62, 1}, "kelp");
    game.fill({{12, 67, 2}, {14, 68, 4}}, "oak_leaves[distance=1,persistent=false]");
    game.fill({{13, 64, 3}, {13, 67, 3}}, "oak_log");
    game.set({13, 63, 3}, "dirt");
    game.set({12, 70, 12}, "air");
    game.set({11, 71, 11}, "snow");
    game.set({3, 62, 3}, "ice");
    game.set({9, 64, 9}, "water[level=3]");
    game.set({14, 66, 14}, "air");
    game.set({14, 64, 14}, "sand");
    game.set({14, 64, 8}, "exposed_copper");
  });
  EXPECT_THAT(undo(), IsEmpty());
  EXPECT_EQ(blocksDiffering(), 0);
  EXPECT_EQ(merged.restored.blocks.find("ley_seam"), std::string::npos);
}

TEST_F(Undone, PlayersBlocksStayAndAreReported) {
  job(makeLagoon);
  play([](Editor player) {
    player.set({2, 62, 2}, "cobblestone");
    player.set({3, 63, 3}, "oak_log");
    player.set({9, 64, 5}, "torch");
    player.set({10, 64, 5}, "sugar_cane");
    player.set({11, 64, 5}, "water");
    player.set({11, 70, 11}, "jungle_leaves[persistent=true]");
    player.set({15, 63, 15}, "air");
    player.set({5, 20, 5}, "crafting_table");
  });
  EXPECT_THAT(undo(), UnorderedElementsAre("cobblestone", "oak_log", "torch", "sugar_cane", "water",
                                           "jungle_leaves", "air"));
  EXPECT_EQ(blocksDiffering(), 8);
  EXPECT_EQ(at({2, 62, 2}), "cobblestone");
  EXPECT_EQ(at({5, 20, 5}), "crafting_table");
}

TEST_F(Undone, AReplacedChestComesBackFullAndAFilledOneStays) {
  made.chest({1, 64, 1}, true);
  job([](Editor editor) {
    editor.set({1, 64, 1}, "air");
    editor.fill({{5, 64, 5}, {6, 64, 5}}, "chest");
  });
  MadeWorld now(chunk.box());
  now.chest({5, 64, 5}, true);
  now.chest({6, 64, 5}, false);
  saveAs(now);
  EXPECT_EQ(changedContainers(after, nbtOf(world->world(), chunk)).size(), 1);
  EXPECT_THAT(undo(), ElementsAre("chest"));
  EXPECT_EQ(merged.conflicts[0].kind, Conflict::Kind::Container);
  std::vector<int> full;
  memberOf(merged.restored.blocks, "block_entities").forEachItem([&](const Nbt& tags) {
    full.push_back(holdsAnything(tags) ? positionOfBlockData(tags).x : -1);
  });
  EXPECT_THAT(full, UnorderedElementsAre(1, 5));
  EXPECT_EQ(at({6, 64, 5}), "air");
}

TEST_F(Undone, AnUpgradedChunkGetsItsOldBlocksInTheNewForm) {
  made.dataVersion = 3465;
  made.set({2, 64, 2}, "grass");
  made.chest({1, 64, 1}, true);
  job([](Editor editor) { editor.fill({{1, 64, 1}, {2, 64, 2}}, "dirt"); });
  MadeWorld now(chunk.box());
  now.dataVersion = 5023;
  now.fill({{1, 64, 1}, {2, 64, 2}}, "dirt");
  saveAs(now);
  EXPECT_THAT(undo(), IsEmpty());
  EXPECT_EQ(at({2, 64, 2}), "short_grass");
  EXPECT_EQ(memberOf(merged.restored.blocks, "DataVersion").integer(), 5023);
  EXPECT_EQ(merged.restored.blocks.find("Name"), std::string::npos);
  EXPECT_THAT(changedContainers(before, merged.restored), IsEmpty());
}

TEST(CarriedOver, KeepsWhatTheNewVersionCanReadAndOwnsUpToTheRest) {
  const Tag sword = compound({{"id", textTag("minecraft:iron_sword")},
                              {"Count", {1, "\1"}},
                              {"tag", compound({{"Damage", intTag(7)}})}});
  const Tag chest = compound({{"id", textTag("minecraft:chest")}, {"Items", listTag({sword})}});
  const CarriedOver soon = carryOver(Nbt::compound(chest.bytes), "minecraft:chest", 2586, 3700);
  EXPECT_TRUE(soon.whole);
  EXPECT_EQ(soon.bytes, chest.bytes);
  const CarriedOver late = carryOver(Nbt::compound(chest.bytes), "minecraft:chest", 2586, 3953);
  EXPECT_FALSE(late.whole);
  EXPECT_EQ(Nbt::compound(late.bytes)["Items"].bytes(),
            listTag({compound({{"id", textTag("minecraft:iron_sword")}, {"count", intTag(1)}})}).bytes);
}

/// Its lines, with a bar after each.
std::string wordsOn(const CarriedOver& sign) {
  std::string words;
  Nbt::compound(sign.bytes)["front_text"]["messages"].forEachItem(
      [&](const Nbt& line) { words.append(line.string()).append("|"); });
  return words;
}

TEST(CarriedOver, ASignKeepsItsWords) {
  const auto carried = [](const std::string& line, int from, int to) {
    return carryOver(Nbt::compound(compound({{"Text2", textTag(line)}}).bytes), "minecraft:oak_sign", from,
                     to);
  };
  const std::string line = R"({"extra":[{"text":"this "},"way"],"text":""})";
  EXPECT_EQ(Nbt::compound(carried(line, 1343, 3120).bytes)["Text2"].string(), line);
  EXPECT_EQ(wordsOn(carried(line, 3120, 3953)), R"(""|)" + line + R"(|""|""|)");
  EXPECT_EQ(wordsOn(carried(R"(a "b")", 0, 3953)), R"(""|"a \"b\""|""|""|)");
  const CarriedOver stepwise =
      carryOver(Nbt::compound(carried(line, 3120, 3953).bytes), "minecraft:oak_sign", 3953, 4671);
  for (const CarriedOver& sign :
       {carried(line, 3120, 4671), stepwise,
        carryOver(Nbt::compound(stepwise.bytes), "minecraft:oak_sign", 4671, 5023)}) {
    EXPECT_EQ(wordsOn(sign), "|this way|||");
    EXPECT_TRUE(sign.whole);
  }
  const CarriedOver styled = carried(R"({"text":"stop","bold":true})", 3120, 4671);
  EXPECT_EQ(wordsOn(styled), "|stop|||");
  EXPECT_FALSE(styled.whole);
  for (const char* unusual : {R"("\ud83d\ude00")", "{"}) {
    EXPECT_EQ(wordsOn(carried(unusual, 3120, 4671)), "||||");
    EXPECT_FALSE(carried(unusual, 3120, 4671).whole);
  }
}

TEST(CarriedOver, ANestKeepsItsBeesAndASpawnerItsMob) {
  const Tag bee = compound({{"id", textTag("minecraft:bee")}});
  const Tag nest = compound({{"Bees", listTag({compound({{"EntityData", bee},
                                                         {"TicksInHive", intTag(9)},
                                                         {"MinOccupationTicks", intTag(600)}})})}});
  const CarriedOver bees = carryOver(Nbt::compound(nest.bytes), "minecraft:bee_nest", 2865, 4790);
  EXPECT_TRUE(bees.whole);
  EXPECT_EQ(
      Nbt::compound(bees.bytes)["bees"].bytes(),
      listTag({compound(
                  {{"entity_data", bee}, {"ticks_in_hive", intTag(9)}, {"min_ticks_in_hive", intTag(600)}})})
          .bytes);

  const Tag mob = compound({{"entity", compound({{"id", textTag("minecraft:cave_spider")}})}});
  for (const auto& [version, stored] :
       std::map<int, Members>{{0, {{"EntityId", textTag("CaveSpider")}}},
                              {2730, {{"SpawnData", compound({{"id", textTag("minecraft:cave_spider")}})}}},
                              {3105, {{"SpawnData", mob}}}}) {
    const CarriedOver spawner =
        carryOver(Nbt::compound(compound(stored).bytes), "minecraft:spawner", version, 3953);
    EXPECT_TRUE(spawner.whole) << version;
    EXPECT_EQ(Nbt::compound(spawner.bytes)["SpawnData"].bytes(), mob.bytes) << version;
  }
}

TEST_F(Undone, AnimalsGoWhereverTheyWanderedUnlessTamed) {
  job([](Editor editor) {
    for (const std::uint64_t roll : {1U, 2U, 3U})
      editor.edits.open({0, 0})->entities.push_back({NewEntity::Kind::Parrot, {1, 64, 1}, roll});
  });
  Compounds parrots = compoundsOf(memberOf(after.entities, "Entities"));
  const std::string cow = compound({{"id", textTag("minecraft:cow")}}).bytes;
  parrots[0].insert(0, compound({{"Owner", intTag(1)}}).bytes.substr(0, 12));
  world->put(RecordKind::Entities, chunk,
             {Compression::None, withEntities({}, {parrots[0], parrots[1]}, chunk, 3953)});
  EXPECT_THAT(undo(), ElementsAre("parrot"));
  EXPECT_THAT(compoundsOf(memberOf(merged.restored.entities, "Entities")), ElementsAre(parrots[0]));
  const MergedChunk elsewhere =
      ChunkMerger(world->world(), added)
          .removeStrays({.entities = withEntities({}, {parrots[2], cow}, {9, 9}, 4671)});
  EXPECT_THAT(idsIn(memberOf(elsewhere.restored.entities, "Entities")), ElementsAre("minecraft:cow"));
  EXPECT_EQ(merged.entitiesRemoved + elsewhere.entitiesRemoved, 2);
}

std::string wolfAt(int identity, double x, double y) {
  NbtWriter out;
  out.text("id", "minecraft:wolf");
  out.intArray("UUID", std::array{identity, 0, 0, 0});
  out.numberList("Pos", {x, y, 1.5});
  out.close();
  return out.bytes;
}

TEST_F(Undone, EntitiesEndOnTheRestoredGround) {
  const auto saveWolves = [&](const Compounds& wolves) {
    world->put(RecordKind::Entities, chunk, {Compression::None, withEntities({}, wolves, chunk, 3953)});
  };
  start();
  saveWolves({wolfAt(1, 1.5, 64.25), wolfAt(2, 2.5, 64)});
  job([](Editor editor) {
    editor.fill({{0, 55, 0}, {7, 63, 15}}, "air");
    editor.fill({{8, 64, 0}, {15, 80, 15}}, "stone");
    editor.edits.open({0, 0})->clearItems.set();
  });
  ASSERT_THAT(compoundsOf(memberOf(after.entities, "Entities")),
              ElementsAre(wolfAt(1, 1.5, 55), wolfAt(2, 2.5, 55)));
  // One stays, one walks, and two arrive: in the pit and on the hill.
  const Compounds played{wolfAt(1, 1.5, 55), wolfAt(2, 3.5, 55), wolfAt(3, 4.5, 55), wolfAt(4, 9.5, 81)};
  const Compounds settled{wolfAt(1, 1.5, 64.25), wolfAt(2, 3.5, 64), wolfAt(3, 4.5, 64), wolfAt(4, 9.5, 64)};
  saveWolves(played);
  EXPECT_THAT(undo(), IsEmpty());
  EXPECT_TRUE(merged.restored.blocks == before.blocks);
  EXPECT_EQ(compoundsOf(memberOf(merged.restored.entities, "Entities")), settled);

  putNbt(*world, chunk, after);
  saveWolves(played);
  play([](Editor player) { player.set({5, 55, 9}, "bricks"); });
  EXPECT_THAT(undo(), ElementsAre("bricks"));
  EXPECT_EQ(compoundsOf(memberOf(merged.restored.entities, "Entities")), settled);
}

TEST_F(Undone, APortedChunkThatWasUpgradedGivesWayToTheLandItReplaced) {
  MadeWorld base(chunk.box());
  base.dataVersion = 2975;
  base.house({{1, 64, 1}, {8, 68, 8}}, "oak_planks");
  base.chest({2, 64, 2}, true);
  made.chunks[chunk].more = {{"ofTheNewWorld", intTag(1)}};
  port(base);
  base.dataVersion = made.dataVersion;
  base.set({3, -20, 3}, "deepslate");
  saveAs(base);
  EXPECT_THAT(changedContainers(after, nbtOf(world->world(), chunk)), IsEmpty());
  EXPECT_THAT(undo(), IsEmpty());
  EXPECT_TRUE(merged.restored == before);

  base.set({12, 64, 12}, "bricks");
  saveAs(base);
  EXPECT_THAT(undo(), ElementsAre("bricks"));
  EXPECT_EQ(blocksDiffering(), 1);
  EXPECT_TRUE(memberOf(merged.restored.blocks, "ofTheNewWorld"));
}

TEST_F(Undone, LandFromBeforeTheWorldDeepenedDoesNotHollowIt) {
  made.dataVersion = 2975;
  made.set({0, 0, 0}, "bedrock");
  MadeWorld base(chunk.box());
  base.dataVersion = 2860;
  base.set({1, 64, 1}, "oak_planks");
  port(base);
  base.dataVersion = 3953;
  base.set({3, -20, 3}, "deepslate");
  base.set({12, 64, 12}, "bricks");
  saveAs(base);
  EXPECT_THAT(undo(), ElementsAre("bricks"));
  EXPECT_EQ(at({1, 64, 1}), "air");
  EXPECT_EQ(at({3, -20, 3}), "deepslate");
  EXPECT_EQ(at({0, 0, 0}), "stone");
}

TEST_F(Undone, OldErasMergeInTheirOwnForm) {
  SKIP_WITHOUT_SHARED("formats");
  for (const auto& [folder, where] : {std::pair{"1.8.9", ChunkPos{-5, 9}},
                                      {"1.12.2", {5, -3}},
                                      {"1.13.2", {-2, -9}},
                                      {"1.15.2-mixed", {5, 5}},
                                      {"1.17.1", {5, 5}}}) {
    SCOPED_TRACE(folder);
    chunk = where;
    world.emplace(openWorld(sharedPath("formats") / folder));
    const BlockPos corner{chunk.origin().x, 2, chunk.origin().z};
    job([&](Editor editor) {
      editor.fill({corner, corner + BlockPos{15, 100, 15}}, "glass");
      EditedChunk& edited = *editor.edits.open(chunk);
      edited.biome = {"minecraft:jungle"};
      edited.biome.from.fill(48);
      edited.entities.push_back({NewEntity::Kind::Parrot, corner, 1});
    });
    play([&](Editor player) { player.set(corner, "bricks"); });
    EXPECT_THAT(undo(), ElementsAre("bricks"));
    EXPECT_EQ(blocksDiffering(), 1);
    EXPECT_EQ(memberOf(merged.restored.blocks, "Biomes").bytes(), memberOf(before.blocks, "Biomes").bytes());
    EXPECT_EQ(idsIn(memberOf(merged.restored.blocks, "Entities")),
              idsIn(memberOf(before.blocks, "Entities")));
    EXPECT_EQ(merged.restored.entities, before.entities);
  }
}

TEST_F(Undone, SpoiltBytesAreRefusedOrGiveAChunkThatReads) {
  SKIP_WITHOUT_SHARED("formats");
  std::mt19937 random(11);
  std::size_t refused = 0;
  std::size_t accepted = 0;
  for (const auto& [folder, where] :
       {std::pair{"1.12.2", ChunkPos{5, -3}}, {"1.13.2", {-2, -9}}, {"1.20.6", {1, 1}}}) {
    chunk = where;
    world.emplace(openWorld(sharedPath("formats") / folder));
    const BlockPos corner{chunk.origin().x, 58, chunk.origin().z};
    job([&](Editor editor) { editor.fill({corner, corner + BlockPos{3, 12, 3}}, "chest"); });
    ChunkMerger merger(world->world(), added);
    for (int round = 0; round < 300; ++round) {
      std::array<ChunkNbt, 3> stages{before, after, after};
      std::string& bytes = stages[random() % 3].blocks;
      // Most bytes are blocks and light, so aim at the tags: just after some letters.
      const std::size_t at =
          bytes.find(std::array{"Y", "ata", "alette", "Pos", "tit", "iome", "id"}[random() % 7],
                     random() % bytes.size());
      bytes[(std::min(at, bytes.size()) + random() % 16) % bytes.size()] = static_cast<char>(random());
      stages[2].blocks += ' ';  // so that it counts as saved again
      try {
        const std::string restored = merger.merge(chunk, stages[0], stages[1], stages[2]).restored.blocks;
        if (restored != stages[0].blocks) {
          EXPECT_NO_THROW((void)Nbt::root(restored).bytes());
        }
        putNbt(*world, chunk, stages[2]);
        play([&](Editor editor) { editor.fill({corner, corner + BlockPos{1, 30, 1}}, "dirt"); });
        ++accepted;
      } catch (const DamagedData&) {
        ++refused;
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_GT(accepted, 50);
}

TEST_F(Undone, NumberedBlocksComeBackIntoAChunkThatHasNamesNow) {
  SKIP_WITHOUT_SHARED("formats");
  chunk = {5, -3};
  world.emplace(openWorld(sharedPath("formats/1.12.2")));
  const BlockPos corner{80, 0, -48};
  play([&](Editor editor) {
    editor.fill({corner, corner + BlockPos{15, 63, 15}}, "stone");
    editor.fill({corner + BlockPos{0, 64, 0}, corner + BlockPos{15, 255, 15}}, "air");
    editor.set({81, 64, -47}, "birch_log[axis=z]");
    editor.set({82, 64, -47}, "birch_leaves[distance=1,persistent=false]");
    editor.set({83, 64, -47}, "red_bed");
  });
  job([](Editor editor) { editor.fill({{81, 64, -47}, {82, 64, -47}}, "air"); });
  MadeWorld now(chunk.box());
  now.set({83, 64, -47}, "blue_bed");
  saveAs(now);
  EXPECT_THAT(undo(), IsEmpty());
  EXPECT_EQ(at({81, 64, -47}), "birch_log[axis=z]");
  EXPECT_EQ(at({82, 64, -47}), "birch_leaves[distance=1,persistent=false,waterlogged=false]");
  EXPECT_EQ(at({83, 64, -47}), "blue_bed");
}
}  // namespace
}  // namespace seam::test
