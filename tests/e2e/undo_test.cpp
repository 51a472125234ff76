#include <nlohmann/json.hpp>

#include <fstream>

#include "libsurvey/durable.h"
#include "libsurvey/files.h"
#include "libworld/anvil/region_writer.h"
#include "libworld/journal/journal_file.h"
#include "tests/support/saved_world.h"

namespace seam::test {
namespace {
namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;

/// A flat world of four chunks in a row, and a script that puts a pillar of gold in it.
class Undo : public testing::Test {
 protected:
  static constexpr BlockPos kWest{-8, 64, 8};
  static constexpr BlockPos kEast{24, 64, 8};

  Undo() {
    saveWorld(land, dir / "world");
    dir.write("pillar.lua", R"(
      local plan = betamoon.worldgen.structures:builder()
      plan:state("gold", { block = "minecraft:gold_block" })
      plan:fill { from = { 0, 0, 0 }, to = { 0, 2, 0 }, state = "gold" }
      local pillar = betamoon.worldgen.structures:add { key = "a:pillar", template = plan }
      betamoon.worldgen.placements:add {
        key = "a:pillars", feature = pillar, position = { height = { type = "solid_surface" } },
        dimensions = { "overworld", "the_end", "mod:deep/moon" },
      })");
  }

  /// Commits `land` as it now is, with whatever datapacks the folder "next" has.
  void commitLand(const std::string& name, const std::string& kind = "fold") const {
    saveWorld(land, dir / "next");
    ASSERT_THAT(dir.run(copyJob("next", name, kind)), Succeeds());
  }
  void commitBlock(const std::string& name, BlockPos at) {
    land.set(at, "gold_block");
    commitLand(name);
  }
  /// A player places a block.
  void play(BlockPos at, const std::string& block) {
    land.set(at, block);
    saveChunk(dir / "world", land, ChunkPos::of(at.column()));
  }

  [[nodiscard]] Outcome undo(const std::string& name, std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"undo", "world", name});
    return dir.seam(more);
  }
  [[nodiscard]] Outcome place(const std::string& world, std::vector<std::string> more) const {
    more.insert(more.begin(), {"place", world, "--script", "pillar.lua", "--area", "0,0,15,15", "--apply"});
    return dir.seam(more);
  }
  [[nodiscard]] nlohmann::json jobs() const {
    return nlohmann::json::parse(dir.seam({"history", "world", "--json"}).out).at("jobs");
  }
  [[nodiscard]] std::string blockAt(BlockPos at) const { return blockIn(dir / "world", at); }
  [[nodiscard]] Digests files() const { return filesIn(dir / "world"); }
  [[nodiscard]] Digests contents() const { return contentsOf(dir / "world"); }

  Scratch dir;
  MadeWorld land{{-16, 0, 47, 15}};
};

TEST_F(Undo, APlacementNeverReplacesOrCoversWhatIsBuilt) {
  for (const char* floor : {"oak_planks", "red_carpet"}) {
    land.fill({{0, 64, 0}, {15, 64, 15}}, floor);
    saveChunk(dir / "world", land, {0, 0});
    const Digests before = files();
    EXPECT_THAT(place("world", {"--name", "p"}).out, HasSubstr("protected")) << floor;
    EXPECT_EQ(files(), before);
    EXPECT_THAT(dir.seam({"place", "world", "--script", "pillar.lua", "--area", "0,0,15,15"}).out,
                HasSubstr("protected"));
  }
}

TEST_F(Undo, APlacementRefusesAMisspeltStateAndLeavesNoPlantInTheAir) {
  const auto placePit = [&](const std::string& block) {
    dir.write("pillar.lua", fmt::format(R"(
      local plan = betamoon.worldgen.structures:builder()
      plan:state("a", {{ block = "{}" }})
      plan:fill {{ from = {{ 0, 0, 0 }}, to = {{ 0, 0, 0 }}, state = "a" }}
      betamoon.worldgen.structures:add {{
        key = "a:pit", template = plan, terrain = {{ mode = "terrace", verticalOffset = -2 }},
      }}:place(world, 8, 64, 8, {{}}))",
                                        block));
    return place("world", {"--name", "a"});
  };
  play({8, 64, 8}, "poppy");
  EXPECT_THAT(placePit("oak_stairs[facing=esat]"), Refuses("oak_stairs cannot have facing=esat"));
  EXPECT_THAT(placePit("stone_brikcs").err, HasSubstr("did you mean minecraft:stone_bricks?"));
  ASSERT_THAT(placePit("oak_stairs[facing=east]"), Succeeds());
  EXPECT_EQ(blockAt({8, 64, 8}), "minecraft:air");
}

TEST_F(Undo, TakesAPlacementBackAndLeavesNoTrace) {
  const Digests before = contents();
  const Digests unplaced = files();
  EXPECT_THAT(place("world", {"--dry-run"}).out, HasSubstr("would change 1 chunk"));
  EXPECT_EQ(files(), unplaced);

  const Outcome placed = place("world", {"--name", "золотой столб", "--json"});
  ASSERT_THAT(placed, Succeeds());
  EXPECT_THAT(placed.err, HasSubstr("seam undo world 'золотой столб'"));
  const nlohmann::json at = nlohmann::json::parse(placed.out).at("sites").at(0).at("at");
  EXPECT_EQ(blockAt({at[0], at[1], at[2]}), "minecraft:gold_block");
  EXPECT_EQ(jobs().at(0).at("command"), "place");
  EXPECT_EQ(jobs().at(0).at("box"), nlohmann::json({0, 0, 15, 15}));

  EXPECT_THAT(undo("золотой столб", {"--dry-run"}).out, HasSubstr("would undo"));
  EXPECT_NE(contents(), before);
  EXPECT_THAT(undo("золотой столб"), Succeeds());
  EXPECT_EQ(contents(), before);
  EXPECT_EQ(files().size(), unplaced.size());
  EXPECT_THAT(undo("золотой столб"), Refuses("no job named"));
}

TEST_F(Undo, ANameInUseIsRefusedUnlessTheJobIsRedone) {
  const Digests before = contents();
  ASSERT_THAT(place("world", {"--name", "a", "--seed", "2"}), Succeeds());
  const Digests second = contents();
  ASSERT_THAT(place("world", {"--name", "a", "--seed", "1", "--redo"}), Succeeds());
  EXPECT_NE(contents(), second);
  EXPECT_THAT(place("world", {"--name", "a"}), Refuses("in use by place \"a\""));
  ASSERT_THAT(place("world", {"--name", "a", "--seed", "2", "--redo"}), Succeeds());
  EXPECT_EQ(contents(), second);
  EXPECT_EQ(jobs().size(), 1U);
  ASSERT_THAT(undo("a"), Succeeds());
  EXPECT_EQ(contents(), before);

  commitBlock("fold", kWest);
  EXPECT_THAT(place("world", {"--name", "fold", "--redo"}), Refuses("only a fold"));
}

TEST_F(Undo, ANameCannotLeaveItsFolder) {
  const Digests before = files();
  for (const std::string& name : std::vector<std::string>{"../a", "a/b", "a\\b", "..", "c:", "a\nb", "$(a)",
                                                          "\xff", "", std::string(200, 'a')}) {
    EXPECT_THAT(place("world", {"--name", name}), Refuses("--name")) << name;
  }
  EXPECT_EQ(files(), before);
}

TEST_F(Undo, NoOutputCanReplaceAJournal) {
  commitBlock("a", kWest);
  const Digests before = files();
  for (const char* output : {"world/seam-journal/0001-a.journal", "world/seam-journal/commit"})
    EXPECT_THAT(place("world/region", {"--name", "b", "--plans", output}), Refuses("world's own files"));
  EXPECT_EQ(files(), before);
}

TEST_F(Undo, KeepsWhatPlayersBuiltAndReportsIt) {
  land.fill({kEast, kEast + BlockPos{2, 0, 0}}, "gold_block");
  commitBlock("a", kWest);
  play(kEast, "oak_planks");
  play(kEast + BlockPos{0, 0, 3}, "glass");

  const Outcome undone = undo("a", {"--json"});

  ASSERT_THAT(undone, Succeeds());
  const nlohmann::json report = nlohmann::json::parse(undone.out).at("undone").at(0);
  EXPECT_EQ(report.at("restoredChunks"), 1);
  EXPECT_EQ(report.at("mergedChunks"), 1);
  EXPECT_EQ(report.at("conflicts").at(0).at("at"), nlohmann::json({kEast.x, kEast.y, kEast.z}));
  EXPECT_EQ(blockAt(kEast), "minecraft:oak_planks");
  EXPECT_EQ(blockAt(kEast + BlockPos{0, 0, 3}), "minecraft:glass");
  EXPECT_EQ(blockAt(kEast + BlockPos{1, 0, 0}), "minecraft:air");
  EXPECT_EQ(blockAt(kWest), "minecraft:air");
}

TEST_F(Undo, LeavesAChunkThatWasGeneratedAnewFromAnotherSeed) {
  const auto layVeins = [&](int z, const std::string& block) {
    land.fill({{-16, 2, z}, {47, 58, z}}, block);
  };
  layVeins(2, "granite");
  saveWorld(land, dir / "world");
  land.fill({{-16, 60, 0}, {47, 63, 15}}, "air");
  commitLand("a");
  layVeins(9, "diorite");                           // as a mod adds them to old land
  land.fill({{16, 15, 0}, {31, 16, 15}}, "stone");  // a player's floor
  land.fill({{16, 47, 0}, {31, 48, 15}}, "stone");
  saveChunk(dir / "world", land, ChunkPos::of(kEast.column()));
  layVeins(2, "stone");
  saveChunk(dir / "world", land, ChunkPos::of(kWest.column()));

  EXPECT_THAT(undo("a").out, HasSubstr("1 chunk deleted or generated anew"));
  EXPECT_EQ(blockAt({kWest.x, 63, kWest.z}), "minecraft:air");
  EXPECT_EQ(blockAt({kEast.x, 63, kEast.z}), "minecraft:stone");
}

TEST_F(Undo, FindsAnimalsThatHaveWanderedOff) {
  const auto frog = [](int number, Members more = {}) {
    const Tag uuid{11, intTag(4).bytes + std::string(12, '\0') + intTag(number).bytes};
    more.insert(more.end(), {{"id", textTag("minecraft:frog")}, {"UUID", uuid}});
    return compound(more);
  };
  const auto herd = [&](const std::string& world, ChunkPos at, const std::vector<Tag>& frogs) {
    saveRecord(dir / world, {RecordKind::Entities, at},
               {Compression::None, rootBytes({{"DataVersion", intTag(3953)}, {"Entities", listTag(frogs)}})});
  };
  const Tag pet = frog(2, {{"CustomName", textTag("Ribbit")}});
  saveWorld(land, dir / "next");
  herd("next", {-1, 0}, {frog(1), frog(2)});
  commitLand("a");
  herd("world", {-1, 0}, {});
  herd("world", {2, 0}, {frog(1), pet, frog(3)});

  const Outcome undone = undo("a");

  EXPECT_THAT(undone.out, HasSubstr("1 animal found further off"));
  EXPECT_THAT(undone.out, HasSubstr("named, tamed or leashed"));
  ChunkRecord record;
  ASSERT_TRUE(openWorld(dir / "world").entities->read({2, 0}, record));
  Decompressor decompress;
  EXPECT_THAT(decompress(record.compression, record.packed), HasSubstr(listTag({pet, frog(3)}).bytes));
}

TEST_F(Undo, OverlappingJobsGoNewestFirst) {
  const Digests before = contents();
  commitBlock("a", kWest);
  land.set(kEast, "iron_block");
  commitBlock("b", kWest + BlockPos{1, 0, 0});
  commitBlock("c", kEast);  // it overlaps only b
  commitBlock("apart", {40, 64, 8});

  EXPECT_EQ(jobs().at(0).at("overlappedBy"), nlohmann::json::array({"b"}));
  EXPECT_THAT(undo("a"), Refuses("first undo fold \"c\", then fold \"b\""));
  ASSERT_THAT(undo("a", {"--with-later"}), Succeeds());
  EXPECT_EQ(jobs().size(), 1U);
  ASSERT_THAT(undo("apart"), Succeeds());
  EXPECT_EQ(contents(), before);
}

TEST_F(Undo, ADatapackStaysUntilTheLastJobThatNeedsItGoes) {
  for (const auto& [first, second] : {std::pair{"a", "b"}, {"b", "a"}}) {
    land = MadeWorld({-16, 0, 47, 15});
    dir.write("world/datapacks/p/pack.mcmeta", "the user's");
    dir.write("next/datapacks/p/pack.mcmeta", "ours");
    dir.write("next/datapacks/p/data/biome.json", "{}");
    commitBlock("a", kWest);
    commitBlock("b", kEast);

    EXPECT_THAT(undo(first).out, HasSubstr("that another job needs"));
    EXPECT_EQ(filesIn(dir / "world/datapacks"), filesIn(dir / "next/datapacks"));
    ASSERT_THAT(undo(second), Succeeds());
    EXPECT_EQ(dir.read("world/datapacks/p/pack.mcmeta"), "the user's");
    EXPECT_FALSE(dir.has("world/datapacks/p/data"));
  }
}

TEST_F(Undo, JobsThatGoTogetherKeepNoFileForEachOther) {
  dir.write("next/datapacks/p/pack.mcmeta", "ours");
  commitBlock("a", kWest);
  commitBlock("b", kWest + BlockPos{1, 0, 0});
  const Outcome undone = undo("a", {"--with-later"});
  EXPECT_THAT(undone, Succeeds());
  EXPECT_THAT(undone.out, testing::Not(HasSubstr("kept")));
  EXPECT_FALSE(dir.has("world/datapacks/p"));
}

TEST_F(Undo, KeepsADatapackFileThatWasEdited) {
  dir.write("next/datapacks/p/pack.mcmeta", "ours");
  commitBlock("a", kWest);
  dir.write("world/datapacks/p/pack.mcmeta", "edited");
  EXPECT_THAT(undo("a").out, HasSubstr("edited since"));
  EXPECT_EQ(dir.read("world/datapacks/p/pack.mcmeta"), "edited");
}

TEST_F(Undo, RefusesAPortWhoseContainersHaveChanged) {
  land.chest(kEast, true);
  commitLand("base", "port");
  land.chunks.at(ChunkPos::of(kEast.column())).blockEntities.clear();
  land.chest(kEast, false);
  saveChunk(dir / "world", land, ChunkPos::of(kEast.column()));
  const Digests before = files();

  EXPECT_THAT(undo("base"), Refuses("chest at 24 64 8"));
  EXPECT_EQ(files(), before);
  EXPECT_THAT(undo("base", {"--force"}), Succeeds());
}

TEST_F(Undo, LosesABannersPatternToAnUpgradeOnlyWhenForced) {
  const ChunkPos chunk = ChunkPos::of(kEast.column());
  land.dataVersion = 3120;
  land.set(kEast, "white_banner");
  land.chunks.at(chunk).blockEntities = {
      compound({{"id", textTag("minecraft:banner")},
                {"x", intTag(kEast.x)},
                {"y", intTag(kEast.y)},
                {"z", intTag(kEast.z)},
                {"Patterns", listTag({compound({{"Pattern", textTag("bs")}})})}})};
  saveWorld(land, dir / "world");
  land.chunks.at(chunk).blockEntities.clear();
  commitBlock("a", kEast);
  const auto upgradeTo = [&](int version) {
    land.dataVersion = version;
    saveChunk(dir / "world", land, chunk);
  };

  upgradeTo(3700);
  EXPECT_THAT(undo("a", {"--dry-run"}), Succeeds());
  upgradeTo(3953);
  const Digests before = files();
  EXPECT_THAT(undo("a"), Refuses("white_banner at 24 64 8"));
  EXPECT_EQ(files(), before);
  EXPECT_THAT(undo("a", {"--force"}), Succeeds());
  EXPECT_THAT(blockAt(kEast), HasSubstr("white_banner"));
}

TEST_F(Undo, OverwritesADamagedChunkOnlyWhenForced) {
  const Digests before = contents();
  commitBlock("a", kWest);
  saveRecord(dir / "world", {RecordKind::Region, ChunkPos::of(kWest.column())},
             {Compression::Zlib, "damaged"});
  EXPECT_THAT(undo("a"), Refuses("chunk -1,0 is damaged"));
  EXPECT_THAT(undo("a", {"--force"}), Succeeds());
  EXPECT_EQ(contents(), before);
}

TEST_F(Undo, NoticesAnyDamageToAJournal) {
  commitBlock("a", kWest);
  const std::string name = "world/seam-journal/0001-a.journal";
  const std::string journal = dir.read(name);
  const Digests after = contents();
  for (std::size_t at = 0; at < journal.size(); at += at < 40 ? 3 : 499) {
    std::string flipped = journal;
    flipped[at] ^= 0x10;
    for (const std::string& damaged : {flipped, journal.substr(0, at)}) {
      dir.write(name, damaged);
      EXPECT_THAT(undo("a"), Refuses("0001-a.journal")) << at;
    }
  }
  EXPECT_THAT(jobs().at(0).at("fault").get<std::string>(), HasSubstr("ends early"));
  dir.write(name, std::string(journal).replace(8, 1, "\2"));
  EXPECT_THAT(jobs().at(0).at("fault").get<std::string>(), HasSubstr("version 2"));
  EXPECT_EQ(contents(), after);
}

// It was killed between its two region files.
TEST_F(Undo, FinishesAndUndoesAJobOfVersionOne) {
  const Digests before = contents();
  fs::remove_all(dir / "world");
  fs::copy(sourcePath("tests/saved/journal-1"), dir / "world", fs::copy_options::recursive);
  EXPECT_THAT(dir.seam({"history", "world"}).err, HasSubstr("finished it"));
  EXPECT_EQ(blockAt(kEast), "minecraft:gold_block");
  EXPECT_TRUE(dir.has("world/datapacks/p/pack.mcmeta"));
  ASSERT_THAT(undo("saved"), Succeeds());
  EXPECT_EQ(blockAt(kWest), "minecraft:air");
  EXPECT_EQ(blockAt(kEast), "minecraft:air");
  EXPECT_EQ(contents().size(), before.size());
}

TEST_F(Undo, AWorldThatIsOpenIsRefused) {
  commitBlock("a", kWest);
  const FileLock game(dir / "world/session.lock");
  const Digests before = files();
  for (const char* path : {"world", "world/level.dat", "world/region"}) {
    EXPECT_THAT(place(path, {"--name", "b"}), Refuses("open in the game"));
    EXPECT_THAT(dir.seam({"undo", path, "a"}), Refuses("open in the game"));
  }
  EXPECT_THAT(dir.seam({"port", "world", "next", "--keep-box", "0,0,15,15", "--no-fold", "--name", "b"}),
              Refuses("open in the game"));
  EXPECT_THAT(place("world", {"--dry-run"}), Succeeds());
  EXPECT_EQ(jobs().size(), 1U);
  EXPECT_EQ(files(), before);
}

#ifdef __linux__
TEST_F(Undo, AGameThatTakesNoLockIsSeenByItsOpenFiles) {
  const Digests before = files();
  const std::fstream game(dir / "world/region/r.0.0.mca", std::ios::in | std::ios::out);
  if (!isOpenForWriting(dir / "world/region/r.0.0.mca")) GTEST_SKIP() << "this file system has no leases";
  EXPECT_THAT(place("world", {"--name", "a"}), Refuses("open for writing"));
  EXPECT_EQ(files(), before);
}

TEST_F(Undo, KeepsPermissionsAndLinks) {
  const auto secret = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::rename(dir / "world/region", dir / "other disk");
  fs::create_directory_symlink(dir / "other disk", dir / "world/region");
  fs::rename(dir / "other disk/r.0.0.mca", dir / "moved.mca");
  fs::create_symlink(dir / "moved.mca", dir / "other disk/r.0.0.mca");
  fs::permissions(dir / "moved.mca", secret);
  fs::create_hard_link(dir / "moved.mca", dir / "backup.mca");
  const std::string before = dir.read("backup.mca");

  ASSERT_THAT(place("world/region", {"--name", "a"}), Succeeds());

  EXPECT_TRUE(fs::is_symlink(dir / "world/region") && fs::is_symlink(dir / "world/region/r.0.0.mca"));
  EXPECT_NE(dir.read("moved.mca"), before);
  EXPECT_EQ(dir.read("backup.mca"), before);
  EXPECT_EQ(fs::status(dir / "moved.mca").permissions(), secret);
  EXPECT_THAT(undo("a"), Succeeds());
}
#endif

TEST_F(Undo, EveryWayToNameADimensionSharesOneHistory) {
  const std::vector<std::vector<std::string>> ways{{"world", "--dimension", "the_end"},
                                                   {"world_the_end", "--dimension", "the_end"},
                                                   {"world_the_end/DIM1"},
                                                   {"world_the_end/DIM1/region/"},
                                                   {"world/dimensions/mod/deep/moon"}};
#ifdef __linux__
  fs::create_directory(dir / "other disk");
  fs::rename(dir / "world", dir / "other disk/main");
  fs::create_directory_symlink(dir / "other disk/main", dir / "world");
#endif
  land.save(dir / "world_the_end/DIM1");
  land.save(dir / "world/dimensions/mod/deep/moon");
  fs::copy(dir / "world/level.dat", dir / "world_the_end");
  for (std::vector<std::string> way : ways) {
    const std::string path = std::exchange(way.front(), "--name=a");
    const Digests before = contentsOf(dir / "world_the_end/DIM1");
    ASSERT_THAT(place(path, way), Succeeds());
    EXPECT_EQ(jobs().at(0).at("dimension"), path.ends_with("moon") ? "mod:deep/moon" : "minecraft:the_end");
    EXPECT_EQ(contentsOf(dir / "world_the_end/DIM1") == before, path.ends_with("moon"));
    ASSERT_THAT(undo("a"), Succeeds());
    EXPECT_EQ(contentsOf(dir / "world_the_end/DIM1"), before);
  }
  EXPECT_THAT(place("world_the_end", {"--name", "a"}), Refuses("--dimension the_end"));
}

TEST_F(Undo, FollowsAWorldIntoTheLayoutOf26) {
  const Digests before = contents();
  commitBlock("a", kWest);
  fs::create_directories(dir / "world/dimensions/minecraft/overworld");
  fs::rename(dir / "world/region", dir / "world/dimensions/minecraft/overworld/region");
  ASSERT_THAT(undo("a"), Succeeds());
  EXPECT_EQ(contents(), before);
}

TEST_F(Undo, ARegionFileKeepsTheBytesOfEntriesThatCannotBeRead) {
  constexpr std::size_t kSector = 4096;
  std::string file(5 * kSector, '\0');
  file.replace(0, 4, {0, 0, 2, 1});   // chunk 0,0, which is to be replaced
  file.replace(4, 4, {0, 0, 2, 1});   // 1,0 shares its sector
  file.replace(8, 4, {0, 0, 3, 1});   // 2,0 is longer than its entry says
  file.replace(12, 4, {0, 0, 5, 2});  // 3,0 lies past the end
  file.replace(2 * kSector, 3 * kSector, 3 * kSector, 'x');
  file.replace(3 * kSector, 4, {0, 0, 0x18, 0});
  const std::string before = file;
  StagedWorld staged(openWorld(dir / "world"));
  staged.put(RecordKind::Poi, {0, 0}, {Compression::None, "new"});

  rewriteRegion(file, std::array{ChunkPos{0, 0}}, *staged.world().poi, LargeRecords::External, 0);

  EXPECT_EQ(file.substr(0, 4), std::string({0, 0, 7, 1}));
  EXPECT_TRUE(file.substr(4, before.size() - 4) == before.substr(4));
  EXPECT_EQ(file.substr(7 * kSector, 8), std::string({0, 0, 0, 4, 3, 'n', 'e', 'w'}));
  EXPECT_EQ(file.size(), 8 * kSector);
}

TEST_F(Undo, AJobNeverOverwritesARecordThatItCannotSave) {
  dir.write("world/region/r.-1.0.mca", dir.read("world/region/r.-1.0.mca").substr(0, 8200));
  const Digests before = files();
  saveWorld(land, dir / "next");
  EXPECT_THAT(dir.run(copyJob("next", "a")), Refuses("chunk -1,0 is damaged"));
  EXPECT_EQ(files(), before);
}

TEST_F(Undo, ALargeRecordGoesToAFileOfItsOwnOnlyWhereTheGameReadsThose) {
  saveWorld(land, dir / "next");
  saveRecord(dir / "next", {RecordKind::Poi, {1, 0}}, {Compression::None, std::string(1'044'476, 'x')});
  ASSERT_THAT(dir.run(copyJob("next", "a")), Succeeds());
  EXPECT_TRUE(dir.has("world/poi/c.1.0.mcc"));
  EXPECT_EQ(contents(), contentsOf(dir / "next"));
  ASSERT_THAT(undo("a"), Succeeds());
  EXPECT_FALSE(dir.has("world/poi"));

  dir.write("world/poi/r.0.0.mca", "");  // as the game leaves one that it has only looked in
  ASSERT_THAT(dir.run(copyJob("next", "a")), Succeeds());
  ASSERT_THAT(undo("a"), Succeeds());
  EXPECT_THAT(dir.read("world/poi/r.0.0.mca"), IsEmpty());

  dir.write("world/level.dat", rootBytes({{"Data", compound({{"DataVersion", intTag(1976)}})}}));
  EXPECT_THAT(dir.run(copyJob("next", "a")), Refuses("before 1.15"));
}
}  // namespace
}  // namespace seam::test
