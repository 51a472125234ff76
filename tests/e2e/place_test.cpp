#include <fmt/core.h>

#include <set>

#include "apps/jobs/ruin_pieces.h"
#include "libplanner/seam/planner.h"
#include "libsurvey/files.h"
#include "libsurvey/survey_file.h"
#include "tests/support/placing.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using testing::HasSubstr;
using testing::Not;
using namespace std::string_literals;

constexpr std::string_view kHut = R"({"palette": {"s": {"block": 4, "tags": ["road_surface"]}},
  "elements": [{"type": "fill", "from": [-2, 0, -2], "to": [2, 0, 2], "state": "s"}]})";
constexpr std::string_view kDeclareHut =
    "local hut = betamoon.worldgen.structures:add { key = 'a:hut', path = 'hut.json' }\n";

/// A folder with a template, and a survey of 96x96 columns that rise and fall by a block or two.
class Place : public testing::Test {
 protected:
  Place() {
    std::string ground;
    std::string keep;
    forEachColumn({0, 0, 95, 95}, [&](Column c) {
      const char* before = c.x > 0 ? "," : c.z > 0 ? "],[" : "[";
      ground += before + std::to_string(70 + (c.x / 3 + c.z / 4) % 2);
      keep += before + "0"s;
    });
    dir.write("land.json",
              fmt::format(R"({{"format": "seam-survey", "version": 1, "ground": [{}]], "keep": [{}]]}})",
                          ground, keep));
    dir.write("hut.json", kHut);
  }

  [[nodiscard]] Outcome run(std::string_view script, std::vector<std::string> more = {},
                            const std::string& name = "a.lua") const {
    dir.write(name, script);
    if (!std::ranges::contains(more, "--area")) more.insert(more.end(), {"--area", "16,16,79,79"});
    more.insert(more.begin(), {"place", "land.json", "--script", name});
    return dir.seam(more);
  }

  Scratch dir;
};

TEST_F(Place, PassesTheSampleCases) {
  SKIP_WITHOUT_SHARED("samples/placement");
  EXPECT_THAT(dir.judge("check_placement.py", {programPath("seam"), sharedPath("samples/placement")}),
              Succeeds());
}

TEST_F(Place, LoadsTheSampleTemplates) {
  SKIP_WITHOUT_SHARED("samples/templates");
  for (const auto& entry : std::filesystem::directory_iterator(sharedPath("samples/templates"))) {
    if (entry.path().extension() != ".json") continue;
    dir.write("hut.json", readFile(entry.path(), 1 << 20));
    EXPECT_THAT(run(kDeclareHut.data() + "assert(hut:place(world, 40, 80, 40).blocksChanged > 20)"s),
                Succeeds())
        << entry;
  }
}

/// The text from `start` to the next brace that begins a line.
std::string exampleAt(const std::string& text, std::size_t start) {
  return text.substr(start, text.find("\n}", start) + 2 - start);
}

TEST_F(Place, RunsTheSpecsExamplesAsWritten) {
  SKIP_WITHOUT_SHARED("spec/placement.txt");
  const std::string spec = readFile(sharedPath("spec/placement.txt"), 1 << 20);
  dir.write("assets/mymod/worldgen/structures/shrine.json", kHut);
  const Outcome opening = run(exampleAt(spec, spec.find("local shrine")) + "\n" +
                                  exampleAt(spec, spec.find("betamoon.worldgen.placements:add")),
                              {"-o", "sites.png"});
  EXPECT_THAT(opening, Succeeds());
  EXPECT_THAT(opening.out, HasSubstr("16 tried"));
  EXPECT_TRUE(dir.has("sites.png"));

  const std::map<std::string, std::string> settings{
      {"terrain", "{}"},
      {"material", "terrain = {{ mode = 'foundation', foundation = {{ {} }} }}"},
      {"excavation", "terrain = {{ {} }}"}};
  int examples = 0;
  for (const auto& [key, setting] : settings) {
    for (std::size_t at = 0; (at = spec.find("\n" + key + " = {", at + 1)) != std::string::npos; ++examples) {
      const std::string field = fmt::format(fmt::runtime(setting), exampleAt(spec, at));
      EXPECT_THAT(run("betamoon.worldgen.structures:add { key = 'mymod:shrine', " + field +
                      " }:place(world, 40, 71, 40)"),
                  Succeeds())
          << field;
    }
  }
  EXPECT_EQ(examples, 5);
}

TEST_F(Place, GivesTheSameSitesForLuaAndJson) {
  const Outcome lua = run(R"(
    function modInit()
      local plan = betamoon.worldgen.structures:builder():state("s", { block = 4 })
      plan:fill { from = { -2, 0, -2 }, to = { 2, 0, 2 }, state = "s" }
      betamoon.worldgen.structures:add { key = "a:hut", template = plan, terrain = { mode = "fit", requireSupportRatio = 0.53 } }
      betamoon.worldgen.placements:add { key = "a:huts", feature = betamoon.worldgen.structures:getRequired("a:hut"),
                                         attempts = 2, position = { height = { type = "surface" } } }
    end)",
                          {"--json"});
  const Outcome json = run(
      longhand("{structures:[{key:'a:hut',path:'hut.json',terrain:{mode:fit,requireSupportRatio:0.53}}],"
               "placements:[{key:'a:huts',feature:'a:hut',attempts:2,position:{height:{type:surface}}}]}"),
      {"--json"}, "a.json");
  EXPECT_THAT(lua, Succeeds());
  EXPECT_THAT(lua.out, HasSubstr("\"terrain_support\":"));
  EXPECT_EQ(lua.out, json.out);
}

TEST_F(Place, SaysWhyNothingSpawns) {
  const std::map<std::string, std::string> rules{{"conditions = { ground = { 'sand' } }", "invalid_ground"},
                                                 {"biomes = { 'desert' }", "wrong_biome"},
                                                 {"conditions = { water = true }", "blocked"}};
  for (const auto& [rule, reason] : rules) {
    const Outcome outcome = run(fmt::format(
        "{}betamoon.worldgen.placements:add {{ key = 'a:b', feature = hut, {} }}", kDeclareHut, rule));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("16  " + reason));
  }
}

TEST_F(Place, PreviewsWithoutWriting) {
  EXPECT_THAT(run(R"(
    local hut = betamoon.worldgen.structures:add { key = 'a:hut', path = 'hut.json', terrain = { mode = 'foundation', anchor = 'maximum' } }
    local first = hut:preview(world, 40, 70, 40)
    assert(first.placed and first.details.foundationCoreCells == 25)
    assert(hut:place(world, 40, 70, 40).bounds.max.y == first.bounds.max.y)
    assert(hut:preview(world, 40, 70, 40).bounds.max.y == first.bounds.max.y + 1))"),
              Succeeds());
}

TEST_F(Place, StopsEndlessAndGreedyScripts) {
  const std::map<std::string, std::string> scripts{
      {"while true do end", "line 1: the script was stopped"},
      {"while true do pcall(function() while true do end end) end", "was stopped"},
      {"local function f() while true do end end xpcall(f, f)", "was stopped"},
      {"table.move({}, 1, math.maxinteger - 1, 1)", "was stopped"},
      {"local s = 'x' while true do s = s .. s end", "64 MB"},
      {"while true do pcall(string.rep, 'x', 1 << 30) end", "64 MB"},
      {"setmetatable({}, { __gc = function() while true do end end })", "__gc is not available"},
      {"string.rep('a', 5000):find('.-.-.-.-b')", "could take too long"},
      {"local t = {} t.t = t betamoon.worldgen.structures:add(t)", "nests too deep"},
      {"os.exit(0)", "os is not available"},
      {"io.open('x', 'w')", "io is not available"},
      {"load('return 1')", "load is not available"},
      {"\x1bLua", "binary chunk"},
      {"betamoon.worldgen.structures:add { key = 'a:b', path = '../hut.json' }",
       "outside this file's folder"},
      {"\nbetamoon.worldgen.structures:add { key = 'a:b', path = 'hut.json', mirror = 1 }",
       "a.lua: line 2, at /mirror"},
  };
  for (const auto& [script, message] : scripts) EXPECT_THAT(run(script), Refuses(message)) << script;
}

TEST_F(Place, KeepsTheLibraryWorkingAndRepeatable) {
  EXPECT_THAT(run("\xef\xbb\xbf"s + kDeclareHut.data() + R"(
    local keys, list = {}, { 3, 1, 2 }
    for key in pairs { d = 1, b = 1, a = 1, c = 1, 7 } do table.insert(keys, key) end
    assert(table.concat(keys) == "1abcd" and next { z = 1, y = 2 } == "y")
    table.sort(list) table.insert(list, 1, 0)
    assert(table.remove(list, 2) == 1 and table.concat(list, ",") == "0,2,3")
    assert(("mymod:old_shrine"):match("^(%w+):([%w_]+)$") == "mymod" and ("a.b"):find(".", 1, true) == 2)
    assert(select(2, xpcall(error, string.upper, "x")) == "X")
    hut:place(world, 40, 80, 40))"),
              Succeeds());
}

TEST_F(Place, PausesASavedPlanWhoseDeclarationsChange) {
  const auto regional = [&](int offset) {
    return fmt::format(
        "betamoon.worldgen.structures:add {{ key = 'a:hut', path = 'hut.json', terrain = {{ verticalOffset = "
        "{} }} }}"
        "betamoon.worldgen.structures:addRegional {{ key = 'a:town', start = 'a:hut', spacing = 2 }}",
        offset);
  };
  ASSERT_THAT(run(regional(0), {"--plans", "plans.json", "--area", "0,0,15,15"}), Succeeds());
  const Outcome changed = run(regional(1), {"--plans", "plans.json", "--area", "0,0,47,47"});
  EXPECT_THAT(changed.err, HasSubstr("chunk 2,2 is paused"));
  EXPECT_THAT(changed.err, Not(HasSubstr("chunk 0,0 is paused")));
  const Outcome restored = run(regional(0), {"--plans", "plans.json", "--area", "0,0,47,47"});
  EXPECT_THAT(restored.out, HasSubstr("4 accepted"));
  EXPECT_EQ(restored.err, "");
}

/// A structure block's file of 3x1x1 with one stair, at its east end.
std::string stairFile() {
  const auto tag = [](char type, const std::string& name) {
    return std::string{type, 0, static_cast<char>(name.size())} + name;
  };
  const auto text = [&](const std::string& name, const std::string& value) {
    return tag(8, name) + tag(0, value).substr(1);
  };
  const auto number = [](char value) { return std::string{0, 0, 0, value}; };
  const auto triple = [&](const std::string& name, char x, char rest) {
    return tag(9, name) + '\3' + number(3) + number(x) + number(rest) + number(rest);
  };
  return tag(10, "") + triple("size", 3, 1) + tag(9, "palette") + '\12' + number(1) +
         text("Name", "minecraft:oak_stairs") + tag(10, "Properties") + text("facing", "east") + '\0' + '\0' +
         tag(9, "blocks") + '\12' + number(1) + triple("pos", 2, 0) + tag(3, "state") + number(0) + '\0' +
         '\0';
}

TEST_F(Place, ReadsAStructureBlocksFile) {
  const std::string script =
      "assert(betamoon.worldgen.structures:add { key = 'a:b', path = 'b.nbt' }:place(world, 40, 80, "
      "40).bounds.min.x == 41)";
  dir.write("b.nbt", stairFile());
  EXPECT_THAT(run(script), Succeeds());
  dir.write("b.nbt", stairFile().substr(0, 60));
  EXPECT_THAT(run(script), Refuses("b.nbt"));
}

std::set<std::string> piecesIn(const Scratch& dir, const std::string& report) {
  const Document document = Document::parse(dir.read(report), report);
  std::set<std::string> pieces;
  for (const Field& ruin : Field(document)["ruins"].items(0, 9999))
    pieces.insert(ruin["piece"].text() + " " + ruin["family"].text());
  return pieces;
}

TEST_F(Place, TakesRuinPiecesFromTheConfig) {
  ASSERT_THAT(dir.seam({"synth", "--seed", "7", "--size", "600", "-o", "hills.survey"}), Succeeds());
  dir.write("b.nbt", stairFile());
  dir.write("hut.lua",
            "betamoon.worldgen.structures:add { key = 'a:hut', path = 'hut.json', family = 'eldorado', "
            "weight = 3 }");
  dir.write(
      "c.json",
      longhand(
          "{ruinSpacing:16,ruinPieces:{idol_shrine:'',hut:'hut.lua',stair:'b.nbt',colonnade:'hut.json'}}"));
  ASSERT_THAT(dir.seam({"preview", "hills.survey", "-c", "c.json", "--report", "r.json"}), Succeeds());
  EXPECT_THAT(piecesIn(dir, "r.json"),
              testing::UnorderedElementsAre("hut eldorado", "sun_terrace eldorado", "stair atlantean",
                                            "colonnade atlantean", "broken_arch atlantean",
                                            "running_fountain atlantean", "temple_steps atlantean",
                                            "giant_ammonite atlantean", "fallen_column atlantean"));
  EXPECT_THAT(dir.seam({"preview", "hills.survey", "--set", "ruinPieces={\"colonade\":\"\"}"}),
              Refuses("did you mean \"colonnade\""));
}

void expectSoundRuins(const std::filesystem::path& file) {
  const Workers workers;
  const Config config = defaultConfig();
  const Survey survey = readSurvey(file, workers);
  const Land& land = survey.lands.at(0);
  Plan plan = planSeam(land, config, workers);
  const Ruins ruins = placeRuins(land, plan, loadRuinPieces(config, workers), config, workers);
  const Landscape after{land, plan};
  EXPECT_GE(ruins.placed.size(), 5U);
  for (const Ruin& ruin : ruins.placed) {
    bool clear = true;
    for (const BlockWrite& write : ruin.writes) {
      forEachColumn(Box{}.joined(write.at.column()).grown(1), [&](Column c) {
        clear = clear && after.water(c) == kNoHeight && after.keep(c) == Keep::Free;
      });
    }
    EXPECT_TRUE(clear) << ruin.piece << " at " << ruin.at.x << "," << ruin.at.z;
    EXPECT_EQ(std::ranges::count_if(ruins.placed,
                                    [&](const Ruin& other) { return other.box.overlaps(ruin.box.grown(3)); }),
              1);
    EXPECT_TRUE(std::ranges::none_of(plan.trees, [&](const Tree& tree) {
      return ruin.box.grown(tree.radius).contains(tree.foot.column());
    }));
  }
}

TEST(Ruins, StandDryOffKeptGroundAndApartOnRealWorlds) {
  SKIP_WITHOUT_SHARED("worlds/SOURCES.tsv");
  const Scratch dir;
  std::istringstream table(readFile(sharedPath("worlds/SOURCES.tsv"), 1 << 20));
  std::vector<std::string> header;
  for (std::string line; std::getline(table, line);) {
    std::istringstream cells(line);
    std::vector<std::string> row;
    for (std::string cell; std::getline(cells, cell, '\t');) row.push_back(cell);
    if (header.empty()) {
      header = row;
      continue;
    }
    SCOPED_TRACE(row.at(0));
    const std::string& base =
        row.at(static_cast<std::size_t>(std::ranges::find(header, "base_box") - header.begin()));
    ASSERT_THAT(dir.seam({"survey", sharedPath("worlds") / row[0], "--keep-box", base, "-o", "w.survey",
                          "--report", "r.json"}),
                Succeeds());
    EXPECT_THAT(piecesIn(dir, "r.json"),
                testing::IsSupersetOf({HasSubstr("eldorado"), HasSubstr("atlantean")}));
    expectSoundRuins(dir / "w.survey");
  }
}
}  // namespace
}  // namespace seam::test
