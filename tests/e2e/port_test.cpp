#include <nlohmann/json.hpp>

#include "libsurvey/survey_file.h"
#include "libworld/survey/selection.h"
#include "libworld/world.h"
#include "tests/support/saved_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using testing::HasSubstr;

class PortCommand : public testing::Test {
 protected:
  static constexpr Box kLand{-80, -80, 95, 95};

  PortCommand() {
    old.fill({{kLand.x0, 64, kLand.z0}, {kLand.x1, 72, kLand.z1}}, "stone");
    old.house({{4, 73, 4}, {11, 77, 11}}, "bricks");
    old.chest({6, 73, 6}, true);
  }

  void save() const {
    old.save(dir / "old");
    fresh.save(dir / "new");
  }
  [[nodiscard]] Outcome port(std::vector<std::string> more) const {
    more.insert(more.begin(),
                {"port", "old", "new", "--keep-built", "--name", "home", "--set", "bandWidth=64"});
    return dir.seam(more);
  }
  [[nodiscard]] nlohmann::json walls(const std::string& world = "new") const {
    return nlohmann::json::parse(dir.seam({"find", world, "--json"}).out).at("walls");
  }
  [[nodiscard]] std::string record(const std::string& world, RecordKind kind, ChunkPos at) const {
    ChunkRecord found;
    return openWorld(dir / world).records(kind).read(at, found) ? found.packed : "none";
  }
  void copyShared(const std::string& name) const {
    ASSERT_THAT(dir.run({"cp", "-r", "--no-preserve=mode", sharedPath("worlds/" + name), "new"}), Succeeds());
  }

  Scratch dir;
  MadeWorld old{kLand};
  MadeWorld fresh{kLand};
};

TEST_F(PortCommand, WarnsWhenSeamsBiomesWouldLoseTheirDatapack) {
  save();
  dir.write("old/datapacks/tinfoil-seam/pack.mcmeta", "{}");
  EXPECT_THAT(port({"--no-fold", "--dry-run"}).err, testing::HasSubstr("load as plains"));
  dir.write("new/datapacks/tinfoil-seam/pack.mcmeta", "{}");
  EXPECT_THAT(port({"--no-fold", "--dry-run"}).err, testing::Not(testing::HasSubstr("load as plains")));
}

TEST_F(PortCommand, BringsEveryRecordAsItIsAndUndoTakesThemAway) {
  save();
  const std::string cow = rootBytes({{"Entities", listTag({compound({{"id", textTag("minecraft:cow")}})})}});
  writeRegions(dir / "old/entities", {{{0, 0}, cow}});
  writeRegions(dir / "new/entities", {{{1, 0}, cow}});
  const std::string before = record("new", RecordKind::Region, {0, 0});
  const std::string oldFile = dir.read("old/region/r.0.0.mca");

  const Outcome ported = port({"--no-fold", "--margin", "even", "--json", "--selection", "kept.csv"});

  ASSERT_THAT(ported, Succeeds());
  const nlohmann::json result = nlohmann::json::parse(ported.out);
  EXPECT_EQ(result.at("chunks").size(), 25U);
  EXPECT_EQ(result.at("edgeStepP75"), 9);
  EXPECT_EQ(readSelection(dir / "kept.csv", *openWorld(dir / "new").chunks).size(), 25U);
  EXPECT_EQ(record("new", RecordKind::Region, {0, 0}), record("old", RecordKind::Region, {0, 0}));
  EXPECT_EQ(record("new", RecordKind::Entities, {0, 0}), cow);
  EXPECT_EQ(record("new", RecordKind::Entities, {1, 0}), "none");
  EXPECT_EQ(dir.read("old/region/r.0.0.mca"), oldFile);
  EXPECT_EQ(walls().size(), 4U);

  ASSERT_THAT(dir.seam({"undo", "new", "home"}), Succeeds());
  EXPECT_EQ(record("new", RecordKind::Region, {0, 0}), before);
  EXPECT_EQ(record("new", RecordKind::Entities, {0, 0}), "none");
  EXPECT_EQ(record("new", RecordKind::Entities, {1, 0}), cow);
}

TEST_F(PortCommand, ADryRunDrawsAndSavesButLeavesTheWorldAlone) {
  save();
  const std::string before = dir.read("new/region/r.0.0.mca");
  const Outcome ported = port({"--dry-run", "-o", "port.png", "--save-survey", "port.survey"});
  ASSERT_THAT(ported, Succeeds());
  EXPECT_THAT(ported.out, HasSubstr("filled maps"));
  EXPECT_THAT(dir.read("port.png"), testing::StartsWith("\x89PNG"));
  EXPECT_THAT(dir.seam({"preview", "port.survey", "--set", "bandWidth=64"}), Succeeds());
  EXPECT_EQ(dir.read("new/region/r.0.0.mca"), before);
}

TEST_F(PortCommand, RedoFoldsWhatWasLeftAsAWall) {
  save();
  ASSERT_THAT(port({"--no-fold"}), Succeeds());
  ASSERT_FALSE(walls().empty());
  ASSERT_THAT(port({"--redo", "--style", "slope"}), Succeeds());
  EXPECT_EQ(walls(), nlohmann::json::array());
}

TEST_F(PortCommand, TopBlocksDoNotChangeAlongTheMarginsEdge) {
  old.fill({{kLand.x0, 72, kLand.z0}, {kLand.x1, 72, kLand.z1}}, "sand");
  fresh.fill({{kLand.x0, 64, kLand.z0}, {kLand.x1, 72, kLand.z1}}, "stone");
  save();
  ASSERT_THAT(port({"--margin", "even", "--style", "slope"}), Succeeds());
  ASSERT_THAT(dir.seam({"survey", "new", "--keep-built", "-o", "after.survey"}), Succeeds());
  const Land land = readSurvey(dir / "after.survey", Workers(1)).lands.at(0);
  int changes = 0;
  for (int along = -32; along < 48; ++along) {
    for (const int line : {-32, 48}) {
      changes += land.top[{line - 1, along}] != land.top[{line, along}];
      changes += land.top[{along, line - 1}] != land.top[{along, line}];
    }
  }
  EXPECT_LT(changes, 320 / 3);
}

TEST_F(PortCommand, RefusesToOverwriteABuild) {
  fresh.house({{2, 64, 2}, {8, 68, 8}}, "oak_planks");
  save();
  EXPECT_THAT(port({}), Refuses("oak_planks at 2,2,8,8"));
}

TEST_F(PortCommand, ASecondPortKeepsTheFirstsBaseAndPassesOverItsRuins) {
  old = MadeWorld(kLand);
  old.fill({{kLand.x0, 64, kLand.z0}, {kLand.x1, 72, kLand.z1}}, "stone");
  save();
  const auto portBox = [&](const std::string& box, const std::string& name) {
    return dir.seam({"port", "old", "new", "--keep-box", box, "--name", name, "--margin", "even", "--set",
                     "bandWidth=64", "--set", "ruinSpacing=12", "--set", "lagoonWidth=8"});
  };
  ASSERT_THAT(portBox("-32,0,-17,15", "west"), Succeeds());
  old.set({-24, 72, 8}, "sand");
  old.save(dir / "old");
  EXPECT_THAT(portBox("-32,0,15,15", "over"),
              Refuses("overwrite that of port \"west\", within -32,0,-17,15"));
  const Outcome second = portBox("0,-32,31,47", "east");
  ASSERT_THAT(second, Succeeds());
  EXPECT_THAT(second.out, HasSubstr("the ruin at"));
  forEachColumn(Box{-32, 8, -17, 8},
                [&](Column c) { EXPECT_EQ(blockIn(dir / "new", {c.x, 72, c.z}), "minecraft:stone"); });
}

TEST_F(PortCommand, RefusesToOverwriteValuablesOrAChestInUseInAVillage) {
  fresh.house({{2, 64, 2}, {8, 68, 8}}, "oak_planks");
  fresh.chest({4, 64, 4}, true);
  fresh.structure("minecraft:village_plains", {0, 0}, {{{2, 64, 2}, {8, 68, 8}}});
  save();
  EXPECT_THAT(port({"--dry-run"}), Succeeds());
  fresh.chunks.at({0, 0}).inhabitedTicks = 100'000;
  save();
  EXPECT_THAT(port({}), Refuses("container at 4 64 4"));
  fresh.chunks.at({0, 0}).inhabitedTicks = 0;
  fresh.set({12, 20, 12}, "diamond_block");
  save();
  EXPECT_THAT(port({}), Refuses("diamond_block at 12,12,12,12, underground"));
}

Tag entityOf(const std::string& id, Members members) {
  members.emplace_back("id", textTag("minecraft:" + id));
  return compound(members);
}

std::string recordOf(const Tag& entity) { return rootBytes({{"Entities", listTag({entity})}}); }

TEST_F(PortCommand, RefusesToDestroyPlayersEntitiesInTheBase) {
  save();
  const Tag stack = entityOf("diamond", {});
  const Tag wolf = entityOf("wolf", {{"Owner", intTag(1)}});
  const Tag used = compound({{"Recipes", listTag({compound({{"uses", intTag(1)}})})}});
  const std::map<std::string, Members> dear{{"chest_minecart", {{"Items", listTag({stack})}}},
                                            {"horse", {{"Tame", intTag(1)}}},
                                            {"pig", {{"CustomName", textTag("Ham")}}},
                                            {"item_frame", {{"Item", stack}}},
                                            {"armor_stand", {{"ArmorItems", listTag({stack})}}},
                                            {"boat", {{"Passengers", listTag({wolf})}}},
                                            {"villager", {{"Xp", intTag(2)}}},
                                            {"iron_golem", {{"PlayerCreated", intTag(1)}}},
                                            {"zombie_villager", {{"Offers", used}}}};
  for (const auto& [id, members] : dear) {
    writeRegions(dir / "new/entities", {{{0, 0}, recordOf(entityOf(id, members))}});
    EXPECT_THAT(port({"--no-fold"}), Refuses("belongings there: " + id + " at 0 0 0"));
  }
  const std::map<std::string, Members> wild{{"chest_minecart", {{"LootTable", textTag("mineshaft")}}},
                                            {"zombie", {{"ArmorItems", listTag({stack})}}},
                                            {"arrow", {{"Owner", intTag(1)}, {"inGround", intTag(1)}}},
                                            {"armor_stand", {}},
                                            {"villager", {{"Xp", intTag(0)}}},
                                            {"wandering_trader", {{"Offers", used}}}};
  for (const auto& [id, members] : wild) {
    writeRegions(dir / "new/entities", {{{0, 0}, recordOf(entityOf(id, members))}});
    EXPECT_THAT(port({"--no-fold", "--dry-run"}), Succeeds()) << id;
  }
}

TEST_F(PortCommand, NamesWhatItReplacesAndTheContainersThatStayBehind) {
  fresh.set({20, 64, 4}, "bricks");
  old.chest({kLand.x1, 50, kLand.z1}, true);
  save();
  const Outcome run = port({"--no-fold", "--margin", "even", "--keep-built"});
  ASSERT_THAT(run, Succeeds());
  EXPECT_THAT(run.out, HasSubstr("These go from the new world:\n  the build of bricks at 20,4,20,4"));
  EXPECT_THAT(run.out, HasSubstr(fmt::format("1 filled container, at {} 50 {}", kLand.x1, kLand.z1)));
  EXPECT_THAT(port({"--no-fold", "--redo", "--keep-box", "900,900,910,910"}).err,
              HasSubstr("has not generated all of the base"));
}

TEST_F(PortCommand, TheMarginKeepsOutOfChunksWithPlayersEntities) {
  const Tag wolf = entityOf("wolf", {{"Owner", intTag(1)}});
  fresh.chunks[{0, 2}].more = {{"Entities", listTag({wolf})}};  // as before 1.17
  save();
  writeRegions(dir / "new/entities", {{{2, 0}, recordOf(wolf)}});
  const std::string before = record("new", RecordKind::Region, {0, 2});
  ASSERT_THAT(port({"--no-fold", "--margin", "even"}), Succeeds());
  EXPECT_EQ(record("new", RecordKind::Entities, {2, 0}), recordOf(wolf));
  EXPECT_TRUE(record("new", RecordKind::Region, {0, 2}) == before);
}

TEST_F(PortCommand, RedoRefusesToOverwriteWhatPlayersAddedSince) {
  old.chunks[{0, 0}].inhabitedTicks = 1;
  save();
  ASSERT_THAT(port({"--no-fold"}), Succeeds());
  writeRegions(dir / "new/entities", {{{0, 0}, recordOf(entityOf("wolf", {{"Owner", intTag(1)}}))}});
  EXPECT_THAT(port({"--no-fold", "--redo"}), Refuses("wolf at 0 0 0"));

  std::filesystem::remove_all(dir / "new/entities");
  old.set({1, 73, 1}, "diamond_block");
  old.save(dir / "new");
  EXPECT_THAT(port({"--no-fold", "--redo"}), Refuses("diamond_block at 1 73 1"));
}

TEST_F(PortCommand, RefusesAnOlderWorldAndItself) {
  fresh.dataVersion = old.dataVersion - 1;
  save();
  EXPECT_THAT(port({}), Refuses("older than the base"));
  EXPECT_THAT(dir.seam({"port", "old", "./old/", "--keep-built", "--name", "x"}),
              Refuses("both the old world and the new"));
  EXPECT_THAT(port({"--selection", "old/region/r.0.0.mca"}), Refuses("world's own files"));
}

TEST_F(PortCommand, SaysWhatToGenerateUnlessThereIsNoFold) {
  fresh.chunks[{1, 0}].status = "minecraft:noise";
  save();
  EXPECT_THAT(port({}), Refuses("generate the box -48,-64,95,79"));
  EXPECT_THAT(port({"--no-fold"}), Succeeds());
}

TEST_F(PortCommand, AnOldBaseInANewWorldLeavesNoWall) {
  SKIP_WITHOUT_SHARED("worlds/wall-1.7");
  copyShared("coast-1.21");
  const std::vector<std::string> command{
      "port", sharedPath("worlds/wall-1.7"), "new", "--keep-box", "-112,-32,-17,63", "--name", "home"};
  ASSERT_THAT(dir.seam(command), Succeeds());
  EXPECT_EQ(walls(), nlohmann::json::array());
  ASSERT_THAT(dir.seam({"undo", "new", "home"}), Succeeds());
  EXPECT_THAT(dir.judge("check_world.py", {sharedPath("worlds/coast-1.21"), "new", "--same"}), Succeeds());
}

using FindCommand = PortCommand;

TEST_F(FindCommand, ReportsNothingInWorldsFromOneGenerator) {
  SKIP_WITHOUT_SHARED("worlds/base-1.9");
  for (const char* name : {"base-1.9", "coast-1.21", "forest-26.1", "mountains-1.19", "rivers-1.18",
                           "snow-1.18", "taiga-1.17", "village-1.19"})
    EXPECT_EQ(walls(sharedPath("worlds") / name), nlohmann::json::array()) << name;
}

TEST_F(FindCommand, PrintsTheCommandThatMendsARealWorld) {
  SKIP_WITHOUT_SHARED("worlds/wall-1.7");
  copyShared("wall-1.7");
  const Outcome found =
      dir.seam({"find", "new", "--json", "--selection", "it's kept.csv", "-o", "walls.png"});
  ASSERT_THAT(found, Succeeds());
  const nlohmann::json result = nlohmann::json::parse(found.out);
  EXPECT_EQ(result.at("walls")[0].at("from")[1], -288);
  EXPECT_EQ(result.at("walls")[0].at("height"), 31);
  EXPECT_TRUE(std::ranges::any_of(result.at("walls"), [](const nlohmann::json& wall) {
    return wall.at("from")[0] == -416 && wall.at("length") > 100;
  }));
  const std::string selection = dir.read("it's kept.csv");
  EXPECT_THAT(selection, testing::AllOf(HasSubstr("-1;0;-26;0\n"), testing::Not(HasSubstr("-1;0;-27;0\n"))));

  const std::string command = result.at("command");
  ASSERT_THAT(dir.run({"sh", "-c", "\"$0\"" + command.substr(command.find(' ')), programPath("seam")}),
              Succeeds());
  EXPECT_EQ(walls(), nlohmann::json::array());
}
}  // namespace
}  // namespace seam::test
