#include "libplanner/structure/template.h"

#include <fmt/core.h>

#include "libplanner/structure/weighted.h"

namespace seam {
void Drawing::run(std::span<const Stroke> strokes, Dice dice) {
  for (const Stroke& stroke : strokes) {
    switch (stroke.kind) {
      case Stroke::Kind::Draw:
        for (const std::uint16_t target : stroke.targets) {
          Paint& paint = paints[target];
          const Tags kept = paint.state == stroke.paint.state ? paint.tags : 0;
          paint = stroke.paint;
          paint.tags |= kept;
        }
        break;
      case Stroke::Kind::Repaint:
        for (const std::uint16_t target : stroke.targets) {
          StateId& state = paints[target].state;
          if (stroke.replaced.empty() || std::ranges::contains(stroke.replaced, state))
            state = stroke.paint.state;
        }
        break;
      case Stroke::Kind::Mark:
        markers.push_back(stroke.targets.front());
        break;
      case Stroke::Kind::Choose:
        run(drawWeighted(stroke.branches, dice.with(static_cast<std::int64_t>(stroke.key))).strokes, dice);
    }
  }
}

StateId Template::findState(std::string_view name) const {
  const auto found = std::ranges::lower_bound(
      palette, name, {}, [](const PaletteState& state) { return std::string_view(state.name); });
  return found == palette.end() || found->name != name ? kNoState
                                                       : static_cast<StateId>(found - palette.begin());
}

StateId Template::readState(const Field& field, std::string_view name) const {
  if (const StateId state = findState(name); state != kNoState) return state;
  std::vector<std::string_view> names;
  names.reserve(palette.size());
  for (const PaletteState& state : palette) names.emplace_back(state.name);
  field.fail(fmt::format("the palette has no state \"{}\"", name), suggest(name, names));
}

CellFilter Template::readFilter(const Field& select, const Field& exclude) const {
  const auto addStates = [&](std::vector<StateId>& states, const Field& list) {
    for (const std::string& name : list.texts()) {
      if (const StateId state = findState(name); state != kNoState) states.push_back(state);
    }
  };
  const auto tagsIn = [&](const Field& list) {
    Tags found = 0;
    for (const std::string& name : list.texts()) {
      const auto tag = std::ranges::find(tags, name);
      found |= Tags{1} << (tag == tags.end() ? kMaxTags : static_cast<std::size_t>(tag - tags.begin()));
    }
    return found;
  };
  CellFilter filter;
  if (!select["states"].texts().empty()) addStates(filter.states.emplace(), select["states"]);
  if (const Tags wanted = tagsIn(select["tags"]); wanted != 0) filter.tags = wanted;
  filter.allTags = readMatchAll(select);
  addStates(filter.excludedStates, select["excludeStates"]);
  addStates(filter.excludedStates, exclude["states"]);
  filter.excludedTags = tagsIn(select["excludeTags"]) | tagsIn(exclude["tags"]);
  if (const Field box = select["bounds"]) {
    box.only({"min", "max"});
    filter.within = box.box(kCoordinates);
  }
  if (const Field height = select["height"]) {
    if (!height.isNumber()) height.only({"min", "max"});
    const int low = (height.isNumber() ? height : height["min"]).integer(kCoordinates, kCoordinates.min);
    const int high =
        (height.isNumber() ? height : height["max"]).integer({low, kCoordinates.max}, kCoordinates.max);
    filter.within.min.y = std::max(filter.within.min.y, low);
    filter.within.max.y = std::min(filter.within.max.y, high);
  }
  return filter;
}
}  // namespace seam
