#include "libplanner/port/min_cut.h"

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <algorithm>

namespace seam {
struct MinCut::Network {
  using Graph = boost::compressed_sparse_row_graph<boost::directedS>;

  Graph graph;
  std::vector<std::size_t> arcs;                 // for each link, the graph's index of its arc
  std::vector<Graph::edge_descriptor> reverses;  // by that index
};

MinCut::MinCut(std::size_t nodes, std::span<const Link> links) : network_(std::make_unique<Network>()) {
  // Boost wants one arc each way between two nodes, so links between the same two share them.
  std::vector<std::pair<Node, Node>> ends;
  for (const auto [from, to] : links) ends.insert(ends.end(), {{from, to}, {to, from}});
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  const auto arcOf = [&](Node from, Node to) {
    return static_cast<std::size_t>(std::ranges::lower_bound(ends, std::pair(from, to)) - ends.begin());
  };
  network_->graph = {boost::edges_are_sorted, ends.begin(), ends.end(), nodes};
  for (const auto [from, to] : links) network_->arcs.push_back(arcOf(from, to));
  for (const auto& [from, to] : ends) network_->reverses.emplace_back(to, arcOf(to, from));
}

MinCut::~MinCut() = default;

std::vector<bool> MinCut::solve(std::span<const Cost> costs) {
  Network::Graph& graph = network_->graph;
  const auto nodeIndex = get(boost::vertex_index, graph);
  const auto byArc = [&](auto& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, graph));
  };
  std::vector<Cost> capacities(num_edges(graph));
  for (std::size_t link = 0; link < costs.size(); ++link) capacities[network_->arcs[link]] += costs[link];
  std::vector<Cost> residues(capacities.size());
  std::vector<boost::default_color_type> trees(num_vertices(graph));
  (void)boost::boykov_kolmogorov_max_flow(
      graph, byArc(capacities), byArc(residues), byArc(network_->reverses),
      boost::make_iterator_property_map(trees.begin(), nodeIndex), nodeIndex, kInside, kOutside);
  std::vector<bool> inside(trees.size());
  for (Node node = 0; node < trees.size(); ++node) inside[node] = trees[node] == boost::black_color;
  return inside;
}
}  // namespace seam
