#pragma once
#include <string_view>
#include <vector>

#include "libsurvey/workers.h"
#include "preview/png_file.h"
#include "preview/regions.h"

namespace seam {
struct ZoneMove {
  std::string_view from;
  std::string_view to;
  Region columns;
};

struct LayerChange {
  std::string_view layer;
  bool listed = false;          // the counts are of things that came or went, not of columns
  std::vector<Region> regions;  // in the world, largest first
};

struct PlanDiff {
  std::vector<ZoneMove> moves;      // most columns first
  std::vector<LayerChange> layers;  // those that changed
};

/// Compares the layers that both pictures carry. Throws InputError if one cannot be read.
[[nodiscard]] PlanDiff comparePlans(const PngFile& a, const PngFile& b, const Workers& workers);
}  // namespace seam
