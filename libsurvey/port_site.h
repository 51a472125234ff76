// Two worlds round a base that is to move from the old to the new.
#pragma once
#include <map>
#include <set>
#include <string>
#include <vector>

#include "libsurvey/chunk_rim.h"

namespace seam {
using ChunkSet = std::set<ChunkPos>;

/// A build or a structure, which a margin should hold whole or not at all.
struct Landmark {
  Feature::Origin origin = Feature::Origin::Player;
  std::string name;
  Box box;
  ChunkSet chunks;
  ChunkSet surface;  // those where it shows, and so keeps a fold from mending the ground
};

struct PortLand {
  std::map<ChunkPos, Rims> rims;  // of the finished chunks
  std::vector<Landmark> landmarks;
  std::vector<Landmark> trifles;  // players' little things at the surface, which a margin need not avoid
  std::vector<BlockPos> stores;   // players' filled containers, in as much of the world as was read
};

struct PortSite {
  PortLand old;
  PortLand fresh;
  ChunkSet base;      // finished in the old world
  ChunkSet attached;  // the rest of the structures that stand partly in the base
  ChunkSet spared;    // those with the base of an earlier job in the new world
};
}  // namespace seam
