// The seam's cross-section: what one column becomes, from a few numbers about its place.
#pragma once
#include "libplanner/config/config.h"
#include "libplanner/seam/plan.h"

namespace seam {
struct RingPlace {
  float distance;  // from the base
  float warped;
  float room;       // blocks to ground that must not change
  float lip;        // the height of the nearest edge column
  bool inlet;       // that column is water at the lagoon's level
  float edge;       // the smoothed height of the edge nearby
  float edgeDepth;  // how deep the water is there
  Height level;     // the lagoon's
  float damAbove;   // how much higher the water is beyond the nearest dam; 0 on its upper side
  float toDam;
  float land;      // the mean height of the land nearby
  float seaShare;  // how much of it is open sea
  float offshore;
  Height ground;  // the column as it is
  Height water;

  /// Noise from -1 to 1.
  struct Wander {
    float width, terraces, coves, shore, floor, channel;
  } wander;
};

struct RingColumn {
  Zone zone = Zone::None;  // None: it lies outside the ring
  float ground = 0;
  Height water = kNoHeight;
  bool channel = false;
  float fromShore = 0;  // roughly, in new water
};

[[nodiscard]] RingColumn shapeRing(const RingPlace& place, const Config& config);

/// No column with a greater warped distance is in the ring, for this drop from the edge and this `coves`.
[[nodiscard]] float widestProfile(const Config& config, float drop = kHighestY, float coves = 1);
}  // namespace seam
