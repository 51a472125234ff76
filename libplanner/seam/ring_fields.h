#pragma once
#include "libplanner/field/lattice.h"
#include "libplanner/seam/edge_heights.h"

namespace seam {
/// The slow fields that the ring's profile goes by; RingPlace says what each means.
class RingFields {
 public:
  struct OverTile {
    TileFloats edge, edgeDepth, coves, land, sea, width, terraces, shore, floor, channel;
  };

  RingFields(const Draft& draft, const Edge& edge);
  void sample(TilePos at, OverTile& out) const;

 private:
  Lattice
      rays_;  // values carried straight out from the edge, so that a cross-section goes by one place on it
  std::vector<float> edge_;
  std::vector<float> edgeDepth_;
  std::vector<float> coves_;
  Lattice patches_;  // means of the land nearby
  std::vector<float> land_;
  std::vector<float> sea_;
  Noise width_;
  Noise terraces_;
  Noise shore_;
  Noise floor_;
  Noise channel_;
};
}  // namespace seam
