// Land seen from above, sampled no finer than the picture needs, so that a whole world fits in memory.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "libsurvey/workers.h"
#include "preview/draw/viewport.h"

namespace seam {
class Sketch {
 public:
  struct Sample {
    Height ground = kNoHeight;
    Height water = kNoHeight;
    std::uint16_t top = 0;    // in blockNames
    std::uint16_t biome = 0;  // in biomeNames
    bool wooded = false;
    bool snowy = false;
  };

  /// For a picture of up to `pixels` a side. Nothing is generated yet.
  Sketch(const Box& box, int pixels);

  /// Takes sampleAt(Column) for those columns of a chunk that it needs. Threads may add different chunks.
  template <class SampleAt>
  void add(ChunkPos at, SampleAt sampleAt) {
    const Box part = at.box().clippedTo(viewport_.box);
    if (part.empty()) return;
    const Column origin = viewport_.box.northWest();
    const Column first = part.northWest() - origin + Column{stride_ - 1, stride_ - 1};
    const Column last = part.southEast() - origin;
    forEachColumn({first.x / stride_, first.z / stride_, last.x / stride_, last.z / stride_},
                  [&](Column cell) {
                    samples_[indexOf(cell)] = sampleAt(origin + Column{cell.x * stride_, cell.z * stride_});
                  });
  }

  /// Zooms in on the land that is generated, if every column was sampled. Give it its names afterwards.
  void trim(int pixels);

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  /// Sets every pixel of a canvas of the viewport's size, dimmed so that marks stand out.
  void draw(const Canvas& canvas, const Workers& workers) const;

  std::vector<std::string> blockNames;
  std::vector<std::string> biomeNames;

 private:
  [[nodiscard]] std::size_t indexOf(Column cell) const {
    return static_cast<std::size_t>(std::int64_t{cell.z} * cells_.width() + cell.x);
  }
  [[nodiscard]] int lightAt(Column cell) const;

  Viewport viewport_;
  int stride_;  // blocks between samples
  Box cells_;
  std::vector<Sample> samples_;
};
}  // namespace seam
