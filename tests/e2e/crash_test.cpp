// Breaks each call that changes a file, in turn, and checks that nothing is lost.
#include <fmt/core.h>

#include <functional>
#include <set>
#include <sstream>

#include "libsurvey/files.h"
#include "libworld/anvil/repack.h"
#include "tests/support/saved_world.h"

#ifdef __linux__
namespace seam::test {
namespace {
namespace fs = std::filesystem;
using testing::AnyOf;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr BlockPos kJobBlocks[] = {{-8, 64, 8}, {8, 64, 8}};  // in two region files

ChunkRecord recordOfNoise(std::size_t size, std::uint64_t state, Compression compression) {
  std::string noise(size, '\0');
  for (char& byte : noise) byte = static_cast<char>((state = state * 6364136223846793005U + 1) >> 56);
  return repack({Compression::None, rootBytes({{"DataVersion", intTag(3953)}, {"noise", byteArray(noise)}})},
                compression);
}

/// A world "start", and two that a job can turn it into: "gold" and "iron". Between them, records and files
/// come, go and change.
class Crash : public testing::Test {
 protected:
  Crash() {
    for (const auto& [name, block] :
         {std::pair{"start", "air"}, {"gold", "gold_block"}, {"iron", "iron_block"}})
      saveWorld(landWith(block), dir / name);
    saveRecord(dir / "start", {RecordKind::Poi, {-1, 0}}, recordOfNoise(9, 1, Compression::Gzip));
    saveRecord(dir / "gold", {RecordKind::Entities, {0, 0}}, recordOfNoise(9, 2, Compression::Zlib));
    dir.write("gold/datapacks/pack/pack.mcmeta", "gold");
    dir.write("gold/datapacks/pack/data/biome.json", "{}");
    dir.write("iron/datapacks/pack/pack.mcmeta", "iron");
  }

  static MadeWorld landWith(const std::string& block) {
    MadeWorld land({-16, 0, 31, 15});
    for (const BlockPos at : kJobBlocks) land.set(at, block);
    return land;
  }

  void copy(const std::string& from, const std::string& to) const {
    fs::remove_all(dir / to);
    fs::copy(dir / from, dir / to, fs::copy_options::recursive);
  }

  /// Makes "start" the result of a job.
  void startFrom(const Words& command) const {
    copy("start", "world");
    ASSERT_THAT(dir.run(command), Succeeds());
    copy("world", "start");
  }

  [[nodiscard]] Outcome runBroken(Words command, const std::string& kind, int call) const {
    command.insert(command.begin(), {"env", "LD_PRELOAD=" + programPath("fault_shim.so").string(),
                                     "ASAN_OPTIONS=verify_asan_link_order=0", "FAULT_KIND=" + kind,
                                     fmt::format("FAULT_AT={}", call)});
    return dir.run(command);
  }

  static Words seamWords(Words words) {
    words.insert(words.begin(), programPath("seam"));
    words.insert(words.end(), {"--threads", "1"});
    return words;
  }
  [[nodiscard]] Outcome settle() const { return runBroken(seamWords({"history", "world"}), "none", 0); }

  /// Runs `command` on a fresh copy of `start` once for each of its calls, with that call broken.
  void forEachFault(const std::string& start, const Words& command, const std::string& kind,
                    const std::function<void(const Outcome&)>& check) const {
    for (int call = 1; !HasFailure(); ++call) {
      copy(start, "world");
      const Outcome broken = runBroken(command, kind, call);
      const std::size_t fault = broken.err.find("fault: ");
      if (fault == std::string::npos) {
        EXPECT_THAT(broken, Succeeds());
        EXPECT_GT(call, 10) << "the shim sees too few calls";
        return;
      }
      SCOPED_TRACE(fmt::format("{} at call {}, {}", kind, call, broken.err.substr(fault, 200)));
      check(broken);
    }
  }

  /// The world with its history, and the names of all its files but empty ones, such as the lock.
  [[nodiscard]] std::pair<Digests, std::set<std::string>> state() const {
    std::set<std::string> names;
    for (const auto& [name, digest] : filesIn(dir / "world")) {
      if (!digest.starts_with("0 bytes")) names.insert(name);
    }
    return {contentsOf(dir / "world"), names};
  }

  void expectAllOrNothing(const Words& command, const Words& kinds = {"kill", "fail"}) const {
    copy("start", "world");
    const auto before = state();
    ASSERT_THAT(dir.run(command), Succeeds());
    const auto after = state();
    ASSERT_NE(before.first, after.first);
    for (const std::string& kind : kinds) {
      std::set<bool> outcomes;
      forEachFault("start", command, kind, [&](const Outcome& broken) {
        const auto left = state();
        expectEachFrom(left.first, before.first, after.first);
        if (broken.status == 0) {
          EXPECT_EQ(left, after);
        }
        if (broken.err.contains("has not changed")) {
          EXPECT_EQ(left.first, before.first);
        }
        if (kind == "interrupt") {
          EXPECT_THAT(left, AnyOf(before, after));
        }
        if (kind == "fail" || kind == "full") {
          EXPECT_THAT(broken.status, AnyOf(0, 2));
        }

        const Outcome next = settle();
        ASSERT_THAT(next, Succeeds());
        const auto settled = state();
        EXPECT_THAT(settled, AnyOf(before, after));
        if (left.first != before.first && left.first != after.first) {
          EXPECT_THAT(next.err, HasSubstr("finished it"));
        }
        if (next.err.contains("finished it")) {
          EXPECT_EQ(settled, after);
        }
        if (next.err.contains("rolled it back")) {
          EXPECT_EQ(settled, before);
        }
        outcomes.insert(settled == after);
      });
      EXPECT_EQ(outcomes.size(), 2U) << kind;
    }
  }

  /// Even before anything is settled, the game finds each record whole, in its old form or its new.
  static void expectEachFrom(Digests found, Digests before, Digests after) {
    for (const Digests& names : {found, before, after}) {
      for (const auto& [name, unused] : names)
        EXPECT_THAT(found[name], AnyOf(before[name], after[name])) << name;
    }
  }

  /// The game opens the world as it was left, and a player builds in both region files.
  void play() const {
    for (const BlockPos at : kJobBlocks) {
      MadeWorld land = landWith(blockIn(dir / "world", at));
      land.set(at + BlockPos{1, 0, 0}, "diamond_block");
      saveChunk(dir / "world", land, ChunkPos::of(at.column()));
    }
  }

  /// The same block stands at both of the job's places, and the history can take it away.
  void expectPlayKept() const {
    const Outcome history = settle();
    ASSERT_THAT(history, Succeeds());
    const std::string block = blockIn(dir / "world", kJobBlocks[0]);
    EXPECT_EQ(blockIn(dir / "world", kJobBlocks[1]), block);
    EXPECT_EQ(history.out.starts_with("job: fold"), block != "minecraft:air") << history;
    if (block != "minecraft:air") {
      ASSERT_THAT(runBroken(seamWords({"undo", "world", "job"}), "none", 0), Succeeds());
    }
    for (const BlockPos at : kJobBlocks) {
      EXPECT_EQ(blockIn(dir / "world", at), "minecraft:air");
      EXPECT_EQ(blockIn(dir / "world", at + BlockPos{1, 0, 0}), "minecraft:diamond_block");
    }
    EXPECT_THAT(filesIn(dir / "world/datapacks"), testing::IsEmpty());
    EXPECT_THAT(filesIn(dir / "world/seam-journal"), testing::IsEmpty());
  }

  void expectPlayKeptAfterEachKill(const Words& command) const {
    int halfWritten = 0;
    forEachFault("start", command, "kill", [&](const Outcome&) {
      if (!dir.has("world/seam-journal/commit")) return;
      halfWritten += blockIn(dir / "world", kJobBlocks[0]) != blockIn(dir / "world", kJobBlocks[1]);
      play();
      expectPlayKept();
    });
    EXPECT_GT(halfWritten, 0);
  }

  /// Leaves "world" with one of its two region files replaced.
  void killHalfWay(const Words& command = copyJob("gold", "job")) const {
    const std::string second = "region/r.0.0.mca.seam-draft";
    copy("start", "world");
    std::istringstream calls(runBroken(command, "none", 0).err);
    int call = 1;
    for (std::string line;
         std::getline(calls, line) && !(line.starts_with("call: rename") && line.ends_with(second));)
      ++call;
    copy("start", "world");
    ASSERT_EQ(runBroken(command, "kill", call).status, 137);
    ASSERT_NE(blockIn(dir / "world", kJobBlocks[0]), blockIn(dir / "world", kJobBlocks[1]));
  }

  static Words redo() {
    Words words = copyJob("iron", "job");
    words.emplace_back("--redo");
    return words;
  }

  Scratch dir;
};

TEST_F(Crash, AJobIsAllOrNothing) {
  expectAllOrNothing(copyJob("gold", "job"), {"kill", "fail", "full", "interrupt"});
}

TEST_F(Crash, AFoldIsAllOrNothing) {
  MadeWorld land({-48, -32, 47, 63});
  land.fill({{-16, 64, 0}, {15, 72, 31}}, "stone");
  saveWorld(land, dir / "start");
  dir.write("narrow.json", R"({"bandWidth": 32, "lagoonWidth": 8})");
  expectAllOrNothing(
      seamWords({"fold", "world", "--keep-box", "-16,0,15,31", "-c", "narrow.json", "--name", "job"}),
      {"kill"});
}

TEST_F(Crash, AnUndoIsAllOrNothing) {
  startFrom(copyJob("gold", "job"));
  expectAllOrNothing(seamWords({"undo", "world", "job"}));
}

TEST_F(Crash, ARedoIsAllOrNothing) {
  startFrom(copyJob("gold", "job"));
  expectAllOrNothing(redo());
}

TEST_F(Crash, ALargeRecordCanBeReadAtEveryMoment) {
  constexpr std::size_t kLarge = 1'050'000;
  fs::remove_all(dir / "gold");
  copy("start", "gold");
  saveRecord(dir / "start", {RecordKind::Poi, {0, 0}}, recordOfNoise(kLarge, 3, Compression::Lz4));
  saveRecord(dir / "gold", {RecordKind::Poi, {0, 0}}, recordOfNoise(kLarge, 4, Compression::None));
  saveRecord(dir / "start", {RecordKind::Poi, {1, 0}}, recordOfNoise(kLarge, 5, Compression::None));
  saveRecord(dir / "gold", {RecordKind::Poi, {2, 0}}, recordOfNoise(kLarge, 6, Compression::None));
  expectAllOrNothing(copyJob("gold", "job"), {"kill"});
}

TEST_F(Crash, PlayOnAHalfWrittenJobIsKept) { expectPlayKeptAfterEachKill(copyJob("gold", "job")); }

TEST_F(Crash, PlayOnAHalfWrittenUndoOrRedoIsKept) {
  startFrom(copyJob("gold", "job"));
  expectPlayKeptAfterEachKill(seamWords({"undo", "world", "job"}));
  expectPlayKeptAfterEachKill(redo());
}

TEST_F(Crash, RecoveryCanItselfBeKilled) {
  killHalfWay();
  copy("world", "half");
  forEachFault("half", seamWords({"history", "world"}), "kill", [&](const Outcome&) {
    ASSERT_THAT(settle(), Succeeds());
    EXPECT_EQ(contentsOf(dir / "world"), contentsOf(dir / "gold"));
  });
  copy("half", "world");
  play();
  copy("world", "played");
  forEachFault("played", seamWords({"history", "world"}), "kill", [&](const Outcome&) { expectPlayKept(); });
}

TEST_F(Crash, HalfAPortWhoseChestHasBeenFilledWaitsForTheUser) {
  const BlockPos chest = kJobBlocks[0] + BlockPos{0, 0, 2};
  killHalfWay(copyJob("gold", "job", "port"));
  play();
  MadeWorld land = landWith("gold_block");
  land.chest(chest, true);
  saveChunk(dir / "world", land, ChunkPos::of(chest.column()));

  const Outcome history = settle();

  EXPECT_THAT(history.err, HasSubstr("containers have changed"));
  EXPECT_THAT(history.out, HasSubstr("only partly in the world"));
  EXPECT_EQ(blockIn(dir / "world", kJobBlocks[0]), "minecraft:gold_block");
  ASSERT_THAT(dir.seam({"undo", "world", "job", "--force"}), Succeeds());
  EXPECT_EQ(blockIn(dir / "world", kJobBlocks[0]), "minecraft:air");
  EXPECT_EQ(blockIn(dir / "world", chest), "minecraft:chest");
}

TEST_F(Crash, ADraftThatIsLostOrDamagedIsNeverUsed) {
  for (const bool lost : {true, false}) {
    killHalfWay();
    dir.write("world/region/r.0.0.mca.seam-draft", "damaged");
    if (lost) fs::remove(dir / "world/region/r.0.0.mca.seam-draft");
    EXPECT_THAT(settle().err, HasSubstr("rolled back"));
    EXPECT_EQ(contentsOf(dir / "world"), contentsOf(dir / "start"));
  }
}

TEST_F(Crash, CommandsThatOnlyReadSayThatAJobIsUnfinished) {
  killHalfWay();
  const Digests files = filesIn(dir / "world");
  const Outcome survey = dir.seam({"survey", "world", "--keep-box", "0,0,7,7", "-o", "a.survey"});
  EXPECT_THAT(survey, Succeeds());
  EXPECT_THAT(survey.err, HasSubstr("unfinished; run `seam history world`"));
  EXPECT_THAT(dir.seam({"undo", "world", "job", "--dry-run"}), Refuses("unfinished"));
  EXPECT_EQ(filesIn(dir / "world"), files);
}

// Killing a process loses nothing that it wrote, but a power cut can: only the order of syncs guards against
// that.
TEST_F(Crash, EverythingIsSyncedBeforeItIsReliedOn) {
  copy("start", "world");
  std::istringstream calls(runBroken(copyJob("gold", "job"), "none", 0).err);
  std::set<fs::path> unsynced;
  std::vector<std::string> renamed;
  for (std::string label, call, name; calls >> label >> call >> std::ws && std::getline(calls, name);) {
    const fs::path path = fs::weakly_canonical(name);
    if (path.filename() == "session.lock") continue;
    if (call == "rename") {
      EXPECT_FALSE(unsynced.contains(path)) << path;
      unsynced.erase(path.parent_path());
      EXPECT_THAT(unsynced, testing::IsEmpty()) << path;
      renamed.push_back(path.stem().string());
    }
    if (call == "remove" && path.filename() == "drafts") {
      EXPECT_THAT(unsynced, testing::IsEmpty());
    }
    if (call == "sync") unsynced.erase(path);
    if (call == "write") unsynced.insert(path);
    if (call == "create" || call == "mkdir" || call == "rename") unsynced.insert(path.parent_path());
  }
  EXPECT_THAT(renamed,
              testing::ElementsAre("drafts", "commit", "0001-job.journal", "biome.json", "pack.mcmeta",
                                   "r.-1.0.mca", "r.0.0.mca", "r.0.0.mca", "r.-1.0.mca"));
}
}  // namespace
}  // namespace seam::test
#endif
