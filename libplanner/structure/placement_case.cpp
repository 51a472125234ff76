#include "libplanner/structure/placement_case.h"

namespace seam {
namespace {
Field checked(const Field& document) {
  document.only({"world", "template", "terrain", "site", "height", "at", "rotation", "mirror", "processors",
                 "seed", "about", "origin", "expect"});
  return document;
}

PlacementRequest readRequest(const Field& document, const Structure& structure) {
  const Dice dice(document["seed"].seed(), "case");
  return {document["at"].position({-kWorldReach, kWorldReach}), structure.turn.draw(dice), dice,
          readSite(document["site"])};
}
}  // namespace

PlacementCase::PlacementCase(const Field& document, BlockTable& blocks)
    : world_(BoxWorld::read(checked(document)["world"], blocks), blocks),
      structure_(readStructure("case", document, document["template"], blocks)),
      request_(readRequest(document, structure_)) {
  if (document["height"]) height_ = HeightProvider::read(document["height"], {});
}

Placement PlacementCase::planIn(const BlockView& world) const {
  PlacementRequest request = request_;
  const std::optional<int> y =
      height_ ? (*height_)(world, request.at.column(), request.dice.with("height")) : request.at.y;
  if (!y) return rejectedPlacement(Reason::OutOfBounds, request.at);
  request.at.y = *y;
  return planPlacement(structure_, world, request);
}
}  // namespace seam
