#include "tests/support/plan_rules.h"

#include <fmt/core.h>

#include "libplanner/field/tiles.h"

namespace seam::test {
namespace {
class Rules {
 public:
  Rules(const Land& land, const Plan& plan, const Config& config) : after_{land, plan}, config_(config) {}

  [[nodiscard]] const char* brokenAt(Column c) const {
    const Keep surveyed = after_.land.keep[c];
    const bool mayWear = surveyed == Keep::Base && after_.land.marks[c].has(Mark::Wearable);
    if (surveyed != Keep::Free && !mayWear && after_.keep(c) != surveyed) return "kept land was let go";
    if (const char* rule = changed(c) ? brokenByChange(c) : nullptr) return rule;
    if (const char* rule = wet(c) ? brokenByWater(c) : nullptr) return rule;
    return after_.plan.traits[c].has(Trait::Fall) ? brokenByFall(c) : nullptr;
  }

 private:
  [[nodiscard]] bool wet(Column c) const { return after_.water(c) != kNoHeight; }
  [[nodiscard]] bool changed(Column c) const {
    return after_.ground(c) != after_.land.ground[c] || after_.water(c) != after_.land.water[c];
  }

  [[nodiscard]] const char* brokenByChange(Column c) const {
    if (after_.keep(c) != Keep::Free) return "kept land changed";
    if (after_.plan.distance[c] > static_cast<float>(config_.bandWidth)) return "land past the band changed";
    if (!after_.land.area.empty() && !after_.land.area.contains(c)) return "land outside the area changed";
    if (wet(c) && after_.water(c) <= after_.ground(c)) return "water is not above its floor";
    bool enclosed = true;
    forEachColumn(around(c, 1),
                  [&](Column near) { enclosed &= after_.land.keep[near] != Keep::NotGenerated; });
    return enclosed ? nullptr : "land changed beside ungenerated land";
  }

  [[nodiscard]] const char* brokenByWater(Column c) const {
    const Height water = after_.water(c);
    for (const Column side : kSides) {
      const Column next = c + side;
      if (after_.keep(next) == Keep::NotGenerated || !(changed(c) || changed(next))) continue;
      if (wet(next) && after_.water(next) < water) return "water touches lower water";
      if (wet(next)) continue;
      if (after_.ground(next) < water) return "water runs out";
      const bool needsRim = water != after_.land.water[c] && after_.keep(next) == Keep::Free;
      if (needsRim && after_.ground(next) == water) return "new water has no rim";
    }
    return nullptr;
  }

  [[nodiscard]] const char* brokenByFall(Column c) const {
    if (after_.plan.zone[c] != Zone::Lip) return "a fall is off the lip";
    bool lands = false;
    forEachColumn(around(c, 2), [&](Column near) {
      lands |= after_.ground(c) - after_.water(near) <= config_.maxFallDrop;
    });
    return lands ? nullptr : "a fall has no water within its drop";
  }

  Landscape after_;
  const Config& config_;
};
}  // namespace

std::string brokenRule(const Land& land, const Plan& plan, const Config& config) {
  const Rules rules(land, plan, config);
  for (Slot slot = 0; plan.layout().has(slot); ++slot) {
    const Column c = plan.layout().column(slot);
    if (const char* rule = rules.brokenAt(c)) return fmt::format("{} at {},{}", rule, c.x, c.z);
  }
  return "";
}
}  // namespace seam::test
