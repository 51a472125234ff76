#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace seam {
/// Parts a graph's nodes into an inside and an outside at the least cost.
/// Boykov and Kolmogorov, "An Experimental Comparison of Min-Cut/Max-Flow Algorithms", 2004.
class MinCut {
 public:
  using Node = std::size_t;
  using Cost = std::int64_t;
  /// These two nodes are always on their own side.
  static constexpr Node kInside = 0;
  static constexpr Node kOutside = 1;

  /// Its cost is paid if `from` ends up inside and `to`, another node, outside.
  struct Link {
    Node from = 0;
    Node to = 0;
  };

  MinCut(std::size_t nodes, std::span<const Link> links);
  ~MinCut();

  /// Whether each node is inside, given a cost of 0 or more for each link. Of cuts that cost the same it is
  /// the one with the least inside, so there is only one answer.
  [[nodiscard]] std::vector<bool> solve(std::span<const Cost> costs);

 private:
  struct Network;
  std::unique_ptr<Network> network_;
};
}  // namespace seam
