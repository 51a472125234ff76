// Sets of chunks, and the step between two worlds along their outline.
#pragma once
#include <span>
#include <vector>

#include "libsurvey/port_site.h"

namespace seam {
/// The sides of the set's chunks that face others, in order.
[[nodiscard]] std::vector<std::pair<ChunkPos, Facing>> outlineOf(const ChunkSet& chunks);
/// With every chunk within `rings` along x and z.
[[nodiscard]] ChunkSet grown(const ChunkSet& chunks, int rings);
/// Those whose eight neighbours are all in the set.
[[nodiscard]] ChunkSet shrunk(const ChunkSet& chunks);
/// With every chunk whose middle is within `reach` chunks of one's middle.
[[nodiscard]] ChunkSet withinReach(const ChunkSet& chunks, int reach);
/// The box's columns in each of the chunks that it touches.
[[nodiscard]] std::vector<Box> partsIn(const ChunkSet& chunks, const Box& box);
/// Whether the set has some of the landmark's chunks, but not all.
[[nodiscard]] bool cutsThrough(const ChunkSet& chunks, const Landmark& landmark);

/// A pair of columns, the old world's inside the outline and the new one's outside.
struct EdgeStep {
  Column inside;
  int surface = 0;  // between the tops of their water, or else ground
  int ground = 0;
  bool bank = false;  // the old world's water meets the new one's dry land
  bool weir = false;  // it meets water at another level
};

/// Adds the steps along one side of a chunk: none if either world lacks its part.
void addEdgeSteps(const PortSite& site, ChunkPos inside, Facing facing, std::vector<EdgeStep>& steps);
[[nodiscard]] std::vector<EdgeStep> edgeSteps(const PortSite& site, const ChunkSet& chunks);

/// Of the surface's steps; all 0 if there are none.
struct EdgeFigures {
  std::size_t length = 0;
  double median = 0;
  double p75 = 0;  // between the two nearest ranks, as NumPy has it
  int tallest = 0;
  double rootMeanSquare = 0;
};
[[nodiscard]] EdgeFigures measureEdge(std::span<const EdgeStep> steps);

/// The chunks that touch the set and that the new world has not generated.
[[nodiscard]] ChunkSet missingAround(const PortSite& site, const ChunkSet& chunks);
}  // namespace seam
