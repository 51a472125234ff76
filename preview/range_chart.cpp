#include <fmt/core.h>

#include "preview/biome_picture.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
class RangeChart {
 public:
  RangeChart(const WorldStructure& structure, const RangeReport& report, std::span<const Rgb> colours,
             int width)
      : structure_(structure), histogram_(report.histogram), colours_(colours), width_(width) {
    // Ranges that overlap get lanes of their own.
    std::vector<std::vector<Interval>> lanes(1);
    for (const BiomeRange& range : structure.ranges) {
      const auto clashes = [&](Interval other) {
        return other.low < range.span.high && range.span.low < other.high;
      };
      auto lane = std::ranges::find_if(
          lanes, [&](const auto& spans) { return std::ranges::none_of(spans, clashes); });
      if (lane == lanes.end()) lane = lanes.emplace(lane);
      lane->push_back(range.span);
      laneOf_.push_back(static_cast<int>(lane - lanes.begin()));
    }
    lanes_ = std::min(static_cast<int>(lanes.size()), kMostLanes);
  }

  [[nodiscard]] int height() const { return kBarsHeight + kAxisRoom + lanes_ * kLaneHeight; }

  void operator()(const Canvas& canvas) const {
    canvas.fill(canvas.bounds(), theme::kPaper);
    drawBars(canvas);
    drawAxis(canvas);
    drawRanges(canvas);
  }

 private:
  static constexpr int kBarsHeight = 110;
  static constexpr int kAxisRoom = 28;
  static constexpr int kLaneHeight = 24;
  static constexpr int kMostLanes = 8;

  [[nodiscard]] double bins() const { return static_cast<double>(histogram_.counts.size()); }
  [[nodiscard]] int pixelOf(double value) const {
    const double share = (value * histogram_.binsAUnit - histogram_.first) / bins();
    return static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * width_));
  }

  void drawBars(const Canvas& canvas) const {
    const std::int64_t most = std::max<std::int64_t>(std::ranges::max(histogram_.counts), 1);
    for (int x = 0; x < width_; ++x) {
      const double place = (x + 0.5) * bins() / width_;
      const double value = (histogram_.first + place) / histogram_.binsAUnit;
      const auto range = std::ranges::find_if(structure_.ranges,
                                              [&](const BiomeRange& r) { return r.span.contains(value); });
      const auto tall = static_cast<int>(
          (histogram_.counts[static_cast<std::size_t>(place)] * kBarsHeight + most - 1) / most);
      canvas.fill({x, kBarsHeight - tall, 1, tall},
                  colours_[range == structure_.ranges.end() ? 0 : range->biome]);
    }
    for (std::size_t bin = 1; bin < histogram_.counts.size(); ++bin)
      canvas.fill({pixelOf(histogram_.edge(bin)), 0, 1, kBarsHeight}, theme::kPaper);
  }

  void drawAxis(const Canvas& canvas) const {
    canvas.fill({0, kBarsHeight, width_, 1}, theme::kFaintInk);
    const int binsATick = width_ / bins() >= 9 ? 10 : 20;
    for (std::size_t bin = 0; bin <= histogram_.counts.size(); ++bin) {
      if (std::fmod(histogram_.first + static_cast<double>(bin), binsATick) != 0) continue;
      const int x = std::min(pixelOf(histogram_.edge(bin)), width_ - 1);
      const Align align = x < 20 ? Align::Left : x > width_ - 20 ? Align::Right : Align::Centre;
      canvas.fill({x, kBarsHeight, 1, 5}, theme::kFaintInk);
      drawText(canvas, x, kBarsHeight + 19, fmt::format("{:.7g}", histogram_.edge(bin) + 0.0),
               {12, theme::kFaintInk, align});
    }
  }

  void drawRanges(const Canvas& canvas) const {
    const Rect first{0, kBarsHeight + kAxisRoom, width_, kLaneHeight - 4};
    canvas.hatch(first);
    for (std::size_t i = structure_.ranges.size(); i-- > 0;) {
      const BiomeRange& range = structure_.ranges[i];
      const int left = pixelOf(range.span.low);
      const Rect bar{left, first.y + laneOf_[i] * kLaneHeight,
                     std::max(pixelOf(range.span.high) - left - 1, 1), first.height};
      if (range.span.high < histogram_.edge(0)) continue;
      const Rgb colour = colours_[range.biome];
      canvas.fill(bar, colour);
      const TextStyle style{12, 2 * colour.r + 5 * colour.g + colour.b > 1000 ? theme::kPaper : theme::kInk,
                            Align::Centre};
      const std::string label = biomeLabel(structure_, range.biome);
      if (textWidth(label, style) + 6 <= bar.width)
        drawText(canvas, bar.x + bar.width / 2, bar.y + 14, label, style);
    }
  }

  const WorldStructure& structure_;
  const DensityHistogram& histogram_;
  std::span<const Rgb> colours_;
  int width_;
  std::vector<int> laneOf_;
  int lanes_ = 1;
};
}  // namespace

Panel rangeChart(const WorldStructure& structure, const RangeReport& report, std::span<const Rgb> colours,
                 int width) {
  const RangeChart chart(structure, report, colours, width);
  std::vector<std::string> notes;
  if (!report.gaps.empty())
    notes.emplace_back("A hatched stretch has no range, and falls to the default biome.");
  if (const std::int64_t beyond = report.histogram.below + report.histogram.above; beyond > 0)
    notes.push_back(fmt::format("Beyond the chart's ends: {} of the columns.", shareOfArea(report, beyond)));
  return {.width = width,
          .height = chart.height(),
          .draw = chart,
          .caption = "Columns by density, and the ranges",
          .notes = notes,
          .framed = false};
}
}  // namespace seam
