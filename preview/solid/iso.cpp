#include "preview/solid/iso.h"

#include <fmt/core.h>

#include <climits>
#include <cmath>
#include <numeric>

#include "preview/solid/iso_strip.h"

namespace seam {
namespace {
constexpr double kRowsPerStrip = 1.7320508075688772;  // the root of 3: rows in the width of a strip
constexpr double kLeastDetailedScale = 6;
constexpr int kMargin = 2;  // rows

Grid<Height> topsOf(const BlockView& blocks, const IsoView& view, const Workers& workers) {
  Grid<Height> tops(view.tiles ? view.tiles : TileLayout::covering(view.box), kNoHeight);
  workers.parallelFor(tops.layout().size(), [&](std::size_t tile) {
    forEachColumn(tops.layout().tiles()[tile].box().clippedTo(view.box), [&](Column c) {
      tops.tile(tile)[TileLayout::withinTile(c)] = static_cast<Height>(blocks.top(c));
    });
  });
  return tops;
}

class IsoPicture {
 public:
  IsoPicture(std::shared_ptr<const BlockView> blocks, const IsoView& view, const Workers& workers)
      : blocks_(std::move(blocks)),
        tops_(topsOf(*blocks_, view, workers)),
        voxels_(*blocks_, tops_, view.side, view.scale >= kLeastDetailedScale),
        stripWidth_(view.scale / voxels_.perBlock()),
        extent_{voxels_.turned(view.box), view.floor * voxels_.perBlock()} {
    measure(view.box);
  }

  [[nodiscard]] int width() const { return static_cast<int>(std::ceil(strips_ * stripWidth_)); }
  [[nodiscard]] int height() const {
    return static_cast<int>(std::ceil(extent_.rows * stripWidth_ / kRowsPerStrip));
  }

  void draw(const Canvas& canvas, const Workers& workers) const {
    constexpr int kBand = 64;
    workers.parallelFor(static_cast<std::size_t>((width() + kBand - 1) / kBand), [&](std::size_t band) {
      const int first = static_cast<int>(band) * kBand;
      drawBand(canvas, first, std::min(first + kBand, width()));
    });
  }

 private:
  /// Finds the strips and rows that hold anything.
  void measure(const Box& box) {
    Box used;  // strips along x, rows along z
    const int n = voxels_.perBlock();
    for (std::size_t tile = 0; tile < tops_.layout().size(); ++tile) {
      forEachColumn(tops_.layout().tiles()[tile].box().clippedTo(box), [&](Column world) {
        const int top = (tops_.tile(tile)[TileLayout::withinTile(world)] + 1) * n - 1;
        if (top < extent_.floor) return;
        const Box c = voxels_.turned(Box::spanning(world, world));
        used = used.joined(
            Box{c.x0 - c.z1 - 1, c.x0 + c.z0 - 2 * top, c.x1 - c.z0, c.x1 + c.z1 - 2 * extent_.floor + 2});
      });
    }
    if (used.empty()) used = {0, 0, 0, 0};
    firstStrip_ = used.x0;
    strips_ = used.width();
    extent_.firstRow = used.z0 - kMargin;
    extent_.rows = used.depth() + 2 * kMargin;
  }

  /// Each pixel is the mean of four samples, two on each of two upright lines.
  void drawBand(const Canvas& canvas, int left, int right) const {
    IsoStrip strip(*blocks_, voxels_, extent_);
    int painted = INT_MIN;
    std::vector<std::array<int, 3>> sums(static_cast<std::size_t>(height()));
    for (int x = left; x < right; ++x) {
      for (const double nudge : {0.0, 0.25}) {
        const double across = (x + 0.25 + 2 * nudge) / stripWidth_;
        const int wanted = firstStrip_ + static_cast<int>(across);
        if (painted != wanted) strip.paint(painted = wanted);
        sample(strip, (wanted - extent_.firstRow) & 1, across - std::floor(across), 0.125 + nudge, sums);
      }
      for (int y = 0; auto& sum : sums) {
        const auto mean = [&](int channel) {
          return static_cast<std::uint8_t>(std::exchange(sum[channel], 0) / 4);
        };
        canvas.run(x, y++, 1).front() = {mean(0), mean(1), mean(2)};
      }
    }
  }

  /// `parity` is that of the rows that point right, and `across` how far into the strip the line is.
  void sample(const IsoStrip& strip, int parity, double across, double firstY,
              std::vector<std::array<int, 3>>& sums) const {
    // In 2^-20 rows. Down the line, triangles that point right alternate with those that point left.
    constexpr std::int64_t kRow = 1 << 20;
    const auto fixed = [](double rows) { return static_cast<std::int64_t>(rows * kRow); };
    const std::int64_t step = fixed(kRowsPerStrip / stripWidth_ / 2);
    const std::int64_t reach = fixed(1 - across);
    std::int64_t down = fixed(firstY * kRowsPerStrip / stripWidth_) + reach - parity * kRow;
    for (std::size_t i = 0; i < 2 * sums.size(); ++i, down += step) {
      const auto row = static_cast<int>((down >> 21) * 2) + parity + ((down & (2 * kRow - 1)) >= 2 * reach);
      const Rgb colour = strip[std::clamp(row, 0, extent_.rows - 1)];
      sums[i / 2][0] += colour.r;
      sums[i / 2][1] += colour.g;
      sums[i / 2][2] += colour.b;
    }
  }

  std::shared_ptr<const BlockView> blocks_;
  Grid<Height> tops_;
  Voxels voxels_;
  double stripWidth_;  // in pixels
  IsoStrip::Extent extent_;
  int firstStrip_ = 0;
  int strips_ = 0;
};
}  // namespace

int GroundCensus::floor() const {
  constexpr int kBelow = 5;
  std::vector<std::int64_t> sums(counts_.size());
  std::partial_sum(counts_.begin(), counts_.end(), sums.begin());
  return kLowestY + static_cast<int>(std::ranges::upper_bound(sums, sums.back() / 200) - sums.begin()) -
         kBelow;
}

double isoScale(const Box& box, int pixels) {
  constexpr double kMostZoom = 32;
  const double scale = static_cast<double>(pixels) / (box.width() + box.depth());
  return std::clamp(scale >= 2 ? std::floor(scale) : scale, Viewport::kLeastScale, kMostZoom);
}

Panel isoPanel(std::shared_ptr<const BlockView> blocks, const IsoView& view, const Workers& workers) {
  constexpr std::array kBearings{
      "south-east; north is up and to the right", "south-west; north is up and to the left",
      "north-west; north is down and to the left", "north-east; north is down and to the right"};
  const Box& box = view.box;
  const auto picture = std::make_shared<const IsoPicture>(std::move(blocks), view, workers);
  return {.width = picture->width(),
          .height = picture->height(),
          .draw = [picture, &workers](const Canvas& canvas) { picture->draw(canvas, workers); },
          .notes = {fmt::format("Seen from the {}.", kBearings[static_cast<std::size_t>(view.side)]),
                    fmt::format("x {} to {}, z {} to {}", box.x0, box.x1, box.z0, box.z1)},
          .framed = false};
}
}  // namespace seam
