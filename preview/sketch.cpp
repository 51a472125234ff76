#include "preview/sketch.h"

#include "preview/palette.h"

namespace seam {
Sketch::Sketch(const Box& box, int pixels)
    : viewport_(Viewport::fitting(box, pixels)),
      stride_(std::max(1, static_cast<int>(std::lround(1 / viewport_.scale)))),
      cells_{0, 0, (box.width() - 1) / stride_, (box.depth() - 1) / stride_},
      samples_(static_cast<std::size_t>(cells_.area())) {}

void Sketch::trim(int pixels) {
  if (stride_ > 1) return;
  Box land;
  forEachColumn(cells_, [&](Column cell) {
    if (samples_[indexOf(cell)].ground != kNoHeight) land = land.joined(cell);
  });
  if (land.empty()) return;
  const Column origin = viewport_.box.northWest();
  Sketch part(Box::spanning(origin + land.northWest(), origin + land.southEast()), pixels);
  forEachColumn(land, [&](Column cell) {
    part.samples_[part.indexOf(cell - land.northWest())] = samples_[indexOf(cell)];
  });
  *this = std::move(part);
}

int Sketch::lightAt(Column cell) const {
  constexpr int kLevel = 236;
  const Sample& here = samples_[indexOf(cell)];
  int rise = 0;
  for (const int back : {1, 2}) {
    const Column sunward = cell - Column{back, back};
    if (!cells_.contains(sunward) || samples_[indexOf(sunward)].ground == kNoHeight) continue;
    rise += here.ground - samples_[indexOf(sunward)].ground;
  }
  return kLevel + std::clamp((here.water == kNoHeight ? 18 : 7) * rise / (stride_ + 1), -90, 60);
}

void Sketch::draw(const Canvas& canvas, const Workers& workers) const {
  constexpr int kDimming = 56;
  constexpr Rgb kSnow = rgb(0xdfe6ee);
  std::vector<Swatch> swatches(blockNames.size());
  std::vector<Tints> tints(biomeNames.size());
  std::ranges::transform(blockNames, swatches.begin(), blockSwatch);
  std::ranges::transform(biomeNames, tints.begin(), biomeTints);
  canvas.hatch({0, 0, viewport_.width(), viewport_.height()});
  const int zoom = std::max(1, static_cast<int>(viewport_.scale));
  workers.parallelFor(static_cast<std::size_t>(cells_.depth()), [&](std::size_t row) {
    for (Column cell{0, static_cast<int>(row)}; cell.x <= cells_.x1; ++cell.x) {
      const Sample& sample = samples_[indexOf(cell)];
      if (sample.ground == kNoHeight) continue;
      const Tints& biome = tints[sample.biome];
      Rgb colour = swatches[sample.top].in(biome);
      if (sample.water != kNoHeight)
        colour = underWater(colour, biome[Tint::Water], sample.water - sample.ground);
      if (sample.snowy) colour = mix(colour, kSnow, 170);
      if (sample.wooded) colour = mix(colour, lit(biome[Tint::Foliage], 170), 120);
      canvas.fill({cell.x * zoom, cell.z * zoom, zoom, zoom},
                  mix(lit(colour, lightAt(cell)), theme::kPaper, kDimming));
    }
  });
}
}  // namespace seam
