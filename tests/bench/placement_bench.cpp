// Prints, for each mode: its name, the microseconds that a 9x9 structure takes to plan, the microseconds that
// reading the blocks it depends on takes, and how many those are.
#include <fmt/core.h>

#include <chrono>
#include <set>

#include "libplanner/structure/placement_case.h"
#include "libsurvey/edit_set.h"

namespace seam {
namespace {
/// Notes what is asked of another view.
class Recorder final : public BlockView {
 public:
  explicit Recorder(const BlockView& world) : BlockView(world.blocks(), world.heights()), world_(world) {}
  [[nodiscard]] BlockId at(BlockPos pos) const override { return world_.at(*cells.insert(pos).first); }
  [[nodiscard]] int top(Column column) const override { return world_.top(*columns.insert(column).first); }

  mutable std::set<BlockPos> cells;
  mutable std::set<Column> columns;

 private:
  const BlockView& world_;
};

template <class Job>
double bestMicroseconds(Job job) {
  constexpr int kRuns = 20;
  double best = 1e9;
  for (int round = 0; round < 200; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int run = 0; run < kRuns; ++run) job();
    best = std::min(
        best,
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / kRuns);
  }
  return best;
}

void measure(std::string_view name, std::string_view terrain) {
  const Document document =
      Document::parse(fmt::format(R"({{"world": {{}}, "at": [0, 64, 0], "rotation": "90", "terrain": {{{}}},
    "template": {{"palette": {{"s": {{"variants": [{{"block": 4, "weight": 3}}, {{"block": 48}}]}}}}, "elements": [
      {{"type": "fill", "from": [-4, 0, -4], "to": [4, 0, 4], "state": "s"}},
      {{"type": "frame", "from": [-4, 0, -4], "to": [4, 4, 4], "state": "s"}}]}}}})",
                                  terrain),
                      "bench");
  BlockTable blocks;
  const PlacementCase declared(Field(document), blocks);
  EditSet ground(declared.world());  // dense sections, as a real world's are
  forEachColumn(Box{-16, -16, 15, 15}, [&](Column c) {
    for (int y = 48; y < 64 + floorDiv(c.x + c.z, 6); ++y) ground.set({c.x, y, c.z}, blocks.intern("stone"));
  });
  const Recorder recorder(ground);
  if (const auto rejection = declared.planIn(recorder).rejection)
    throw std::logic_error(std::string(nameOf(*rejection)));
  const std::vector<BlockPos> cells(recorder.cells.begin(), recorder.cells.end());
  const std::vector<Column> columns(recorder.columns.begin(), recorder.columns.end());

  volatile std::size_t sink = 0;
  const double planning = bestMicroseconds([&] { sink = declared.planIn(ground).writes.size(); });
  const double reading = bestMicroseconds([&] {
    std::size_t sum = 0;
    for (const Column column : columns) sum += static_cast<std::size_t>(ground.top(column));
    for (const BlockPos cell : cells) sum += static_cast<std::size_t>(ground.at(cell));
    sink = sink + sum;
  });
  fmt::print("{} {} {} {}\n", name, planning, reading, cells.size());
}
}  // namespace
}  // namespace seam

int main() {
  seam::measure("exact", "");
  seam::measure("fit", R"("mode": "fit", "maxSlope": 4, "requireSupportRatio": 0)");
  seam::measure("foundation", R"("mode": "foundation", "maxSlope": 4, "anchor": "maximum")");
  seam::measure("terrace", R"("mode": "terrace", "maxSlope": 4, "blendRadius": 2, "maxBlendStep": 2)");
  seam::measure("conform",
                R"("mode": "conform", "maxSlope": 4, "conform": {"columns": "support", "smoothing": {}})");
  seam::measure("excavation", R"("excavation": {"from": -4, "to": "surface"})");
}
