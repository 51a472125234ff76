#include "libplanner/seam/outcrops.h"

#include "libplanner/field/curves.h"
#include "libplanner/seam/scatter.h"

namespace seam {
namespace {
/// Rock or earth round a line from `from` to `to`, with a shoal round that.
struct Outcrop {
  Zone zone;
  Column from;
  Column to;
  float radius;
  float height;  // above the water, at its highest
  Height level;  // of the water that it stands in
};

float distanceToLine(Column c, Column from, Column to) {
  const Column line = to - from;
  const Column off = c - from;
  const float along = clamp01(real(off.x * line.x + off.z * line.z) / real(std::max(squaredLength(line), 1)));
  const float x = real(off.x) - along * real(line.x);
  const float z = real(off.z) - along * real(line.z);
  return std::sqrt(x * x + z * z);
}

void raise(Draft& draft, const Outcrop& outcrop, const Noise& wander) {
  constexpr int kShoal = 6;
  Plan& plan = draft.plan;
  const bool rock = outcrop.zone != Zone::Islet;
  std::vector<Column> columns;
  forEachColumn(Box::spanning(outcrop.from, outcrop.to).grown(roundDown(1.5F * outcrop.radius) + kShoal),
                [&](Column c) {
                  const Slot slot = draft.layout->slot(c);
                  const bool inWater = plan.water[slot] == outcrop.level && plan.zone[slot] != Zone::None;
                  if (inWater || (plan.zone[slot] == outcrop.zone && !rock)) columns.push_back(c);
                });
  const std::vector<float> wanders = wander.at(columns);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Slot slot = draft.layout->slot(columns[i]);
    const float inside =
        outcrop.radius * (1 + 0.45F * wanders[i]) - distanceToLine(columns[i], outcrop.from, outcrop.to);
    const float rise = rock ? outcrop.height * ease(inside / outcrop.radius + 0.25F)
                            : std::min(0.4F * inside, outcrop.height);
    const Height ground =
        toHeight(real(outcrop.level) + (inside > 0 ? 1 + rise : -1.6F + (rock ? 3 : 0.9F) * inside));
    if (ground <= plan.ground[slot]) continue;
    draft.setGround(slot, ground);
    plan.traits[slot].clear(Trait::Channel);
    if (inside > 0) plan.zone[slot] = outcrop.zone;
  }
}

/// Tries a point every `spacing` blocks at a density of 1. make(Column, Dice, float fromShore) gives the
/// outcrop.
template <class Make>
void scatterInWater(Draft& draft, const Mask& fromShore, std::string_view purpose, double density,
                    int spacing, Make make) {
  if (density <= 0) return;
  // Up to a density of 1 points are only thinned, so that turning the knob leaves the others where they were.
  spacing = roundDown(real(spacing) / std::sqrt(real(std::max(density, 1.0))));
  const Noise wander = draft.noise(purpose, 13);
  for (const TilePos tile : draft.layout->tiles()) {
    scatter(tile.box(), draft.dice(purpose), spacing, spacing / 3, [&](Column c, Dice dice) {
      const Slot slot = draft.layout->slot(c);
      if (fromShore[slot] < 2 || !draft.wet(slot) || !dice.with("thin").chance(density)) return;
      if (const Outcrop outcrop = make(c, dice, real(fromShore[slot])); outcrop.radius >= 1.2F)
        raise(draft, outcrop, wander);
    });
  }
}
}  // namespace

void raiseIslets(Draft& draft, const Mask& fromShore) {
  const Plan& plan = draft.plan;
  scatterInWater(draft, fromShore, "islets", draft.config.islets, 23, [&](Column c, Dice dice, float room) {
    const float size = real(dice.with("size").unit());
    const bool inPool = plan.zone[c] == Zone::Terrace;
    const float wanted = 2.2F + 5 * size * size;
    const float radius = std::min(wanted, inPool ? room / 2.5F : 0.6F * (room - 2));
    const int reach = roundDown(0.8F * radius);
    const Column half{dice.with("x").between(-reach, reach), dice.with("z").between(-reach, reach)};
    const bool blocksChannel = plan.traits[c].has(Trait::Channel) && dice.with("channel").chance(0.5);
    const bool speck = !inPool && radius < 2;
    return Outcrop{Zone::Islet, c - half, c + half, blocksChannel || speck ? 0 : radius, 2, plan.water[c]};
  });
  scatterInWater(
      draft, fromShore, "pinnacles", draft.config.pinnacles, 20, [&](Column c, Dice dice, float room) {
        const float radius =
            plan.zone[c] == Zone::Lagoon ? std::min(2 + 2 * real(dice.with("size").unit()), room - 2) : 0;
        const float tallest = std::clamp(real(plan.edge[c] - plan.water[c]), 10.F, 40.F);
        return Outcrop{
            Zone::Pinnacle, c, c, radius, tallest * mix(0.5F, 1.1F, real(dice.with("height").unit())),
            plan.water[c]};
      });
}

void raiseButtresses(Draft& draft) {
  constexpr int kSpacing = 16;
  const Plan& plan = draft.plan;
  if (draft.config.buttresses <= 0) return;
  const Noise wander = draft.noise("buttresses", 9);
  const int spacing = roundDown(kSpacing / real(std::max(draft.config.buttresses, 1.0)));
  for (const TilePos tile : draft.layout->tiles()) {
    scatter(tile.box(), draft.dice("buttresses"), spacing, spacing / 3, [&](Column c, Dice dice) {
      // Each point near the base casts a spur from the edge towards itself.
      const Nearest way = draft.base[c];
      const float distance = way.distance();
      if (distance == 0 || distance > real(spacing) || !dice.with("thin").chance(draft.config.buttresses))
        return;
      const Column root = way.from(c);
      const auto out = [&](int blocks) {
        const float share = real(draft.config.lipWidth + blocks) / distance;
        return root - Column{roundDown(0.5F + real(way.dx) * share), roundDown(0.5F + real(way.dz) * share)};
      };
      const Height level = plan.water[out(2)];
      const int height = draft.surface(draft.layout->slot(root)) - level;
      if (level == kNoHeight || height < 4) return;
      raise(draft,
            {Zone::Buttress, out(0), out(dice.with("length").between(3, 6)), 2.2F, real(height - 1), level},
            wander);
    });
  }
}
}  // namespace seam
