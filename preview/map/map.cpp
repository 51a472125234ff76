#include "preview/map/map.h"

#include <optional>
#include <vector>

#include "libsurvey/vectorised.h"
#include "preview/map/data_colours.h"
#include "preview/map/land_colours.h"
#include "preview/map/lines.h"
#include "preview/map/relief.h"
#include "preview/map/resample.h"
#include "preview/map/ruin_marks.h"
#include "preview/map/symbols.h"

namespace seam {
namespace {
Box boxAt(BlockPos pos) { return Box::spanning(pos.column(), pos.column()); }

class MapPainter {
 public:
  MapPainter(const Map& map, VectorTarget target)
      : map_(map),
        target_(target),
        land_(map.planned.land),
        plan_(map.view == View::Before ? nullptr : &map.planned.plan),
        natural_(map.view == View::Plan || map.view == View::Before),
        colours_(land_, plan_, map.scene.config, map.overlays.has(Overlay::Biome)),
        things_(land_.layout().size() + 1) {
    if (plan_ && map.overlays.has(Overlay::Ruins)) {
      for (const Ruin& ruin : map.planned.ruins.placed) file(ruin, ruin.box, &Things::ruins);
    }
    if (map.view != View::Plan) return;
    for (const Tree& tree : plan_->trees) file(tree, boxAt(tree.foot).grown(tree.radius), &Things::trees);
    for (const Fall& fall : plan_->falls) file(fall, boxAt(fall.top), &Things::falls);
  }

  void drawTile(const Canvas& whole, TilePos at) const {
    const Viewport& viewport = map_.viewport;
    const Canvas canvas = whole.clippedTo(viewport.rectOf(at.box().clippedTo(viewport.box)));
    if (canvas.bounds().empty()) return;
    const TileColumns columns(land_, plan_, at, natural_, target_);
    drawColumns(canvas, viewport, at, litColours(columns));
    drawBevels(canvas, viewport, columns);
    drawLines(canvas, viewport, columns, map_.overlays);
    drawThings(canvas, things_[land_.layout().find(at)]);
    drawHoles(canvas, viewport, columns);
  }

 private:
  struct Things {
    std::vector<const Tree*> trees;
    std::vector<const Fall*> falls;
    std::vector<const Ruin*> ruins;
  };

  template <class Thing>
  void file(const Thing& thing, const Box& box, std::vector<const Thing*> Things::* list) {
    forEachSquare<TilePos>(box.grown(kSymbolReach), [&](TilePos tile) {
      (things_[land_.layout().find(tile)].*list).push_back(&thing);
    });
  }

  [[nodiscard]] PerColumn<Rgb> litColours(const TileColumns& columns) const {
    const PerColumn<Packed> unlit =
        natural_ ? colours_.of(columns, target_) : dataColours(map_.view, map_.scene, map_.planned, columns);
    const PerColumn<std::int16_t> light = lightOf(columns, target_);
    // Where colours stand for numbers, the relief must not change them much.
    const int weaken = natural_ ? 0 : 2;
    PerColumn<Rgb> colours;
    vectorised(target_, [&unlit, &light, &colours, weaken] {
      // Steps of light too fine to see would only make the file larger and slower to write.
      for (std::size_t i = 0; i < kTileArea; ++i)
        colours[i] = rgb(lit(unlit[i], (258 + ((light[i] - 256) >> weaken)) & ~3));
    });
    return colours;
  }

  void drawThings(const Canvas& canvas, const Things& things) const {
    const Viewport& viewport = map_.viewport;
    for (const Fall* fall : things.falls) drawSpray(canvas, viewport, *fall);
    for (const Tree* tree : things.trees) drawTreeShadow(canvas, viewport, *tree);
    for (const bool bushes : {true, false}) {
      for (const Tree* tree : things.trees) {
        if ((tree->kind == Tree::Kind::Bush) != bushes) continue;
        drawCrown(
            canvas, viewport, *tree,
            crownColour(*tree, colours_.tintsAt(tree->foot.column(), plan_->traits[tree->foot.column()])));
      }
    }
    for (const Ruin* ruin : things.ruins) drawRuin(canvas, viewport, *ruin, *map_.planned.ruins.blocks);
  }

  const Map& map_;
  VectorTarget target_;
  const Land& land_;
  const Plan* plan_;
  bool natural_;  // in the land's own colours
  LandColours colours_;
  std::vector<Things> things_;  // that may show on each of the land's tiles
};
}  // namespace

void drawMap(const Canvas& canvas, const Map& map, const Workers& workers) {
  const MapPainter painter(map, workers.vectorTarget());
  const TileLayout& layout = map.planned.land.layout();
  const Box& box = map.viewport.box;
  const TilePos first = TilePos::of(box.northWest());
  const TilePos last = TilePos::of(box.southEast());
  // A row of tiles is a task: it owns whole rows of pixels, so threads share no cache lines.
  workers.parallelFor(last.z - first.z + 1, [&](std::size_t row) {
    const int z = first.z + static_cast<int>(row);
    for (int x = first.x; x <= last.x; ++x) {
      Box gap;
      for (; x <= last.x && !layout.has(TilePos{x, z}); ++x) gap = gap.joined(TilePos{x, z}.box());
      if (!gap.empty()) canvas.hatch(map.viewport.rectOf(gap.clippedTo(box)));
      if (x <= last.x) painter.drawTile(canvas, {x, z});
    }
  });
  if (map.view != View::Before && map.overlays.has(Overlay::Rejected)) {
    drawRejections(canvas, map.viewport, map.planned.ruins, map.scene.figures);
  }
}
}  // namespace seam
