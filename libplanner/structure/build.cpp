#include "libplanner/structure/build.h"

#include "libplanner/structure/processors.h"
#include "libplanner/structure/weighted.h"

namespace seam {
void paintCell(BuiltCell& cell, StateId state, const Template& source, Dice dice, BlockTable& blocks) {
  const PaletteState& entry = source.palette[state];
  const auto& variant =
      entry.variants.size() == 1 ? entry.variants.front() : drawWeighted(entry.variants, dice.at(cell.at));
  cell.state = state;
  cell.tags |= entry.tags;
  cell.variant = static_cast<std::uint8_t>(&variant - entry.variants.data());
  cell.block = blocks.turned(variant.block, Turn::fromIndex(cell.turn));
}

BuiltTemplate buildTemplate(const Template& source, Dice dice, BlockTable& blocks) {
  Drawing varied;
  if (!source.strokes.empty()) {
    varied = source.start;
    varied.run(source.strokes, dice);
  }
  const Drawing& drawing = source.strokes.empty() ? source.start : varied;
  BuiltTemplate build;
  build.cells.reserve(drawing.paints.size());
  const Dice variants = dice.with("variants");
  for (std::size_t i = 0; i < drawing.paints.size(); ++i) {
    const Paint& paint = drawing.paints[i];
    if (paint.state == kNoState) continue;
    BuiltCell& cell = build.cells.emplace_back();
    cell.at = source.positions[i];
    cell.tags = paint.tags;
    cell.turn = static_cast<std::uint8_t>(paint.turn.index());
    paintCell(cell, paint.state, source, variants, blocks);
  }
  for (const std::uint16_t marker : drawing.markers) build.markers.push_back(&source.markers[marker]);
  if (!source.processors.empty()) runProcessors(source, dice, blocks, build);
  return build;
}
}  // namespace seam
