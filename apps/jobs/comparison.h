// What differs between two PNG files: their pixels and, if both are ours, their plans.
#pragma once
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "apps/cli.h"
#include "libplanner/config/config.h"
#include "preview/pixel_diff.h"
#include "preview/plan_diff.h"

namespace seam {
struct Allowance {
  int tolerance = 0;  // in 255, for each of red, green, blue and alpha
  int maxPixels = 0;
};

/// The rows for --tolerance and --max-pixels, which point into `allowance`.
[[nodiscard]] std::vector<Option> allowanceRows(Allowance& allowance);
/// Throws InputError for a value out of range.
void checkAllowance(const Allowance& allowance);

struct ValueChange {
  std::string name;
  std::string from;
  std::string to;
};

struct PlanChanges {
  Config before;
  Config after;
  std::vector<ValueChange> origins;  // the survey, the planner's version and the view
  PlanDiff layers;
};

struct Comparison {
  enum class Need : std::uint8_t { Verdict, Picture };

  /// Throws InputError if either file is damaged.
  Comparison(const PngFile& a, const PngFile& b, const Allowance& allowance, Need need,
             const Workers& workers);

  /// Unless a picture was needed, these have only their sizes.
  [[nodiscard]] const Raster& before() const { return rasters_[0]; }
  [[nodiscard]] const Raster& after() const { return rasters_[1]; }
  [[nodiscard]] std::int64_t changedPixels() const { return total(pixels.regions).count; }
  [[nodiscard]] bool planChanged() const { return plan && !plan->layers.layers.empty(); }

  PixelDiff pixels;
  bool pixelsMatch = false;  // the same size, and within the allowance
  std::optional<PlanChanges> plan;

 private:
  std::array<Raster, 2> rasters_;
};

/// A line for the verdict, then one for each kind of change.
[[nodiscard]] std::vector<std::string> describe(const Comparison& comparison);
[[nodiscard]] std::string comparisonJson(const Comparison& comparison);
}  // namespace seam
