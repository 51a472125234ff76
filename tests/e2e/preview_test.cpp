#include <nlohmann/json.hpp>
#include <unistd.h>

#include <set>

#include "apps/jobs/synth_job.h"
#include "libsurvey/survey_file.h"
#include "preview/look.h"
#include "preview/raster.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using Size = std::pair<int, int>;

/// 400 columns a side round 0,0, with a base of 64.
Land hills() {
  return synthesizeLand({.seed = 3, .size = 400, .shape = BaseShape::Square, .baseSize = 64}, Workers(2));
}

/// Level land at y 70, 128 columns a side from `west`,0, round a base at y 80.
Land plateau(int west) {
  const Box box{west, 0, west + 127, 127};
  Land land(box, TileLayout::covering(box));
  forEachColumn(box, [&](Column c) {
    land.keep[c] = box.grown(-56).contains(c) ? Keep::Base : Keep::Free;
    land.ground[c] = land.keep[c] == Keep::Base ? 80 : 70;
  });
  return land;
}

class Preview : public testing::Test {
 protected:
  void save(const Survey& survey, const std::string& name = "a.survey") const {
    writeSurvey(survey, dir / name, Workers(1));
  }

  [[nodiscard]] Outcome preview(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {programPath("seamPreview").string(), "a.survey"});
    return dir.run(arguments);
  }
  [[nodiscard]] Raster picture(const std::string& name = "plan.png") const {
    return decodePng(PngFile::read(dir / name));
  }
  [[nodiscard]] Size sizeOf(const std::string& name) const {
    const Raster raster = picture(name);
    return {raster.width, raster.height};
  }
  [[nodiscard]] Size sizeWith(const std::vector<std::string>& arguments) const {
    EXPECT_THAT(preview(arguments), Succeeds());
    return sizeOf("plan.png");
  }
  /// Stands for the pixels alone, without the record of how they were made.
  [[nodiscard]] std::size_t pixelsWith(const std::vector<std::string>& arguments) const {
    EXPECT_THAT(preview(arguments), Succeeds());
    const Raster raster = picture();
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(raster.bytes.data()), raster.bytes.size()});
  }

  Scratch dir;
};

TEST_F(Preview, DrawsPlanPngAndSumsItUp) {
  save({{hills()}});
  const Outcome outcome = preview({});
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex("calm seam.*400x400.*blocks cut.*water.*trees.*wrote plan.png"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
  EXPECT_GT(sizeOf("plan.png").first, 1400) << "three pixels a column, and a legend";
  EXPECT_EQ(preview({"--quiet"}).out, "");
}

TEST_F(Preview, EachViewOverlayAndSideIsAnotherPicture) {
  save({{hills()}});
  std::vector<std::vector<std::string>> looks{{"--view", "section", "--line", "-90,-60,80,70"}};
  for (const std::string_view view : kViewNames) looks.push_back({"--view", std::string(view)});
  for (const char* overlay : {"none", "contours", "chunks", "contours,chunks"})
    looks.push_back({"--overlay", overlay});
  for (const char* side : {"sw", "nw", "ne"}) looks.push_back({"--view", "iso", "--from", side});
  std::set<std::size_t> pictures;
  for (std::vector<std::string>& look : looks) {
    look.insert(look.end(), {"--bare", "--scale", "1"});
    EXPECT_TRUE(pictures.insert(pixelsWith(look)).second) << testing::PrintToString(look);
  }
}

TEST_F(Preview, TakesOptionsAsPeopleTypeThem) {
  save({{plateau(0)}});
  EXPECT_EQ(
      pixelsWith({"--view", "CutFill", "--overlay", "Chunks, contours", "--scale", "1/2"}),
      pixelsWith({"--view", "cutfill", "--overlay", "contours", "--overlay", "chunks", "--scale", "0.5"}));
}

TEST_F(Preview, BareIsTheGridAloneAtItsScale) {
  save({{hills()}});
  EXPECT_EQ(sizeWith({"--bare", "--scale", "1"}), Size(400, 400));
  EXPECT_EQ(sizeWith({"--bare", "--scale", "1/4"}), Size(100, 100));
  EXPECT_EQ(sizeWith({"--bare", "--scale", "1", "--view", "compare"}), Size(800, 400));
  EXPECT_EQ(sizeWith({"--bare", "--scale", "3", "--crop", "9,-20,-10,-11"}), Size(60, 30));
  EXPECT_EQ(sizeWith({"--bare", "--scale", "1", "--crop", "190,190,900,900"}), Size(10, 10));
  EXPECT_EQ(sizeWith({"--bare", "--scale", "2", "--view", "section", "--line", "0,0,99,40"}).first, 200);
}

TEST_F(Preview, CropZoomsEveryView) {
  save({{plateau(0)}});
  for (const std::string_view view : kViewNames) {
    const std::string name(view);
    EXPECT_GT(sizeWith({"--view", name, "--crop", "60,50,99,79"}).first, 600) << view;
    EXPECT_LT(sizeWith({"--view", name, "--crop", "60,50,79,69", "--bare", "--scale", "1"}).first, 42)
        << view;
  }
}

TEST_F(Preview, DrawsEveryViewOfOneColumnAndOfNoLand) {
  for (const char* column : {"70", "null"}) {
    dir.write("a.survey",
              std::string(R"({"format": "seam-survey", "version": 1, "keep": [[0]], "ground": [[)") + column +
                  "]]}");
    for (const std::string_view view : kViewNames) {
      const Outcome outcome = preview({"--view", std::string(view), "--probe", "0,0", "--report", "a.html"});
      EXPECT_THAT(outcome, Succeeds()) << view;
      EXPECT_THAT(outcome.err, HasSubstr("the plan changes nothing"));
    }
  }
}

TEST_F(Preview, BothFormsOfASurveyGiveTheSamePixels) {
  save({{hills()}});
  const std::size_t compact = pixelsWith({"--scale", "1", "--threads", "1"});
  save({{hills()}}, "a.json");
  dir.write("a.survey", dir.read("a.json"));
  EXPECT_EQ(pixelsWith({"--scale", "1", "--threads", "3"}), compact);
}

TEST_F(Preview, SeveralGridsArePanelsOrNumberedFiles) {
  save({{plateau(0), plateau(6400)}});
  const auto [width, height] = sizeWith({"--scale", "2"});
  EXPECT_GT(width, sizeWith({"--scale", "2", "--crop", "0,0,127,127"}).first + 256);
  EXPECT_GT(height, 256);

  ASSERT_THAT(preview({"--bare", "--scale", "1", "-o", "b.png", "--export", "layers/"}), Succeeds());
  EXPECT_EQ(sizeOf("b-1.png"), Size(128, 128));
  EXPECT_EQ(sizeOf("b-2.png"), Size(128, 128));
  EXPECT_EQ(json::parse(dir.read("layers-2/meta.json")).at("origin"), json({6400, 0}));
  EXPECT_EQ(sizeWith({"--bare", "--scale", "1", "--crop", "6400,0,6409,4"}), Size(10, 5));
}

TEST_F(Preview, ReportsFiguresThatAgreeWithTheExport) {
  save({{hills()}});
  ASSERT_THAT(preview({"--report", "r.json", "--export", "out"}), Succeeds());
  const auto layer = [&](const std::string& name) {
    std::vector<Height> values(std::size_t{400} * 400);
    const std::string bytes = dir.read("out/" + name + ".npy");
    std::memcpy(values.data(), &bytes[bytes.size() - 2 * values.size()], 2 * values.size());
    return values;
  };
  const std::vector<Height> before = layer("ground_before");
  const std::vector<Height> after = layer("ground");
  std::array<int, 2> moved{};
  for (std::size_t i = 0; i < after.size(); ++i)
    moved[after[i] > before[i]] += std::abs(after[i] - before[i]);

  const json report = json::parse(dir.read("r.json"));
  EXPECT_GT(moved[0] + moved[1], 0);
  EXPECT_EQ(report.at("cut"), moved[0]);
  EXPECT_EQ(report.at("fill"), moved[1]);
  EXPECT_TRUE(report.at("ruins").is_array());
  EXPECT_TRUE(report.at("rejections").is_object());
  EXPECT_GT(report.at("timingsMs").at("draw"), 0);
}

TEST_F(Preview, ProbeSaysWhatEachStepDecided) {
  save({{plateau(-128)}});
  const Outcome outcome = preview({"--quiet", "--probe", "-73,64", "--probe", "-64,64"});
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex("column -73,64.*survey +ground at y 70, dry.*distance +1.0 blocks.*"
                                     "edge .* y 80.*zone +LIP.*plan +ground at y 80 \\(filled 10\\).*"
                                     "column -64,64.*keep +base"));
}

TEST_F(Preview, ListsWhatWouldBeClearedAndWarnsOfANarrowSurvey) {
  Land land = plateau(0);
  land.features.push_back(
      {Feature::Origin::Player, Feature::Fate::Cleared, "oak_sign\x1b[2J", {{55, 71, 64}, {55, 71, 64}}, 1});
  save({{land}});
  const Outcome outcome = preview({"--report", "r.json"});
  EXPECT_THAT(outcome.out, HasSubstr("oak_sign?[2J at 55,71,64 (1 block)"));
  EXPECT_THAT(outcome.err, HasSubstr("seam survey WORLD --keep-box 56,56,71,71 --set bandWidth=160"));
  EXPECT_EQ(json::parse(dir.read("r.json")).at("cleared").size(), 1);
}

TEST_F(Preview, RefusesBadOptionsAndWritesNothing) {
  save({{plateau(0)}});
  const std::string survey = dir.read("a.survey");
  dir.write("meta.json", "{}");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--view", "zone"}, "did you mean \"zones\""},
      {{"--overlay", "biome,ruin"}, "did you mean \"ruins\""},
      {{"--scale", "0"}, "from 1/64 to 64"},
      {{"--scale", "nan"}, "from 1/64 to 64"},
      {{"--scale", "2x"}, "from 1/64 to 64"},
      {{"--scale", "64", "--view", "compare", "--crop", "500,500,600,600"}, "the survey covers 0,0,127,127"},
      {{"--probe", "500,0"}, "the survey covers 0,0,127,127"},
      {{"--view", "section", "--line", "500,0,600,0"}, "the line lies outside"},
      {{"--from", "nw"}, "add --view iso"},
      {{"--view", "iso", "--from", "up"}, "no side \"up\""},
      {{"--report", "r.txt"}, "end the name in .json or .html"},
      {{"-o", "plan.jpg"}, "end the name in .png"},
      {{"-o", "a.survey"}, "a.survey"},
      {{"-c", "meta.json", "--report", "meta.json"}, "meta.json"},
      {{"-c", "meta.json", "--export", "."}, "meta.json"}};
  for (const auto& [arguments, message] : cases) EXPECT_THAT(preview(arguments), Refuses(message));
  EXPECT_FALSE(dir.has("plan.png"));
  EXPECT_EQ(dir.read("a.survey"), survey);
  EXPECT_EQ(dir.read("meta.json"), "{}");
}

/// Works the page as a user would, and writes what it sees into the document for --dump-dom.
constexpr std::string_view kVisitor = R"(<script>
(async () => {
  const seen = {};
  const map = document.getElementById("map");
  const settle = () => new Promise(done => setTimeout(done, 200));
  const until = async test => { for (let i = 0; i < 5000 && !test(); ++i) await fetch("data:,").catch(settle); return test(); };
  const changes = async act => { const was = map.toDataURL(); act(); return until(() => map.toDataURL() !== was); };
  const send = (type, x, y, more = {}) => map.dispatchEvent(
      new (type === "wheel" ? WheelEvent : PointerEvent)(type, { bubbles: true, clientX: x, clientY: y, ...more }));
  const [x, y] = [map.clientWidth / 2 + 1, map.clientHeight / 2 + 1];
  const pointAt = async () => {
    const card = document.getElementById("column");
    card.textContent = "";
    send("pointermove", x, y);
    await until(() => card.textContent);
    return card.textContent;
  };
  await Promise.all(["before", "biome", "plan", "zones"].map(name => picture(name).decode()));
  await settle();
  seen.column = await pointAt();
  seen.slider = await changes(() => {
    const slider = Object.assign(document.getElementById("slider"), { value: 5 });
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  seen.biome = await changes(() => document.getElementById("biome").click());
  seen.view = await changes(() => document.querySelector("[value=zones]").click());
  seen.zoom = await changes(() => send("wheel", x, y, { deltaY: -300 }));
  seen.zoomed = await pointAt();
  seen.pan = await changes(() => [send("pointerdown", x, y), send("pointermove", x - 200, y), send("pointerup", 0, 0)]);
  seen.panned = await pointAt();
  seen.side = document.querySelector("aside").textContent;
  seen.markup = document.querySelectorAll("b").length;
  document.documentElement.textContent = "SEEN" + encodeURIComponent(JSON.stringify(seen)) + "END";
})();
</script>)";

json visit(const Scratch& dir, const std::string& page) {
  dir.write("visit.html", dir.read(page).append(kVisitor));
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + (dir / "profile").string(),
                                   "--window-size=1000,700",
                                   "--virtual-time-budget=10000000",
                                   "--dump-dom",
                                   "file://" + (dir / "visit.html").string()};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  const std::string dom = dir.run(command).out;
  std::string text;
  for (std::size_t at = dom.find(">SEEN") + 5; at < dom.rfind("END</html>"); ++at) {
    text +=
        dom[at] == '%' ? static_cast<char>(std::stoi(dom.substr((at += 2) - 1, 2), nullptr, 16)) : dom[at];
  }
  return json::parse(text, nullptr, false);
}

TEST_F(Preview, TheHtmlReportWorksInABrowserAndKeepsTextAsText) {
  if (dir.run({"sh", "-c", "command -v chromium"}).status != 0) GTEST_SKIP() << "needs chromium";
  const std::string odd = "</script><!--<b>&amp;{{data}}";
  Land land = plateau(0);
  land.blockNames.push_back(odd);
  forEachColumn(land.bounds, [&](Column c) { land.top[c] = 1; });
  land.features.push_back(
      {Feature::Origin::Player, Feature::Fate::Cleared, odd, {{55, 71, 64}, {55, 71, 64}}, 1});
  save({{land}});
  ASSERT_THAT(preview({"--report", "page.html", "--seed", "4711"}), Succeeds());

  const json seen = visit(dir, "page.html");

  ASSERT_TRUE(seen.is_object()) << "the page did not run";
  for (const char* control : {"slider", "biome", "view", "zoom", "pan"})
    EXPECT_EQ(seen.at(control), true) << control;
  EXPECT_THAT(seen.at("column").get<std::string>(),
              testing::AllOf(HasSubstr("Column64,64ZonebaseGroundy 80Waterdry"), HasSubstr(odd)));
  EXPECT_EQ(seen.at("zoomed"), seen.at("column")) << "zooming keeps the column under the pointer";
  EXPECT_THAT(seen.at("panned").get<std::string>(), testing::ContainsRegex("Column[789][0-9],64.*y 70 → "));
  EXPECT_THAT(seen.at("side").get<std::string>(),
              testing::AllOf(HasSubstr("Outer slope"), HasSubstr("Blocks filled"),
                             HasSubstr("\"seed\": 4711"), HasSubstr(odd)));
  EXPECT_EQ(seen.at("markup"), 0);
}
}  // namespace
}  // namespace seam::test
