#include "libplanner/structure/attempt.h"

namespace seam {
namespace {
constexpr int kMaxCells = 4096;
constexpr int kMaxSide = 64;

AreaMask selectedSupport(const Footprint& footprint, const Attempt& attempt) {
  const Turn back = attempt.request.turn.inverse();
  std::vector<Column> columns;
  columns.reserve(attempt.support.size());
  for (const SupportCell& cell : attempt.support) {
    const Column authored = back(cell.at);
    const auto isNear = [&](const Marker* marker) {
      return ringDistance(marker->at.column() - authored) <= footprint.near->radius &&
             marker->name == footprint.near->marker;
    };
    if (footprint.filter.admits(cell.state, cell.tags, {authored.x, cell.y, authored.z}) &&
        (!footprint.near || std::ranges::any_of(attempt.build.markers, isNear))) {
      columns.push_back(cell.at);
    }
  }
  return columns.size() == attempt.support.size() ? attempt.supportMask : AreaMask(columns);
}

std::optional<AreaMask> sourceOf(const Footprint& footprint, const Attempt& attempt) {
  switch (footprint.source) {
    case Footprint::Source::Support:
      return selectedSupport(footprint, attempt);
    case Footprint::Source::BaseBounds:
      return AreaMask::filling(selectedSupport(footprint, attempt).box());
    case Footprint::Source::TemplateBounds:
      return AreaMask::filling(attempt.request.turn(attempt.structure.source.bounds).footprint());
    case Footprint::Source::Clearance:
      return attempt.markedColumns(Marker::Role::Clearance);
    case Footprint::Source::Named:
      return resolveFootprint(*footprint.named, attempt);
    default:
      std::vector<Column> columns = footprint.cells;
      for (Column& c : columns) c = attempt.request.turn(c);
      return AreaMask(columns);
  }
}

AreaMask shaped(const Footprint& footprint, const AreaMask& source, const Attempt& attempt) {
  switch (footprint.shape) {
    case Footprint::Shape::Bounds:
      return AreaMask::filling(source.box());
    case Footprint::Shape::ConvexHull:
      return convexHull(source, attempt.request.turn);
    case Footprint::Shape::RoundedBounds: {
      const AreaMask rounded = roundedBox(source.box(), footprint.cornerRadius);
      return {source.box(),
              [&](Column c) { return rounded.has(c) || (source.has(c) && attempt.supportMask.has(c)); }};
    }
    default:
      return source;
  }
}
}  // namespace

std::optional<AreaMask> resolveFootprint(const Footprint& footprint, const Attempt& attempt) {
  std::optional<AreaMask> source = sourceOf(footprint, attempt);
  if (!source || source->empty()) return source;
  AreaMask mask = shaped(footprint, *source, attempt);
  if (footprint.padding > 0) mask = dilated(mask, footprint.padding);
  for (int round = 0; round < footprint.inset; ++round) mask = peeled(mask);
  const auto lost = [&](const SupportCell& cell) { return source->has(cell.at) && !mask.has(cell.at); };
  if (footprint.inset > 0 && (mask.empty() || std::ranges::any_of(attempt.support, lost)))
    return std::nullopt;
  if (footprint.preserveHoles && footprint.shape != Footprint::Shape::AreaMask) {
    const AreaMask holes = holesOf(*source);
    mask = AreaMask(mask.box(), [&](Column c) { return mask.has(c) && !holes.has(c); });
  }
  if (mask.size() > kMaxCells || std::max(mask.box().width(), mask.box().depth()) > kMaxSide)
    return std::nullopt;
  return mask;
}

std::optional<std::vector<SkirtColumn>> resolveSkirt(const Skirt& skirt, const AreaMask& core,
                                                     const Attempt& attempt, const AreaMask& more) {
  const bool authored = skirt.type == Skirt::Type::Authored;
  const std::optional<AreaMask> drawn = authored ? resolveFootprint(*skirt.mask, attempt) : more;
  if (!drawn || (authored && drawn->empty())) return std::nullopt;
  const int radius = authored || skirt.type == Skirt::Type::Hard ? 0 : skirt.radius;
  std::vector<SkirtColumn> columns;
  if (radius == 0 && drawn->empty()) return columns;
  const Box box = core.box().grown(radius).joined(drawn->box());
  const BoxValues<int> distances = ringDistances(core, box);
  columns.reserve(static_cast<std::size_t>(box.area() - core.size()));
  forEachColumn(box, [&](Column c) {
    const int distance = distances(c);
    if (distance == 0 || (distance > radius && !drawn->has(c))) return;
    if (skirt.type == Skirt::Type::Natural && distance == radius && attempt.frays(c)) return;
    columns.push_back({c, distance});
  });
  return columns;
}
}  // namespace seam
