#include "tests/fuzz/targets.h"

#include <libdeflate.h>
#include <xxhash.h>
#include <zstd.h>

#include <numeric>

#include "apps/jobs/structure_file.h"
#include "apps/jobs/toml_config.h"
#include "configs/built_in.h"
#include "libplanner/biome/biome_map.h"
#include "libplanner/config/config_text.h"
#include "libplanner/seam/planner.h"
#include "libplanner/structure/placement_case.h"
#include "libplanner/structure/template_reader.h"
#include "libsurvey/forms/byte_stream.h"
#include "libsurvey/forms/compact_form.h"
#include "libsurvey/forms/json_form.h"
#include "libsurvey/forms/tile_planes.h"
#include "libsurvey/survey_file.h"
#include "libworld/anvil/contents.h"
#include "libworld/anvil/nbt.h"
#include "libworld/anvil/region_folder.h"
#include "libworld/anvil/structure_start.h"
#include "libworld/journal/file_commit.h"
#include "libworld/journal/journal_file.h"
#include "libworld/journal/world_change.h"
#include "libworld/survey/selection.h"
#include "libworld/survey/world_survey.h"
#include "libworld/world_view.h"
#include "libworld/write/apply_edits.h"
#include "libworld/write/containers.h"
#include "libworld/write/herd.h"
#include "libworld/write/merge.h"
#include "preview/plan_layers.h"
#include "preview/raster.h"
#include "tests/support/made_world.h"

namespace seam::test {
namespace {
namespace fs = std::filesystem;
using Inputs = std::vector<std::string>;

constexpr std::size_t kLargestSeed = 1 << 20;
constexpr Box kOneChunk{0, 0, 15, 15};

const Workers& oneThread() {
  static const Workers workers(1);
  return workers;
}

std::string chunkWithAHouse(int dataVersion) {
  MadeWorld world(kOneChunk);
  world.dataVersion = dataVersion;
  world.house({{2, 64, 2}, {8, 68, 8}}, "minecraft:oak_planks");
  world.chest({4, 65, 4}, true);
  world.fill({{11, 60, 11}, {13, 63, 13}}, "minecraft:water[level=0]");
  world.structure("minecraft:igloo", {0, 0}, {{{10, 64, 2}, {13, 67, 5}}});
  return world.encode().begin()->second;
}

std::string numericChunk() {
  const Tag section = compound({{"Y", intTag(0)},
                                {"Blocks", byteArray(std::string(2048, 1) + std::string(2048, 0))},
                                {"Data", byteArray(std::string(2048, 0))}});
  return rootBytes({{"Level", compound({{"TerrainPopulated", intTag(1)},
                                        {"Biomes", byteArray(std::string(256, 1))},
                                        {"Sections", listTag({section})}})}});
}

Inputs chunkSeeds(const fs::path& /*scratch*/) {
  return {chunkWithAHouse(3953), chunkWithAHouse(5023), numericChunk()};
}

/// Reading alone, which tries a hundred inputs in the time that parseChunk takes for one.
void parseNbt(std::string_view input, const fs::path& /*scratch*/) {
  Chunk chunk;
  chunk.parse(input);
  SectionCodes codes;
  for (const Section& section : chunk.sections()) {
    section.unpack(codes);
    std::ignore = chunk.biomeAt(255, section.bottom() + 15).text();
  }
  std::vector<StructureStart> starts;
  addStructureStarts(chunk.structureStarts(), starts);
  std::ignore = std::tuple(chunk.structureReferences(), chunk.writable(), chunk.era(), Herd(input).isDear());
  chunk.blockEntities().forEachItem([](const Nbt& tags) { std::ignore = holdsAnything(tags); });
}

/// Edits the chunk, then takes the edit back from one that a player has changed as well.
void rewriteAndMerge(const World& world, const BlockView& view, std::string_view before) {
  const auto edited = [&](int lastY) {
    StagedWorld staged(world);
    EditSet edits(view);
    for (int y = 6; y <= lastY; y += 59) edits.set({4, y, 4}, view.blocks().intern("oak_log[axis=x]"));
    applyEdits(edits, staged, oneThread());
    ChunkRecord record;
    std::ignore = staged.read(RecordKind::Region, {0, 0}, record);
    return ChunkNbt{std::string(Decompressor()(record.compression, record.packed))};
  };
  const ChunkNbt after = edited(65);
  const ChunkNbt now = edited(124);
  const AddedEntities none;
  std::ignore = ChunkMerger(world, none).merge({0, 0}, {std::string(before)}, after, now);
  std::ignore = changedContainers(after, now);
}

void parseChunk(std::string_view input, const fs::path& scratch) {
  writeRegions(scratch / "region", {{{0, 0}, std::string(input)}});
  const World world = openWorld(scratch);
  const WorldSurvey found =
      surveyWorld(world, {.named = {{0, 0, 3, 3}}, .keepBuilt = true, .band = 8}, oneThread());
  if (!found.damagedChunks.empty()) throw DamagedData(found.damagedChunks.front());
  BlockTable blocks;
  std::vector<std::string> warnings;
  const std::unique_ptr<BlockView> view = viewWorld(world, kOneChunk, blocks, oneThread(), warnings);
  for (int y = view->heights().min; y <= view->heights().max; y += 5) {
    std::ignore = view->at({4, y, 4});
    std::ignore = view->biome({4, y, 4});
  }
  rewriteAndMerge(world, *view, input);
}

Inputs regionSeeds(const fs::path& scratch) {
  writeRegions(scratch, {{{0, 0}, rootBytes({{"DataVersion", intTag(1)}})}});
  const std::string plain = readFile(scratch / "r.0.0.mca", kLargestSeed);
  // The same record as one stored block of lz4-java's stream.
  const std::string nbt = rootBytes({});
  ByteWriter lz4{"\x04LZ4Block\x16"};
  const auto size = static_cast<std::uint32_t>(nbt.size());
  lz4(std::array{size, size, XXH32(nbt.data(), nbt.size(), 0x9747b28c) & 0x0FFFFFFF});
  lz4.bytes += nbt + "LZ4Block\x16" + std::string(12, 0);
  std::string packed = plain.substr(0, 8192);
  appendBigEndian(packed, static_cast<std::uint32_t>(lz4.bytes.size()));
  return {plain, packed + lz4.bytes};
}

void parseRegion(std::string_view input, const fs::path& scratch) {
  writeFile(scratch / "r.0.0.mca", input);
  const RegionFolder folder(scratch);
  Decompressor decompress;
  ChunkRecord record;
  for (const ChunkPos at : folder.list(kWholeWorld)) {
    if (folder.read(at, record))
      std::ignore = Nbt::root(decompress(record.compression, record.packed))["none"];
  }
}

Land tinyLand() {
  return parseJsonForm(R"({"format": "seam-survey", "version": 1, "origin": [2, 2], "seaSurface": 62,
    "ground": [[70, 70, 61, 60], [70, 70, 60, null], [64, 63, 62, 61]],
    "water": [[null, null, 62, 62], [null, null, 62, null], [null, null, null, 62]],
    "keep": [[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 0, 2]]})",
                       oneThread());
}

Land tinyLandWithFacts() {
  Land land = tinyLand();
  land.blockNames.emplace_back("minecraft:sand");
  land.top[Column{2, 2}] = 1;
  land.features.push_back({.fate = Feature::Fate::Buried, .name = "chest", .box = {{4, 50, 2}, {5, 52, 3}}});
  land.chunks.push_back({{0, 0}, 3953, 20});
  return land;
}

void planIfSmall(const Land& land) {
  if (land.layout().size() <= 4) std::ignore = planSeam(land, defaultConfig(), oneThread());
}

Inputs jsonSurveySeeds(const fs::path& scratch) {
  writeSurvey({{tinyLandWithFacts()}}, scratch / "land.json", oneThread());
  return {readFile(scratch / "land.json", kLargestSeed)};
}

void parseJsonSurvey(std::string_view input, const fs::path& /*scratch*/) {
  planIfSmall(parseJsonForm(input, oneThread()));
}

/// An input of several parts, each after its length.
std::string joinParts(const Inputs& parts) {
  ByteWriter writer;
  writer.list(parts, [&](const std::string& part) { writer(part); });
  return writer.bytes;
}

Inputs splitParts(std::string_view input) {
  ByteReader reader(input);
  Inputs parts;
  reader.list(parts, [&](std::string& part) { reader(part); });
  return parts;
}

/// A journal's blocks, for a job that made the house's chunk of plain stone.
Inputs journalSeeds(const fs::path& /*scratch*/) {
  const std::string head = R"({"command": "port", "dimension": "minecraft:overworld", "time": 1, "about": "",
    "partial": false, "created": [], "ruins": [[0, 0, 5, 5]], "chunks": [0, 0, 1], "files": ["datapacks/a/b"]})";
  const std::string list =
      R"({"title": "a", "name": "a", "folder": ".", "made": 1, "undone": [2], "created": [],
    "steps": [{"file": "region/r.0.0.mca", "removes": false, "old": 1, "new": 2}]})";
  return {joinParts({head, "", "", "\3new", '\3' + MadeWorld(kOneChunk).encode().begin()->second,
                     '\3' + chunkWithAHouse(3953), "", ""}),
          joinParts({list})};
}

/// As a job's journal and as a commit's list. Nothing is committed, so no input can change a file.
void parseJournal(std::string_view input, const fs::path& scratch) {
  std::string file;
  SealedWriter blocks([&](std::string_view bytes) { file += bytes; });
  for (const std::string& part : splitParts(input)) blocks.add(part);
  writeRegions(scratch / "region", {{{0, 0}, chunkWithAHouse(4189)}});
  writeFile(scratch / kJournalFolder / "0001-a.journal", file);
  writeFile(scratch / kJournalFolder / "commit", file);
  WorldChange change(openWorld(scratch));
  const JobEntry job = change.history().at(0);
  if (job.fault) {
    std::ignore = FileCommit::findUnfinished(scratch)->purpose();
  } else {
    std::ignore = change.undo(job, UndoRisks::Accept, oneThread());
  }
}

Inputs compactSurveySeeds(const fs::path& /*scratch*/) {
  const Land land = tinyLandWithFacts();
  std::string planes;
  appendPlanes(land, 0, planes);
  return {joinParts({encodeFacts(land), planes})};
}

void parseCompactSurvey(std::string_view input, const fs::path& /*scratch*/) {
  constexpr std::size_t kUpToFirstLand = 21;
  static const std::string kStart = encodeCompactForm({{tinyLand()}}, oneThread()).substr(0, kUpToFirstLand);
  ByteWriter file{kStart};
  for (const std::string& part : splitParts(input)) {
    std::string frame(ZSTD_compressBound(part.size()), 0);
    frame.resize(ZSTD_compress(frame.data(), frame.size(), part.data(), part.size(), 1));
    file(frame);
  }
  file(XXH3_64bits(file.bytes.data(), file.bytes.size()));
  planIfSmall(decodeCompactForm(file.bytes, oneThread()).lands.front());
}

Inputs selectionSeeds(const fs::path& /*scratch*/) {
  return {"0;0;1;2\r\n-1;0\r\n", "inverted\n0;0;3;3\n", "chunkZ,chunkX\n3,-40\n"};
}

void parseSelection(std::string_view input, const fs::path& scratch) {
  if (!fs::exists(scratch / "region")) MadeWorld(kOneChunk).save(scratch);
  writeFile(scratch / "keep.csv", input);
  std::ignore = readSelection(scratch / "keep.csv", RegionFolder(scratch / "region"));
}

Inputs blockEntitySeeds(const fs::path& /*scratch*/) {
  const Tag line = textTag(R"({"extra":[{"text":"this "},"way"],"text":""})");
  const Tag mob = compound({{"id", textTag("minecraft:zombie")}});
  return {rootBytes({{"Text1", line}, {"front_text", compound({{"messages", listTag({line})}})}}),
          rootBytes({{"Bees", listTag({compound({{"EntityData", mob}})})},
                     {"SpawnData", mob},
                     {"Items", listTag({mob})}})};
}

/// What an undo writes into an upgraded chunk must be NBT, whatever it was given.
void upgradeBlockEntities(std::string_view input, const fs::path& /*scratch*/) {
  const Nbt tags = Nbt::root(input);
  std::ignore = tags.bytes();
  for (const char* block :
       {"minecraft:oak_sign", "minecraft:bee_nest", "minecraft:spawner", "minecraft:chest"}) {
    for (const auto& [from, to] : {std::pair{0, 3120}, {0, 4790}, {3120, 3953}, {3953, 4790}}) {
      const std::string carried = carryOver(tags, block, from, to).bytes;
      try {
        if (Nbt::compound(carried).bytes() == carried) continue;
      } catch (const DamagedData&) {  // NOLINT(bugprone-empty-catch): it is no refusal of the input
      }
      throw std::logic_error("an upgraded block entity is not NBT");
    }
  }
}

/// Each built-in ruin, as a case on level ground.
Inputs templateSeeds(const fs::path& /*scratch*/) {
  Inputs cases;
  for (const BuiltInFile& file : builtInFiles()) {
    if (!file.name.starts_with("ruins/")) continue;
    const Document piece = Document::parse(file.bytes, "");
    cases.push_back(R"({"at": [8, 64, 8], "world": {"fill": [{"min": [-8, 55, -8], "max": [24, 63, 24],
      "block": "stone"}]}, "terrain": )" +
                    Field(piece)["terrain"].json() + R"(, "template": )" + Field(piece)["template"].json() +
                    "}");
  }
  return cases;
}

void parseTemplate(std::string_view input, const fs::path& /*scratch*/) {
  BlockTable blocks;
  const Document document = Document::parse(input, "case.json");
  std::ignore = PlacementCase(Field(document), blocks).plan();
}

Inputs structureFileSeeds(const fs::path& /*scratch*/) {
  const Tag origin = listTag({intTag(0), intTag(0), intTag(0)});
  const Tag chest = compound(
      {{"Name", textTag("minecraft:chest")}, {"Properties", compound({{"facing", textTag("east")}})}});
  const Tag block =
      compound({{"state", intTag(0)}, {"pos", origin}, {"nbt", compound({{"LootTable", textTag("a:b")}})}});
  return {rootBytes({{"DataVersion", intTag(3953)},
                     {"size", listTag({intTag(1), intTag(1), intTag(1)})},
                     {"palette", listTag({chest})},
                     {"blocks", listTag({block})}})};
}

void parseStructureFile(std::string_view input, const fs::path& scratch) {
  writeFile(scratch / "piece.nbt", input);
  BlockTable blocks;
  const Document document = readStructureFile(scratch / "piece.nbt");
  std::ignore = readTemplate(Field(document), blocks);
}

Inputs pngSeeds(const fs::path& /*scratch*/) {
  Image image(24, 12, {40, 90, 30});
  for (int y = 0; y < image.height(); ++y) image.row(y)[static_cast<std::size_t>(2 * y)] = {200, 10, 99};
  const Land land = tinyLand();
  const PlannedLand planned{
      land, planSeam(land, defaultConfig(), oneThread()), {std::make_shared<BlockTable>()}};
  const std::vector<PngChunk> plan = planChunks(planned, PlanDetail::Everything, oneThread());
  return {encodePng(image, oneThread(), plan), encodePng(image, oneThread(), {}, Packing::Small)};
}

std::string withRightChecksums(std::string_view input) {
  std::string file(input);
  for (std::size_t at = kPngSignature.size(); at + 12 <= file.size();) {
    const std::size_t size = bigEndianAt(file, at);
    if (size > file.size() - at - 12) break;
    std::string sum;
    appendBigEndian(sum, libdeflate_crc32(0, &file[at + 4], size + 4));
    file.replace(at + 8 + size, 4, sum);
    at += size + 12;
  }
  return file;
}

void parsePng(std::string_view input, const fs::path& /*scratch*/) {
  const PngFile file(withRightChecksums(input), "picture.png");
  Buffer<char> storage;
  for (const std::string_view name : columnLayerNames()) std::ignore = unpackColumns(file, name, storage);
  for (const std::string_view name : listLayerNames()) std::ignore = unpackList(file, name);
  if (const Raster size = measurePng(file); std::int64_t{size.width} * size.height <= 1 << 20)
    std::ignore = decodePng(file);
}

Inputs configSeeds(const fs::path& /*scratch*/) {
  return {configLine(defaultConfig()), "[folds]\nstyle = \"gorge\"\nbandWidth = 96\novergrowth = 0.5\n"};
}

void parseConfig(std::string_view input, const fs::path& /*scratch*/) {
  const std::array layers{input.starts_with('{') ? parseJsonLayer(input, "a.json")
                                                 : parseTomlLayer(input, "a.toml")};
  std::ignore = configLine(mergeLayers(layers).config);
}

Inputs worldStructureSeeds(const fs::path& /*scratch*/) {
  return {R"({"Type": "NoiseRange", "DefaultBiome": "a", "DefaultTransitionDistance": 8,
    "Biomes": [{"Biome": "b", "Min": -1, "Max": 0.2}],
    "Framework": [{"Type": "Positions", "Entries": [{"Name": "P", "Positions": {"Type": "List", "Positions": [{"X": 3, "Z": 4}]}}]}],
    "Density": {"Type": "Sum", "Inputs": [
      {"Type": "SimplexNoise2D", "ExportAs": "N", "Seed": "s", "Scale": 50, "Octaves": 2},
      {"Type": "Clamp", "WallA": -1, "WallB": 1, "Inputs": [{"Type": "Slider", "SlideX": 1, "Inputs": [{"Type": "Imported", "Name": "N"}]}]},
      {"Type": "CurveMapper", "Inputs": [{"Type": "XValue"}],
       "Curve": {"Type": "Manual", "Points": [{"In": 0, "Out": 1}, {"In": 9, "Out": -1}]}}]}})"};
}

void parseWorldStructure(std::string_view input, const fs::path& /*scratch*/) {
  Assets assets({{"structure.json", [input] { return std::string(input); }}});
  GraphContext context{assets};
  const WorldStructure structure = readWorldStructure(context);
  DensitySampler sampler(structure.density, bestVectorTarget());
  for (const auto axis : {Density::kX, Density::kY, Density::kZ})
    std::iota(sampler[axis].begin(), sampler[axis].end(), -9.0);
  std::ignore = sampler.sample();
}

constexpr std::array kFuzzTargets{
    FuzzTarget{"nbt", chunkSeeds, parseNbt},
    FuzzTarget{"chunk", chunkSeeds, parseChunk},
    FuzzTarget{"region", regionSeeds, parseRegion},
    FuzzTarget{"json-survey", jsonSurveySeeds, parseJsonSurvey},
    FuzzTarget{"compact-survey", compactSurveySeeds, parseCompactSurvey},
    FuzzTarget{"journal", journalSeeds, parseJournal},
    FuzzTarget{"selection", selectionSeeds, parseSelection},
    FuzzTarget{"block-entity", blockEntitySeeds, upgradeBlockEntities},
    FuzzTarget{"template", templateSeeds, parseTemplate},
    FuzzTarget{"structure-file", structureFileSeeds, parseStructureFile},
    FuzzTarget{"png", pngSeeds, parsePng},
    FuzzTarget{"config", configSeeds, parseConfig},
    FuzzTarget{"world-structure", worldStructureSeeds, parseWorldStructure},
};
}  // namespace

bool FuzzTarget::accepts(std::string_view input, const fs::path& scratch) const try {
  parse(input, scratch);
  return true;
} catch (const InputError&) {
  return false;
} catch (const DamagedData&) {
  return false;
}

std::span<const FuzzTarget> fuzzTargets() { return kFuzzTargets; }
}  // namespace seam::test
