#include <nlohmann/json.hpp>

#include "libworld/anvil/contents.h"
#include "libworld/world_view.h"
#include "libworld/write/side_records.h"
#include "preview/png.h"
#include "tests/support/saved_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using testing::HasSubstr;
using testing::Not;

/// A block of stone on a plain.
MadeWorld mesaOnPlain(const Box& land) {
  MadeWorld world(land);
  world.fill({{0, 64, 0}, {31, 75, 31}}, "minecraft:stone");
  return world;
}

Outcome foldMesa(const Scratch& dir, const std::vector<std::string>& more) {
  std::vector<std::string> arguments{"fold",  "world",        "--keep-box", "0,0,31,31",
                                     "--set", "bandWidth=64", "--set",      "lagoonWidth=20"};
  arguments.append_range(more);
  return dir.seam(arguments);
}

/// How many blocks of each name lie in a box of a saved world, and under "biome NAME", in each biome.
std::map<std::string, int> censusOf(const std::filesystem::path& world, const BlockBox& box) {
  BlockTable blocks;
  std::vector<std::string> warnings;
  const auto view = viewWorld(openWorld(world), box.footprint(), blocks, Workers(1), warnings);
  std::map<BlockId, int> byId;
  forEachBlock(box, [&](BlockPos p) { ++byId[view->at(p)]; });
  std::map<std::string, int> census;
  for (const auto& [id, count] : byId) census[std::string(blocks.name(id))] += count;
  forEachColumn(box.footprint(),
                [&](Column c) { ++census["biome " + std::string(view->biome({c.x, 63, c.z}))]; });
  return census;
}

TEST(Fold, ADryRunWritesItsOutputsAndLeavesTheWorldAlone) {
  const Scratch dir;
  mesaOnPlain({-80, -80, 63, 111}).save(dir / "world");
  const std::string before = dir.read("world/region/r.0.0.mca");

  const Outcome run = foldMesa(dir, {"--dry-run", "-o", "plan.png", "--save-survey", "a.survey", "--export",
                                     "plan", "--report", "report.json"});

  ASSERT_THAT(run, Succeeds());
  EXPECT_THAT(run.out, HasSubstr("generate 64,")) << "the band's east is missing";
  EXPECT_TRUE(dir.read("world/region/r.0.0.mca") == before);
  EXPECT_TRUE(dir.has("plan/ground.npy"));
  EXPECT_TRUE(nlohmann::json::parse(dir.read("report.json")).at("timingsMs").contains("terrain"));
  ASSERT_THAT(dir.seam({"preview", "a.survey", "-c", "plan.png", "-o", "again.png"}), Succeeds());
  EXPECT_THAT(dir.seam({"diff", "plan.png", "again.png"}), Succeeds());
}

TEST(Fold, BuildsWithAUsersPaletteAndTheWorldCanBeDrawn) {
  const Scratch dir;
  mesaOnPlain({-80, -80, 111, 111}).save(dir / "world");
  dir.write("mine.json", "\xEF\xBB\xBF{\"roles\": {\"sand\": \"Red_Sand\", \"lily_pad\": \"\"}}\r\n");
  const std::vector<std::string> draw{"preview", "world",         "--view",  "iso",
                                      "--crop",  "-40,-40,40,40", "--scale", "2"};
  ASSERT_THAT(dir.seam(draw), Succeeds());
  dir.write("before.png", dir.read("plan.png"));

  const Outcome run = foldMesa(dir, {"--name", "mesa", "--palette", "mine.json"});

  ASSERT_THAT(run, Succeeds());
  EXPECT_THAT(run.out, Not(HasSubstr("generate")));
  auto round = censusOf(dir / "world", {{-40, 55, -40}, {70, 80, -1}});
  EXPECT_GT(round["minecraft:red_sand"], 100);
  EXPECT_EQ(round["minecraft:sand"], 0);
  EXPECT_GT(round["minecraft:jungle_log"], 10);
  EXPECT_GT(round["biome minecraft:sparse_jungle"], 1000);
  auto kept = censusOf(dir / "world", {{0, 50, 0}, {31, 75, 31}});
  EXPECT_EQ(kept["minecraft:stone"], 32 * 32 * 26);
  EXPECT_EQ(kept["biome minecraft:sparse_jungle"], 0);
  ASSERT_THAT(dir.seam(draw), Succeeds());
  EXPECT_EQ(dir.seam({"diff", "before.png", "plan.png"}).status, 1);
}

TEST(Fold, RefusesAModsBlocksInAWorldThatWasNeverModded) {
  const Scratch dir;
  mesaOnPlain({-16, -16, 47, 47}).save(dir / "world");
  for (const int modded : {0, 1}) {
    dir.write(
        "world/level.dat",
        rootBytes({{"Data", compound({{"DataVersion", intTag(3953)}, {"WasModded", intTag(modded)}})}}));
    const Outcome run = foldMesa(dir, {"--dry-run", "--palette", "tinfoil"});
    if (modded == 0) {
      EXPECT_THAT(run, Refuses("never been opened with a mod"));
    } else {
      EXPECT_THAT(run, Succeeds());
    }
  }
}

TEST(Fold, ItsRuinsAreNoBaseForKeepBuilt) {
  const Scratch dir;
  mesaOnPlain({-80, -80, 111, 111}).save(dir / "world");
  ASSERT_THAT(foldMesa(dir, {"--name", "mesa", "--set", "ruinSpacing=20"}), Succeeds());
  const std::vector<std::string> survey{"survey", "world", "--keep-built", "-o", "a.survey"};
  EXPECT_THAT(dir.seam(survey), Refuses("no builds by players"));
  std::filesystem::remove_all(dir / "world/seam-journal");
  EXPECT_THAT(dir.seam(survey), Succeeds());
}

TEST(Fold, LeavesTheBaseOfAnEarlierJobAloneUnlessItIsReleased) {
  const Scratch dir;
  mesaOnPlain({-80, -80, 175, 111}).save(dir / "world");
  ASSERT_THAT(foldMesa(dir, {"--name", "mesa", "--style", "slope"}), Succeeds());
  const auto mesa = [&] { return censusOf(dir / "world", {{0, 50, 0}, {31, 75, 31}}).at("minecraft:stone"); };
  const int whole = mesa();
  std::vector<std::string> next{"fold", "world", "--keep-box", "50,0,81,31", "--name", "next", "--redo"};

  const Outcome beside = dir.seam(next);
  ASSERT_THAT(beside, Succeeds());
  EXPECT_THAT(beside.err, HasSubstr("--release mesa"));
  EXPECT_EQ(mesa(), whole);
  EXPECT_THAT(dir.seam(next).err, Not(HasSubstr("--release next")))
      << "a redo keeps nothing of what it replaces";

  next.insert(next.end(), {"--release", "mess"});
  EXPECT_THAT(dir.seam(next), Refuses("no earlier job is named \"mess\""));
  next.back() = "mesa";
  ASSERT_THAT(dir.seam(next), Succeeds());
  EXPECT_LT(mesa(), whole);

  dir.write("world/seam-journal/0001-mesa.journal", "spoilt");
  EXPECT_THAT(foldMesa(dir, {"--dry-run"}), Refuses("0001-mesa.journal"));
  EXPECT_THAT(foldMesa(dir, {"--dry-run", "--release", "mesa"}), Succeeds());
}

TEST(Fold, ARedoThatChangesNothingLeavesNoDatapack) {
  const Scratch dir;
  saveWorld(mesaOnPlain({-16, -16, 47, 47}), dir / "world");
  const Digests before = contentsOf(dir / "world");
  ASSERT_THAT(foldMesa(dir, {"--name", "mesa"}), Succeeds());
  ASSERT_THAT(foldMesa(dir, {"--name", "mesa", "--redo", "--datapack", "--keep-box", "-16,-16,47,47"}),
              Succeeds());
  EXPECT_EQ(contentsOf(dir / "world"), before);
}

TEST(Fold, ARedoIsRefusedUnderAHouseThatPlayersBuiltOnTheSeam) {
  const Scratch dir;
  MadeWorld world = mesaOnPlain({-48, -48, 79, 79});
  saveWorld(world, dir / "world");
  ASSERT_THAT(foldMesa(dir, {"--name", "mesa"}), Succeeds());
  world.house({{-6, 66, 2}, {-1, 70, 8}}, "minecraft:oak_planks");
  saveChunk(dir / "world", world, {-1, 0});
  const Digests before = contentsOf(dir / "world");

  EXPECT_THAT(foldMesa(dir, {"--name", "mesa", "--redo"}),
              Refuses("players have built on that job's ground"));
  EXPECT_EQ(contentsOf(dir / "world"), before);
}

TEST(Fold, MovesAnimalsWithTheGroundAndClearsDroppedItemsOutsideTheBase) {
  const Scratch dir;
  MadeWorld world = mesaOnPlain({-80, -80, 111, 111});
  world.dataVersion = 2860;
  const auto entity = [](const std::string& id, double x, double y) {
    NbtWriter out;
    out.text("id", "minecraft:" + id);
    out.numberList("Pos", {x, y, 8.5});
    out.close();
    return out.bytes;
  };
  world.save(dir / "world");
  writeRegions(
      dir / "world/entities",
      {{{-1, 0}, withEntities("", {entity("horse", -0.5, 64), entity("item", -0.5, 64)}, {-1, 0}, 2860)},
       {{0, 0}, withEntities("", {entity("item", 0.5, 76)}, {0, 0}, 2860)}});

  ASSERT_THAT(foldMesa(dir, {"--name", "mesa", "--set", "wildlife=0", "--set", "lipFalls=0"}), Succeeds());

  std::vector<std::pair<std::string, int>> found;
  const World folded = openWorld(dir / "world");
  for (const ChunkPos at : {ChunkPos{-1, 0}, ChunkPos{0, 0}}) {
    ChunkRecord record;
    Decompressor inflate;
    ASSERT_TRUE(folded.entities->read(at, record));
    Nbt::root(inflate(record.compression, record.packed))["Entities"].forEachItem(
        [&](const Nbt& one) { found.emplace_back(one["id"].string(), positionOfEntity(one).y); });
  }
  EXPECT_THAT(
      found, testing::ElementsAre(testing::Pair("minecraft:horse", 76), testing::Pair("minecraft:item", 76)));
}

TEST(Fold, RefusesBadInputBeforeAnythingChanges) {
  const Scratch dir;
  mesaOnPlain({-48, -48, 79, 79}).save(dir / "world");
  const std::string before = dir.read("world/region/r.0.0.mca");
  const auto withPalette = [&](const std::string& roles) {
    dir.write("p.json", "{\"roles\": {" + roles + "}}");
    return foldMesa(dir, {"--name", "a", "--palette", "p.json"});
  };
  EXPECT_THAT(withPalette(R"("rok": "stone")"), Refuses("did you mean \"rock\""));
  EXPECT_THAT(withPalette(R"("rock": "poppy")"), Refuses("a solid block"));
  EXPECT_THAT(withPalette(R"("fern": "fern[")"), Refuses("/roles/fern"));
  EXPECT_THAT(withPalette(R"("rock": "minecraft:stoen")"), Refuses("stoen"));
  EXPECT_THAT(foldMesa(dir, {"--name", "a", "--palette", "vanila"}), Refuses("did you mean \"vanilla\""));
  EXPECT_THAT(foldMesa(dir, {"--name", "a", "--datapack"}), Refuses("level.dat"));
  EXPECT_THAT(foldMesa(dir, {"--name", "a", "--report", "a.json", "--save-survey", "a.json"}),
              Refuses("two of"));
  EXPECT_THAT(dir.seam({"fold", "world", "--name", "a"}), Refuses("no base is named"));
  EXPECT_THAT(dir.seam({"preview", "world"}), Refuses("--view iso --crop"));
  EXPECT_TRUE(dir.read("world/region/r.0.0.mca") == before);
}

TEST(Fold, RealWorldsOfTwoErasPassTheOutsideJudge) {
  SKIP_WITHOUT_SHARED("worlds/coast-1.21");
  for (const auto& [name, box] :
       {std::pair{"coast-1.21", "-48,-32,31,47"}, {"base-1.9", "64,-272,159,-177"}}) {
    const Scratch dir;
    const std::string world = sharedPath("worlds") / name;
    ASSERT_THAT(dir.run({"cp", "-rL", "--no-preserve=mode", world, "world"}), Succeeds());
    ASSERT_THAT(dir.seam({"fold", "world", "--keep-box", box, "--set", "bandWidth=64", "--name", "a",
                          "--export", "plan"}),
                Succeeds());
    EXPECT_THAT(dir.judge("check_world.py", {world, "world", "plan"}), Succeeds()) << name;
  }
}

TEST(Fold, RealWorldsOfTwoErasComeOutAlikeWithoutWideVectors) {
  SKIP_WITHOUT_SHARED("worlds/wall-1.7");
  for (const std::string name : {"wall-1.7", "taiga-1.17"}) {
    const Scratch dir;
    for (const std::string setting : {"WIDE", "SEAM_BASELINE_VECTORS"}) {
      ASSERT_THAT(dir.run({"cp", "-rL", "--no-preserve=mode", sharedPath("worlds") / name, setting}),
                  Succeeds());
      ASSERT_THAT(dir.run({"env", setting + "=1", programPath("seam"), "fold", setting, "--keep-box",
                           "-48,0,15,63", "--name", "a", "-o", setting + ".png"}),
                  Succeeds());
    }
    EXPECT_EQ(contentsOf(dir / "WIDE"), contentsOf(dir / "SEAM_BASELINE_VECTORS")) << name;
    EXPECT_TRUE(dir.read("WIDE.png") == dir.read("SEAM_BASELINE_VECTORS.png")) << name;
  }
}

TEST(Site, BuildsTheCitadelAndSparesLivedInChunks) {
  constexpr int kSixMinutes = 6 * 60 * 20;
  const Scratch dir;
  MadeWorld world({-128, -128, 127, 127});
  world.chunks[{3, 0}].inhabitedTicks = kSixMinutes;
  world.save(dir / "world");

  const Outcome run = dir.seam({"site", "world", "--at", "0,0", "--name", "falls", "--set", "bandWidth=64"});

  ASSERT_THAT(run, Succeeds());
  EXPECT_THAT(run.out, HasSubstr("keep at 0,66,0"));
  auto keep = censusOf(dir / "world", {{-12, 64, -12}, {12, 90, 12}});
  EXPECT_GT(keep["minecraft:gold_block"], 0);
  EXPECT_EQ(keep["biome minecraft:sparse_jungle"], 25 * 25);
  auto home = censusOf(dir / "world", {{48, 50, 0}, {63, 77, 15}});
  EXPECT_EQ(home["minecraft:stone"], 256 * 14);
  EXPECT_EQ(home["minecraft:air"], 256 * 14);
  EXPECT_THAT(dir.seam({"site", "world", "--at", "900,0", "--name", "far"}), Refuses("not generated"));
}

TEST(PaletteProbe, PassesTheBuiltInPalettesAndFindsAStrayColour) {
  const Scratch dir;
  EXPECT_THAT(dir.seam({"palette"}), Succeeds());
  EXPECT_THAT(dir.seam({"palette", "tinfoil"}), Succeeds());
  dir.write("blue.json", R"({"roles": {"rock": "lapis_block"}})");
  const Outcome run = dir.seam({"palette", "blue.json", "--quiet"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("minecraft:lapis_block"));
}

TEST(PaletteProbe, ReadsTexturesFromAFolderOrAZipAndTintsThem) {
  const Scratch dir;
  const std::string assets = "pack/assets/minecraft/";
  dir.write(assets + "blockstates/clay.json", R"({"variants": {"": [{"model": "minecraft:block/wet"}]}})");
  dir.write(assets + "models/block/wet.json",
            R"({"parent": "block/cube_all", "textures": {"all": "block/pink"}})");
  dir.write(assets + "textures/block/pink.png", encodePng(Image(16, 16, {240, 40, 200}), Workers(1)));
  dir.write(assets + "textures/block/fern.png", encodePng(Image(16, 16, {255, 255, 255}), Workers(1)));
  ASSERT_THAT(dir.run({"sh", "-c", "cd pack && cmake -E tar cf ../pack.zip --format=zip assets"}),
              Succeeds());

  for (const char* pack : {"pack", "pack.zip"}) {
    const Outcome run = dir.seam({"palette", "--textures", pack});
    EXPECT_EQ(run.status, 1) << run.err;
    EXPECT_THAT(run.out, HasSubstr("stray   #f028c8 texture  clay"));
    EXPECT_THAT(run.out, HasSubstr("green   #93b251 texture  fern"));
  }
  dir.write("cut.zip", dir.read("pack.zip").substr(0, 200));
  EXPECT_THAT(dir.seam({"palette", "--textures", "cut.zip"}), Refuses("cut off"));
}
}  // namespace
}  // namespace seam::test
