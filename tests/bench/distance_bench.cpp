// Times findNearest on one thread. Usage: distance_bench MASK SIDE, where MASK holds SIDE x SIDE bytes.
// Prints the best time in milliseconds and the sum of the squared distances, for checking against a peer.
#include <fmt/core.h>

#include <chrono>
#include <string>

#include "libplanner/field/distance_field.h"
#include "libsurvey/files.h"

int main(int argc, char** argv) {
  using namespace seam;
  using Clock = std::chrono::steady_clock;
  if (argc != 3) return 2;
  const int side = std::stoi(argv[2]);
  const Box box{0, 0, side - 1, side - 1};
  const std::string bytes = readFile(argv[1], static_cast<std::size_t>(box.area()));
  Mask mask(TileLayout::covering(box), 0);
  mask.write(box, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});

  const Workers workers(1);
  auto best = Clock::duration::max();
  std::int64_t sum = 0;
  for (int round = 0; round < 9; ++round) {
    const Clock::time_point start = Clock::now();
    const Grid<Nearest> nearest = findNearest(mask, 2 * side, workers);
    best = std::min(best, Clock::now() - start);
    sum = 0;
    for (const Nearest way : nearest.values()) sum += way.squared();
  }
  fmt::print("{} {}\n", std::chrono::duration<double, std::milli>(best).count(), sum);
}
