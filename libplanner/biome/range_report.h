// What a world structure's ranges do with its density, over one area.
#pragma once
#include <mutex>

#include "libplanner/biome/biome_map.h"

namespace seam {
struct DensityHistogram {
  [[nodiscard]] double edge(std::size_t bin) const { return (first + static_cast<double>(bin)) / binsAUnit; }

  double first = 0;  // where the first bin starts, in bins from 0
  double binsAUnit = 1;
  std::vector<std::int64_t> counts;
  std::int64_t below = 0;
  std::int64_t above = 0;
  std::int64_t undefined = 0;  // NaN
  Interval seen{kEndless, -kEndless};
};

struct RangeOverlap {
  std::size_t winner;
  std::size_t loser;
  Interval span;
};

struct IdleRange {
  enum class Cause : std::uint8_t {
    Hidden,  // earlier ranges take every value of it that the density can have
    Beyond,  // the density can have none
    Unmet,   // it has none in this area
  };
  std::size_t range;
  Cause cause;
};

struct Spawn {
  Vec3 at;
  BiomeCode biome;
};

struct RangeReport {
  static constexpr std::size_t kMostListed = 1000;  // of overlaps, and of spawns

  Box area;
  std::vector<std::int64_t> columns;  // by biome
  DensityHistogram histogram;
  std::vector<RangeOverlap> overlaps;  // a shared end is none
  std::vector<Interval> gaps;          // that fall to the default biome, without their ends
  std::vector<IdleRange> idle;
  std::vector<Spawn> spawns;  // those in the area
  bool spawnsLeftOut = false;
};

/// Gathers a RangeReport tile by tile, from any threads. The structure must outlive it.
class RangeCensus {
 public:
  RangeCensus(const WorldStructure& structure, const Box& area, VectorTarget target);

  void count(TilePos at, std::span<const double, kTileArea> density);
  void count(const Blend& blend);
  /// Once every tile of the area is counted both ways.
  [[nodiscard]] RangeReport finish();

 private:
  const WorldStructure& structure_;
  VectorTarget target_;
  std::mutex adding_;
  RangeReport report_;
};
}  // namespace seam
