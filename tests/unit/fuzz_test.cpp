#include "libplanner/noise/dice.h"
#include "libsurvey/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
TEST(Parsers, AcceptTheirSeedsAndSurviveDamageToThem) {
  for (const FuzzTarget& target : fuzzTargets()) {
    SCOPED_TRACE(target.name);
    const Scratch dir;
    int refused = 0;
    for (const std::string& seed : target.seeds(dir / ".")) {
      ASSERT_TRUE(target.accepts(seed, dir / "."));
      for (int trial = 0; trial < 24; ++trial) {
        const Dice dice = Dice(trial, "damage");
        const auto at = static_cast<std::size_t>(dice.between(0, static_cast<int>(seed.size()) - 1));
        std::string damaged = trial % 3 == 0 ? seed.substr(0, at) : seed;
        if (at < damaged.size()) damaged[at] = static_cast<char>(dice.with("byte").between(0, 255));
        refused += target.accepts(damaged, dir / ".") ? 0 : 1;
      }
    }
    EXPECT_GT(refused, 0);
    std::error_code noneFound;
    for (const auto& found :
         std::filesystem::directory_iterator(sourcePath("tests/fuzz/found") / target.name, noneFound))
      EXPECT_NO_THROW(std::ignore = target.accepts(readFile(found, 1 << 20), dir / ".")) << found;
  }
}
}  // namespace
}  // namespace seam::test
