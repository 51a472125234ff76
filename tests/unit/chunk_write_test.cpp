#include <nlohmann/json.hpp>

#include <array>
#include <random>

#include "libsurvey/error.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/anvil/compressor.h"
#include "libworld/anvil/contents.h"
#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/block_encoder.h"
#include "libworld/era/exists.h"
#include "libworld/era/vanilla_blocks.h"
#include "libworld/era/words.h"
#include "libworld/world_view.h"
#include "libworld/write/datapack.h"
#include "tests/support/editing.h"
#include "tests/support/made_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
constexpr int kFirstWithoutLevel = 2842;

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<ChunkPos> finishedChunks(const World& world) {
  std::vector<ChunkPos> all = world.chunks->list(kWholeWorld);
  ChunkReader reader(*world.chunks);
  std::erase_if(all, [&](ChunkPos at) { return !reader.read(at)->finished(); });
  std::ranges::sort(all);
  return all;
}

/// The members that a writer has no business with, by name.
std::map<std::string, std::string> foreignTags(std::string_view record) {
  std::map<std::string, std::string> tags;
  const auto note = [&](std::string_view name, const Nbt& value) {
    if (!fitsPatterns(name,
                      "Level *ections Height* isLightOn LightPopulated starlight.* *ntities *icks "
                      "PostProcessing Biomes"))
      tags.emplace(name, value.bytes());
  };
  Nbt::root(record).forEachMember(note);
  Nbt::root(record)["Level"].forEachMember(note);
  return tags;
}

class EveryFormat : public testing::TestWithParam<const char*> {};

TEST_P(EveryFormat, HoldsEveryBlockOrItsStandInAndKeepsTheRest) {
  SKIP_WITHOUT_SHARED("formats");
  StagedWorld world(openWorld(sharedPath("formats") / GetParam()));
  const std::vector<ChunkPos> chunks = finishedChunks(world.world());
  ASSERT_THAT(chunks, testing::Not(IsEmpty()));
  const ChunkPos at = chunks[chunks.size() / 2];
  BlockTable blocks;
  std::vector<std::string> warnings;
  const Workers workers(1);
  const auto before = viewWorld(world.before(), at.box(), blocks, workers, warnings);
  EditSet edits(*before);
  std::mt19937 random(7);
  const auto place = [&](int lowest, unsigned height) {
    const auto bits = static_cast<int>(random() & 255);
    return BlockPos{at.origin().x + bits % 16, lowest + static_cast<int>(random() % height),
                    at.origin().z + bits / 16};
  };
  for (const std::string& name : vanillaBlockNames()) edits.set(place(48, 32), blocks.intern(name));
  for (int i = 0; i < 40; ++i) edits.set(place(before->heights().min, 256), blocks.intern("oak_log[axis=x]"));
  edits.set(place(before->heights().max, 1), blocks.intern("stone"));
  EditedChunk& chunk = *edits.open(at);
  chunk.biome.name = "minecraft:jungle";
  chunk.biome.from[5] = 40;
  chunk.entities.push_back({NewEntity::Kind::Parrot, place(80, 1), 1});

  const AppliedEdits applied = applyEdits(edits, world, workers);

  const auto after = viewWorld(world.world(), at.box(), blocks, workers, warnings);
  ASSERT_THAT(warnings, IsEmpty());
  const int era = before->dataVersion(at);
  BlockEncoder encoder(world.world(), blocks);
  std::size_t wrong = 0;
  const Column corner = at.origin();
  forEachBlock(
      {{corner.x, before->heights().min, corner.z}, {corner.x + 15, before->heights().max, corner.z + 15}},
      [&](BlockPos pos) {
        const BlockId wanted = edits.at(pos);
        const bool isPlantTop =
            blocks.state(wanted).ends_with("[half=upper]");  // named by what is now below it
        wrong += !isPlantTop &&
                 after->at(pos) != (wanted == before->at(pos) ? wanted : encoder.encode(wanted, era).id);
      });
  EXPECT_EQ(wrong, 0);
  EXPECT_GT(applied.blocks, 900);
  EXPECT_EQ(after->biome({corner.x + 5, 64, corner.z + 5}), "minecraft:jungle");
  EXPECT_EQ(after->biome({corner.x + 9, 64, corner.z + 5}), before->biome({corner.x + 9, 64, corner.z + 5}));
  const ChunkNbt old = nbtOf(world.before(), at);
  const ChunkNbt written = nbtOf(world.world(), at);
  EXPECT_EQ(foreignTags(written.blocks), foreignTags(old.blocks));
  EXPECT_EQ(applied.entitiesAdded, era >= kRelease1_12 ? 1 : 0);
  const auto animals = idsIn(memberOf(era >= kRelease1_17 ? written.entities : written.blocks, "Entities"));
  EXPECT_EQ(std::ranges::count(animals, "minecraft:parrot"), applied.entitiesAdded);
  EXPECT_THAT(idsIn(memberOf(written.blocks, era >= kFirstWithoutLevel ? "block_entities" : "TileEntities")),
              Contains(era >= kRelease1_11 ? "minecraft:chest" : "Chest"));
  EXPECT_FALSE(memberOf(written.blocks, "isLightOn"));
  memberOf(written.blocks, era >= kFirstWithoutLevel ? "sections" : "Sections")
      .forEachItem([&](const Nbt& section) {
        EXPECT_EQ(section["BlockLight"].array(NbtTag::ByteArray).size(), era < kRelease1_14 ? 2048 : 0);
      });
}

INSTANTIATE_TEST_SUITE_P(Writing, EveryFormat,
                         testing::Values("1.8.9", "1.9.4", "1.12.2", "1.12.2-modded", "18w22a", "1.13.2",
                                         "1.14.4", "1.15.2-mixed", "1.16", "1.17.1", "1.17.1-deep",
                                         "1.18-pre1", "1.18.2", "1.20.4", "1.20.6", "1.20.6-repacked", "1.21",
                                         "1.21.11"));

TEST(Writing, LeavesUnfinishedChunksAlone) {
  SKIP_WITHOUT_SHARED("formats");
  for (const char* folder : {"1.13.1-short-length", "1.21.11-lz4"}) {
    StagedWorld world(openWorld(sharedPath("formats") / folder));
    const Column corner = world.world().chunks->list(kWholeWorld).at(0).origin();
    edit(world, Box::spanning(corner, corner),
         [&](Editor editor) { editor.set({corner.x, 70, corner.z}, "stone"); });
    EXPECT_THAT(world.stagedRecords(), IsEmpty());
  }
}

int lightAt(const World& world, const char* kind, BlockPos at) {
  int light = -1;
  const std::string record = nbtOf(world, ChunkPos::of(at.column())).blocks;
  memberOf(record, "Sections").forEachItem([&](const Nbt& section) {
    const std::size_t index = withinSection(at);
    if (section["Y"].integer() == at.y >> 4)
      light = section[kind].array(NbtTag::ByteArray)[index / 2] >> (index % 2 * 4) & 15;
  });
  return light;
}

TEST(Writing, LightsOldChunksAcrossTheirBorders) {
  SKIP_WITHOUT_SHARED("formats");
  StagedWorld world(openWorld(sharedPath("formats/1.12.2")));
  edit(world, {64, -48, 95, -33}, [](Editor editor) {
    editor.fill({{64, 150, -48}, {95, 156, -33}}, "stone");
    editor.fill({{70, 152, -42}, {90, 154, -38}}, "air");
    editor.set({78, 153, -40}, "glowstone");
    editor.fill({{88, 155, -40}, {88, 156, -40}}, "air");
  });
  const World& lit = world.world();
  EXPECT_EQ(lightAt(lit, "BlockLight", {79, 153, -40}), 14);
  EXPECT_EQ(lightAt(lit, "BlockLight", {83, 153, -39}), 9);
  EXPECT_EQ(lightAt(lit, "BlockLight", {78, 157, -40}), 0);
  EXPECT_EQ(lightAt(lit, "SkyLight", {78, 157, -40}), 15);
  EXPECT_EQ(lightAt(lit, "SkyLight", {88, 152, -40}), 15);
  EXPECT_EQ(lightAt(lit, "SkyLight", {79, 152, -40}), 6);
  EXPECT_EQ(lightAt(lit, "SkyLight", {70, 152, -40}), 0);
  const std::string record = nbtOf(lit, {5, -3}).blocks;
  const std::string_view heights = memberOf(record, "HeightMap").array(NbtTag::IntArray);
  EXPECT_EQ(loadBigEndian<std::int32_t>(&heights[4 * withinChunk({88, -40})]), 152);
  EXPECT_EQ(loadBigEndian<std::int32_t>(&heights[4 * withinChunk({89, -40})]), 157);
}

TEST(Writing, LeavesAnOldBlockThatWouldReadTheSame) {
  SKIP_WITHOUT_SHARED("formats");
  constexpr BlockPos kDueForDecayCheck{15, 39, 365};
  StagedWorld world(openWorld(sharedPath("formats/1.12.2-modded")));
  ASSERT_THAT(stateAt(world.world(), kDueForDecayCheck), HasSubstr("oak_leaves"));
  edit(world, ChunkPos::of(kDueForDecayCheck.column()).box(),
       [&](Editor editor) { editor.set(kDueForDecayCheck, "oak_leaves[distance=3,persistent=false]"); });
  EXPECT_THAT(world.stagedRecords(), IsEmpty());
}

TEST(Writing, RelightsOldLandAsTheGameDid) {
  SKIP_WITHOUT_SHARED("formats");
  StagedWorld world(openWorld(sharedPath("formats/1.12.2")));
  edit(world, {64, -48, 191, -17}, [](Editor editor) {
    forEachSquare<ChunkPos>({64, -48, 191, -17}, [&](ChunkPos at) {
      editor.set({at.origin().x, 1, at.origin().z}, "gold_block");
    });
  });
  std::size_t bytes = 0;
  std::size_t same = 0;
  for (const RecordKey& key : world.stagedRecords()) {
    std::array<std::string, 2> light;
    for (std::size_t side = 0; side < 2; ++side) {
      const std::string record = nbtOf(side == 0 ? world.before() : world.world(), key.at).blocks;
      memberOf(record, "Sections").forEachItem([&](const Nbt& section) {
        light[side].append(section["SkyLight"].bytes()).append(section["BlockLight"].bytes());
      });
      light[side] += memberOf(record, "HeightMap").bytes();
    }
    ASSERT_EQ(light[0].size(), light[1].size());
    for (std::size_t i = 0; i < light[0].size(); ++i, ++bytes) same += light[0][i] == light[1][i];
  }
  EXPECT_GT(bytes, 100'000);
  EXPECT_GT(static_cast<double>(same) / static_cast<double>(bytes), 0.98);
}

class Written : public testing::Test {
 protected:
  StagedWorld& stage() {
    made.save(dir / "world");
    return staged.emplace(openWorld(dir / "world"));
  }
  std::string refusal(const std::function<void(Editor)>& change) {
    try {
      edit(stage(), kLand, change);
    } catch (const InputError& error) {
      EXPECT_THAT(staged->stagedRecords(), IsEmpty());
      return error.place().within + ": " + error.cause();
    }
    return "no refusal";
  }
  static Tag placed(BlockPos at) {
    return compound({{"x", intTag(at.x)}, {"y", intTag(at.y)}, {"z", intTag(at.z)}});
  }

  static constexpr Box kLand{0, 0, 31, 15};
  Scratch dir;
  MadeWorld made{kLand};
  std::optional<StagedWorld> staged;
};

TEST_F(Written, NamesAndPropertiesAreThoseOfTheChunksVersion) {
  made.dataVersion = 2975;
  const AppliedEdits applied = edit(stage(), kLand, [](Editor editor) {
    editor.set({1, 64, 1}, "short_grass");
    editor.set({2, 64, 1}, "mangrove_leaves[distance=3,persistent=false,waterlogged=false]");
    editor.set({3, 64, 1}, "oak_leaves");
  });
  const std::string record = nbtOf(staged->world(), {0, 0}).blocks;
  EXPECT_THAT(record, HasSubstr("minecraft:grass"));
  EXPECT_EQ(stateAt(staged->world(), {1, 64, 1}), "short_grass");
  EXPECT_EQ(stateAt(staged->world(), {2, 64, 1}), "jungle_leaves[distance=3,persistent=false]");
  EXPECT_EQ(stateAt(staged->world(), {3, 64, 1}), "oak_leaves[distance=7,persistent=true]");
  EXPECT_THAT(applied.standIns,
              ElementsAre(std::pair("minecraft:mangrove_leaves", "minecraft:jungle_leaves")));
  EXPECT_TRUE(blockExists("mangrove_leaves", 3105) && !blockExists("mangrove_leaves", 2975));
  EXPECT_TRUE(biomeExists("sparse_jungle", 1343) && !biomeExists(kSeamBiome, 2730));
}

TEST_F(Written, PalettesOf26_3MixBareNamesWithFullStates) {
  made.dataVersion = 5023;
  made.set({1, 64, 1}, "water");
  edit(stage(), kLand, [](Editor editor) {
    editor.set({1, 10, 1}, "dirt");
    editor.set({1, 20, 1}, "oak_log");
  });
  std::vector<NbtTag> kinds;
  const std::string record = nbtOf(staged->world(), {0, 0}).blocks;
  memberOf(record, "sections").forEachItem([&](const Nbt& section) {
    if (section["Y"].integer() < 2)
      section["block_states"]["palette"].forEachItem([&](const Nbt& entry) {
        kinds.push_back(entry["id"] ? entry["properties"]["axis"].tag()
                        : entry[""] ? NbtTag::Compound
                                    : entry.tag());
      });
  });
  EXPECT_THAT(kinds, ElementsAre(NbtTag::String, NbtTag::String, NbtTag::Compound, NbtTag::String));
  EXPECT_EQ(stateAt(staged->world(), {1, 64, 1}), "water[level=0]");
}

TEST_F(Written, WhatBelongedToAReplacedBlockGoesWithIt) {
  made.chest({1, 64, 1}, true);
  made.chest({2, 64, 1}, true);
  made.chunks[{0, 0}].more = {{"block_ticks", listTag({placed({1, 64, 1}), placed({9, 64, 1})})},
                              {"isLightOn", intTag(0)},
                              {"starlight.light_version", intTag(9)},
                              {"Heightmaps", compound({{"WORLD_SURFACE", intTag(1)}})},
                              {"ChunkBukkitValues", textTag("a plugin's")}};
  stage();
  const auto point = [](char x) {
    return compound(
        {{"pos", {11, std::string("\0\0\0\3\0\0\0", 7) + x + std::string("\0\0\0\x40\0\0\0\1", 8)}}});
  };
  const Tag section = compound({{"Valid", {1, "\1"}}, {"Records", listTag({point(1), point(9)})}});
  staged->put(RecordKind::Poi, {0, 0},
              {Compression::None, rootBytes({{"Sections", compound({{"4", section}, {"9", section}})}})});
  edit(*staged, kLand, [](Editor editor) {
    editor.set({1, 64, 1}, "air");
    editor.set({2, 64, 1}, "chest[facing=east]");
    editor.set({3, 64, 1}, "barrel");
    editor.edits.open({0, 0})->blockEntities.push_back({{3, 64, 1}, "minecraft:chests/jungle_temple", 5});
  });
  const ChunkNbt nbt = nbtOf(staged->world(), {0, 0});
  EXPECT_THAT(idsIn(memberOf(nbt.blocks, "block_entities")),
              ElementsAre("minecraft:chest", "minecraft:barrel"));
  memberOf(nbt.blocks, "block_entities").forEachItem([](const Nbt& tags) {
    EXPECT_TRUE(holdsAnything(tags));
  });
  EXPECT_EQ(memberOf(nbt.blocks, "block_ticks").bytes(), listTag({placed({9, 64, 1})}).bytes);
  EXPECT_FALSE(memberOf(nbt.blocks, "isLightOn") || memberOf(nbt.blocks, "starlight.light_version") ||
               memberOf(nbt.blocks, "Heightmaps")["WORLD_SURFACE"]);
  EXPECT_EQ(memberOf(nbt.blocks, "ChunkBukkitValues").string(), "a plugin's");
  EXPECT_EQ(memberOf(nbt.poi, "Sections")["4"].bytes(),
            compound({{"Valid", {1, std::string(1, '\0')}}, {"Records", listTag({point(9)})}}).bytes);
  EXPECT_EQ(memberOf(nbt.poi, "Sections")["9"].bytes(), section.bytes);
}

TEST_F(Written, DroppedItemsGoAndAnimalsComeWhereTheVersionHasThem) {
  made.dataVersion = 2975;
  const auto entity = [](const char* id, double x) {
    NbtWriter out;
    out.text("id", id);
    out.numberList("Pos", {x, 64.0, 0.5});
    out.close();
    return Tag{10, out.bytes};
  };
  const Tag entities =
      listTag({entity("minecraft:item", 0.5), entity("minecraft:cow", 0.5), entity("minecraft:item", 1.5)});
  stage().put(RecordKind::Entities, {0, 0},
              {Compression::None, rootBytes({{"DataVersion", intTag(2975)}, {"Entities", entities}})});
  const AppliedEdits applied = edit(*staged, kLand, [](Editor editor) {
    EditedChunk& chunk = *editor.edits.open({0, 0});
    chunk.clearItems.set(0);
    chunk.entities = {{NewEntity::Kind::Frog, {3, 64, 3}, 1}, {NewEntity::Kind::Axolotl, {3, 64, 3}, 2}};
  });
  const ChunkNbt nbt = nbtOf(staged->world(), {0, 0});
  EXPECT_THAT(idsIn(memberOf(nbt.entities, "Entities")),
              ElementsAre("minecraft:cow", "minecraft:item", "minecraft:axolotl"));
  EXPECT_EQ(applied.entitiesSkipped, 1);
  EXPECT_EQ(nbt.blocks, nbtOf(staged->before(), {0, 0}).blocks);
}

TEST_F(Written, AChunkThatAwaitsItsDepthIsLeftAloneBelowZero) {
  made.set({0, -64, 0}, "air");
  made.chunks[{0, 0}].status = "minecraft:empty";
  made.chunks[{0, 0}].more = {
      {"below_zero_retrogen", compound({{"target_status", textTag("minecraft:spawn")}})}};
  edit(stage(), kLand, [](Editor editor) { editor.fill({{1, -1, 1}, {1, 0, 1}}, "dirt"); });
  EXPECT_EQ(stateAt(staged->world(), {1, -1, 1}), "air");
  EXPECT_EQ(stateAt(staged->world(), {1, 0, 1}), "dirt");
}

TEST_F(Written, NothingIsStagedWhenOneChunkIsRefused) {
  EXPECT_EQ(refusal([](Editor editor) {
              editor.set({1, 64, 1}, "dirt");
              editor.set({17, 64, 1}, "stoen");
            }),
            "chunk 1,0: it cannot be written: its version of the game has no block minecraft:stoen");
  EXPECT_THAT(refusal([](Editor editor) { editor.set({1, 64, 1}, "mod:\xf0\x9f\x8c\xb3"); }),
              HasSubstr("cannot read the name mod:????"));
  made.dataVersion = 5200;
  EXPECT_THAT(refusal([](Editor editor) { editor.set({1, 64, 1}, "dirt"); }),
              HasSubstr("DataVersion is 5200"));
}

TEST_F(Written, AnUnknownBlockThatTheLandHoldsMayBeMoved) {
  made.set({1, 63, 1}, "future_rock");
  edit(stage(), kLand, [](Editor editor) { editor.set({1, 64, 1}, "future_rock"); });
  EXPECT_EQ(stateAt(staged->world(), {1, 64, 1}), "future_rock");
}

TEST(Writing, GivesTheSameBytesOnAnyThreadCount) {
  SKIP_WITHOUT_SHARED("formats");
  StagedWorld one(openWorld(sharedPath("formats/1.8.9")));
  StagedWorld four(openWorld(sharedPath("formats/1.8.9")));
  const auto dig = [](Editor editor) { editor.fill({{-120, 58, 60}, {-10, 70, 170}}, "glowstone"); };
  edit(one, {-128, 48, -1, 175}, dig, 1);
  edit(four, {-128, 48, -1, 175}, dig, 4);
  ASSERT_EQ(one.stagedRecords().size(), 64);
  for (const RecordKey& key : one.stagedRecords())
    EXPECT_TRUE(nbtOf(one.world(), key.at) == nbtOf(four.world(), key.at));
}

TEST(Writing, PacksAnyBytesSoThatTheyInflateAgain) {
  std::mt19937 random(3);
  Compressor compress;
  Decompressor decompress;
  for (const std::size_t size : {0, 1, 16, 17, 300, 65'535, 65'536, 300'000}) {
    for (const auto& [values, longestRun] : {std::pair{1U, 1U}, {3U, 1U}, {256U, 1U}, {256U, 2000U}}) {
      std::string plain;
      while (plain.size() < size) {
        const std::size_t run = 1 + random() % longestRun;
        plain.append(run, static_cast<char>(random() % values));
      }
      plain.resize(size);
      const ChunkRecord record = compress(plain);
      EXPECT_TRUE(decompress(record.compression, record.packed) == plain) << size << " " << values;
      EXPECT_EQ(record, Compressor()(plain)) << "what it packed before must leave no trace";
    }
  }
}

TEST(Writing, PacksTheSameBytesWhereverTheCompressorLiesInMemory) {
  std::mt19937 random(4);
  std::array<Compressor, 32> compressors;
  int unlike = 0;
  for (int round = 0; round < 300; ++round) {
    std::string plain(400, '\0');  // short, so that the hash table is small and a stray entry tells
    for (char& byte : plain) byte = static_cast<char>(1 + random() % 3);
    const ChunkRecord first = compressors[0](plain);
    for (Compressor& compress : compressors) unlike += compress(plain) == first ? 0 : 1;
  }
  EXPECT_EQ(unlike, 0);
}

TEST(Datapack, HasTheFormOfItsReleaseAndOfEveryLaterOne) {
  const auto read = [](int version, const std::string& path) {
    for (const PackFile& file : datapackFiles(version)) {
      EXPECT_TRUE(isStageableFile(file.path)) << file.path;
      if (file.path == "datapacks/tinfoil-seam/" + path) return nlohmann::json::parse(file.bytes);
    }
    return nlohmann::json();
  };
  const std::string seam = "data/tinfoil/worldgen/biome/ley_seam.json";
  EXPECT_EQ(read(2865, "pack.mcmeta")["pack"]["pack_format"], 8);
  EXPECT_EQ(read(2865, seam)["category"], "jungle");
  EXPECT_TRUE(read(3955, seam)["carvers"].is_object() && read(4082, seam)["carvers"].is_array());
  EXPECT_EQ(read(3120, "format_57/" + seam), read(4082, seam));
  EXPECT_EQ(read(3120, "pack.mcmeta")["overlays"]["entries"][2]["formats"], nlohmann::json({57, 93}));
  EXPECT_FALSE(read(4671, "pack.mcmeta")["overlays"]["entries"][0].contains("formats"));
  EXPECT_EQ(read(4790, seam)["effects"]["water_color"], "#3dbfa6");
  EXPECT_EQ(read(4790, seam)["spawners"]["monster"].size(), 8);
  EXPECT_EQ(read(4790, "data/tinfoil/worldgen/biome/ley_falls.json")["spawners"]["monster"],
            nlohmann::json::array());
  EXPECT_TRUE(read(5023, seam)["attributes"].contains("minecraft:gameplay/natural_mob_spawns"));
  EXPECT_EQ(
      read(3700, "data/tinfoil/advancements/ley_falls.json")["criteria"]["arrived"]["conditions"]["player"][0]
                                                            ["predicate"]["location"]["biome"],
      kLeyFallsBiome);
  for (const int version : {2730, 4298, 5200})
    EXPECT_THROW((void)datapackFiles(version), InputError) << version;
}
}  // namespace
}  // namespace seam::test
