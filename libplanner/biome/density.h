// A density graph, compiled into a list of steps. Each step works on whole rows of points, so the cost of
// choosing it is spread thin and its loop vectorises. The arithmetic is IEEE: infinity and NaN pass through.
#pragma once
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "libplanner/noise/row_noise.h"
#include "libsurvey/buffer.h"
#include "libsurvey/vectorised.h"

namespace seam {
inline constexpr double kEndless = std::numeric_limits<double>::infinity();

/// Numbers from low to high, both included; by default, all.
struct Interval {
  double low = -kEndless;
  double high = kEndless;

  /// Of two ends in either order. NaN gives all numbers.
  [[nodiscard]] static Interval spanning(double a, double b) {
    return std::isnan(a) || std::isnan(b) ? Interval{} : Interval{std::min(a, b), std::max(a, b)};
  }
  [[nodiscard]] bool empty() const { return high < low; }
  [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }
  [[nodiscard]] Interval joined(Interval o) const { return {std::min(low, o.low), std::max(high, o.high)}; }
  [[nodiscard]] Interval clippedTo(Interval o) const {
    return {std::max(low, o.low), std::min(high, o.high)};
  }
  friend bool operator==(Interval, Interval) = default;
};

/// A value that a Density computes, and what is known of it beforehand.
struct Term {
  std::size_t row = 0;
  Interval bounds;       // holds every value but NaN
  bool fixed = false;    // it is bounds.low everywhere
  bool mayRise = false;  // as y does
  bool mayFall = false;

  [[nodiscard]] bool variesWithY() const { return mayRise || mayFall; }
};

class Density {
 public:
  /// What a step reads and writes.
  struct Rows {
    DensityRow* all;
    VectorTarget target;
    [[nodiscard]] DensityRow& operator[](const Term& term) const { return all[term.row]; }
  };
  using Step = std::function<void(const Rows&)>;

  // The inputs.
  static constexpr Term kX{0};
  static constexpr Term kY{.row = 1, .mayRise = true};
  static constexpr Term kZ{2};
  static constexpr Term kEdgeDistance{3, {0, kEndless}};

  [[nodiscard]] Term constant(double value);
  /// A row for a step to write, which depends on `inputs` in any way.
  [[nodiscard]] Term output(std::initializer_list<Term> inputs, Interval bounds = {});
  /// `output` is any of those that the step writes.
  void add(const Term& output, Step step);

  /// formula(inputs...) at each point.
  template <class Formula, class... Terms>
  [[nodiscard]] Term map(Interval bounds, Formula formula, Terms... inputs) {
    if ((inputs.fixed && ...)) return constant(formula(inputs.bounds.low...));
    const Term out = output({inputs...}, bounds);
    add(out, [=](const Rows& rows) {
      vectorised(rows.target, [&] { fill(rows[out].data(), formula, rows[inputs].data()...); });
    });
    return out;
  }
  /// The same for a formula that never falls as an input rises.
  template <class Formula, class... Terms>
  [[nodiscard]] Term mapRising(Formula formula, Terms... inputs) {
    Term out = map(Interval::spanning(formula(inputs.bounds.low...), formula(inputs.bounds.high...)), formula,
                   inputs...);
    out.mayRise = (inputs.mayRise || ...);
    out.mayFall = (inputs.mayFall || ...);
    return out;
  }
  [[nodiscard]] Term sum(const Term& a, const Term& b);
  [[nodiscard]] Term scaled(const Term& term, double factor);

  [[nodiscard]] std::size_t rows() const { return rows_; }

  Term result;

 private:
  friend class DensitySampler;

  template <class Formula, class... Inputs>
  static void fill(double* __restrict out, Formula formula, Inputs... inputs) {
    for (std::size_t i = 0; i < kRowLength; ++i) out[i] = formula(inputs[i]...);
  }

  std::size_t rows_ = 4;
  std::map<std::uint64_t, Term> constants_;  // by their bits
  std::vector<Step> columnSteps_;            // what does not vary with y, and so is done once for a column
  std::vector<Step> heightSteps_;
};

/// Evaluates a Density, which must outlive it, on one thread. A point's value does not depend on the others
/// of its row, but a row is quickest when they lie close together.
class DensitySampler {
 public:
  DensitySampler(const Density& density, VectorTarget target);

  /// The inputs, which start as 0.
  [[nodiscard]] DensityRow& operator[](const Term& input) { return rows_[input.row]; }

  /// Sets x and z to the four rows of a tile that start at `northWest`.
  void aimAt(Column northWest);
  [[nodiscard]] const DensityRow& sample();
  /// For when only y has changed since the last sample.
  [[nodiscard]] const DensityRow& sampleNewHeights();

 private:
  const Density& density_;
  VectorTarget target_;
  Buffer<DensityRow> rows_;
};
}  // namespace seam
