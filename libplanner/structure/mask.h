#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libsurvey/coords.h"
#include "libsurvey/turn.h"

namespace seam {
inline constexpr std::array<Column, 4> kSideSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A value for each column of a small box, and `outside` everywhere else.
template <class T>
class BoxValues {
 public:
  BoxValues() = default;
  BoxValues(const Box& box, T outside)
      : box_(box), outside_(outside), values_(static_cast<std::size_t>(box.area()), outside) {}

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] T operator()(Column c) const { return box_.contains(c) ? values_[offset(c)] : outside_; }
  /// Needs box().contains(c).
  [[nodiscard]] T& operator[](Column c) { return values_[offset(c)]; }

 private:
  [[nodiscard]] std::size_t offset(Column c) const {
    return static_cast<std::size_t>((c.z - box_.z0) * box_.width() + c.x - box_.x0);
  }

  Box box_;
  T outside_{};
  std::vector<T> values_;
};

/// A set of columns.
class AreaMask {
 public:
  AreaMask() = default;
  /// Columns may repeat and come in any order.
  explicit AreaMask(const std::vector<Column>& columns);
  /// The columns of the box that `holds`.
  template <class Holds>
  AreaMask(const Box& within, Holds holds) : members_(within, 0) {
    columns_.reserve(static_cast<std::size_t>(within.area()));
    forEachColumn(within, [&](Column c) {
      if (!holds(c)) return;
      members_[c] = 1;
      columns_.push_back(c);
    });
    fitBox();
  }
  [[nodiscard]] static AreaMask filling(const Box& box) {
    return {box, [](Column) { return true; }};
  }

  [[nodiscard]] bool has(Column c) const { return members_(c) != 0; }
  /// By z, then x.
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] bool empty() const { return columns_.empty(); }
  [[nodiscard]] int size() const { return static_cast<int>(columns_.size()); }
  /// The smallest that holds it.
  [[nodiscard]] const Box& box() const { return box_; }

 private:
  void fitBox();

  BoxValues<std::uint8_t> members_;
  std::vector<Column> columns_;
  Box box_;
};

/// For each column of `within`, which must hold the mask: max(|dx|, |dz|) to the mask's nearest.
[[nodiscard]] BoxValues<int> ringDistances(const AreaMask& mask, const Box& within);
/// Grown by a square.
[[nodiscard]] AreaMask dilated(const AreaMask& mask, int by);
/// Without each column that lacks one of its four neighbours.
[[nodiscard]] AreaMask peeled(const AreaMask& mask);
/// The columns in or on the hull of its columns' centres. A straight line is drawn as it would be before
/// `turn`, so that it turns with its structure.
[[nodiscard]] AreaMask convexHull(const AreaMask& mask, Turn turn);
[[nodiscard]] AreaMask roundedBox(const Box& box, int cornerRadius);
/// The columns that it encloses but lacks.
[[nodiscard]] AreaMask holesOf(const AreaMask& mask);
/// With a height for each of its columns: the first that is more than `limit` from a neighbour's.
[[nodiscard]] std::optional<std::size_t> findStep(const AreaMask& mask, std::span<const int> heights,
                                                  int limit);
/// The number of its parts that do not touch side by side.
[[nodiscard]] int countComponents(const AreaMask& mask);
}  // namespace seam
