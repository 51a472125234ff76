// Compiling the nodes of a density graph. Each family of node types has a file of its own.
#pragma once
#include <optional>
#include <tuple>

#include "libplanner/biome/assets.h"
#include "libplanner/biome/density.h"

namespace seam {
/// What every graph of one world structure can reach.
struct GraphContext {
  static constexpr std::size_t kMostNodes = 20'000;  // in one graph, with its imports written out
  static constexpr std::size_t kMostDepth = 300;

  /// Marks a node as being read while it lives. Throws InputError for a cycle, or past a limit.
  class Visit {
   public:
    Visit(GraphContext& context, const Field& node);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { context_.open.pop_back(); }

   private:
    GraphContext& context_;
  };

  /// Counts a part of the graph against kMostNodes.
  void charge(const Field& part);
  /// For a node's Seed. The same text gives the same dice anywhere in the graph.
  [[nodiscard]] Dice dice(const Field& node) const;

  Assets& assets;
  std::int64_t seed = 0;
  // The Framework.
  std::map<std::string, double> constants;
  std::map<std::string, Field> positions;

  std::vector<Field> open;  // from the top node to the one being read
  std::size_t nodes = 0;
  int filters = 0;  // how many positions' densities are being read, one inside the other
};

/// The index of the node's Type among `types`. Throws InputError, calling it a `noun`, if it is not one.
[[nodiscard]] std::size_t typeOf(const Field& node, Field::Words types, std::string_view noun);
/// A table's X, Y and Z; or with a prefix, keys such as ScaleX.
[[nodiscard]] Vec3 readVector(const Field& table, Vec3 fallback, std::string_view prefix = "");

/// A point in a graph. Nodes such as warps move it for their inputs.
struct Spot {
  Term x = Density::kX;
  Term y = Density::kY;
  Term z = Density::kZ;

  [[nodiscard]] PointRows in(const Density::Rows& rows) const { return {rows[x], rows[y], rows[z]}; }
};

/// Where a node is sampled.
struct Sampling {
  Spot at;
  std::optional<Spot> anchor;  // the point of the cell that it fills
};

class GraphReader {
 public:
  explicit GraphReader(GraphContext& shared) : context(shared) {}

  /// An absent or skipped node is 0. One that is reached twice at the same point is computed once.
  [[nodiscard]] Term read(const Field& node, const Sampling& sampling);

  GraphContext& context;
  Density density;

 private:
  std::map<std::pair<const void*, std::array<std::size_t, 6>>, Term> done_;
};

/// A node in the hands of its type's reader.
struct DensityNode {
  GraphReader& reader;
  Density& density;
  const Field& field;
  const Sampling& sampling;

  [[nodiscard]] Field operator[](std::string_view key) const { return field[key]; }
  /// Those that are not skipped.
  [[nodiscard]] std::vector<Term> inputs() const;
  /// The first input, here or at another point.
  [[nodiscard]] Term input() const { return inputAt(sampling.at); }
  [[nodiscard]] Term inputAt(const Spot& spot) const;
};

struct NodeType {
  std::string_view name;
  Term (*read)(const DensityNode&);
  bool needsInput = false;  // with none, it is 0
};
[[nodiscard]] std::span<const NodeType> arithmeticNodes();
[[nodiscard]] std::span<const NodeType> spaceNodes();
[[nodiscard]] std::span<const NodeType> noiseNodes();
[[nodiscard]] Term readPositionsCellNoise(const DensityNode& node);

/// Throws InputError, naming the file and the JSON path.
[[nodiscard]] Density compileDensity(GraphContext& context, const Field& top);
}  // namespace seam
