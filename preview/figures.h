#pragma once
#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "libplanner/seam/plan.h"
#include "libplanner/seam/ruins.h"
#include "libsurvey/workers.h"

namespace seam {
/// What a plan amounts to. Areas are in columns.
struct Figures {
  std::int64_t cut = 0;  // blocks
  std::int64_t fill = 0;
  int deepestCut = 0;
  int highestFill = 0;
  std::array<std::int64_t, kZoneNames.size()> zones{};  // nothing is counted for Zone::None
  std::map<int, std::int64_t> levels;                   // pools and lagoon, by the y of their water
  std::int64_t water = 0;                               // all of them
  std::int64_t belt = 0;
  std::int64_t biome = 0;
  std::int64_t falls = 0;
  std::int64_t trees = 0;
  std::array<std::int64_t, kRuinFamilyNames.size()> ruins{};
  std::map<std::string_view, std::int64_t> rejections;  // of ruins, by reason

  Figures& operator+=(const Figures& other);
  /// "62" or "62 to 70". Needs some water.
  [[nodiscard]] std::string levelRange() const;
};

/// Whether a zone's water is the plan's own, and not the land's.
[[nodiscard]] constexpr bool holdsWater(Zone zone) { return zone == Zone::Terrace || zone == Zone::Lagoon; }

[[nodiscard]] Figures measure(const Land& land, const Plan& plan, const Ruins& ruins, const Workers& workers);
}  // namespace seam
