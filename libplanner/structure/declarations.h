// Everything that a script or a JSON file declares. Both reach the engine through this one validator.
#pragma once
#include <deque>
#include <functional>

#include "libplanner/structure/site.h"
#include "libplanner/structure/structure.h"

namespace seam {
/// What `placements:add` and `addRegional` share.
struct Spawning {
  std::string key;
  std::int64_t salt = 0;
  std::vector<std::string> dimensions;  // without namespaces; every one if empty
  HeightProvider height;
  Site site;

  [[nodiscard]] bool allows(std::string_view dimension) const {
    return dimensions.empty() || std::ranges::contains(dimensions, withoutNamespace(dimension));
  }
};

/// Tries a structure in every chunk.
struct PlacementRule : Spawning {
  const Structure* feature = nullptr;
  std::size_t stage = 0;
  int priority = 0;
  std::vector<std::string> before;
  std::vector<std::string> after;

  double probability = 1;
  IntRange attempts{1, 1};
  double extraChance = 0;
  int successLimit = 0;
  int gridSpacing = 1;

  std::vector<std::string> biomes;  // without namespaces; any if empty
  std::vector<std::string> excludedBiomes;
  BlockSet ground;
  std::vector<std::pair<BlockTrait, bool>> originCell;  // what it must be, or must not
  std::optional<bool> sky;
  IntRange light{0, 15};
};

/// Pieces joined at connectors, once a region.
struct Regional : Spawning {
  struct Piece {
    std::string pool;
    const Structure* structure = nullptr;
    int weight = 1;
  };
  const Structure* start = nullptr;
  std::vector<Piece> pieces;
  int spacing = 0;  // chunks
  int separation = 0;
  int searchAttempts = 0;
  int searchRadius = 0;
  int maxDepth = 0;
  int maxPieces = 0;
  int maxDistance = 0;
  double terminationChance = 0;
  int verticalTolerance = 0;
  std::uint64_t fingerprint = 0;  // changes with its declaration, and with any of its structures'

  /// How far from its start chunk it can write.
  [[nodiscard]] int reach() const { return maxDistance + kPlacementRadius; }
};

/// Gives the template at a path, relative to the declaring file; nothing if there is no such file.
using TemplateSource = std::function<std::optional<Document>(const std::string& path)>;

/// The template of a structure's declaration: inline, at its `path`, or where its key implies.
/// `loaded` keeps a file's document alive.
[[nodiscard]] Field findTemplate(const Field& declaration, const TemplateSource& source, Document& loaded);

/// Every `add` throws InputError. What it returns stays where it is.
class Declarations {
 public:
  Declarations(BlockTable& blocks, TemplateSource templates)
      : blocks_(blocks), templates_(std::move(templates)) {}
  Declarations(const Declarations&) = delete;
  Declarations& operator=(const Declarations&) = delete;

  const Structure& addStructure(const Field& table);
  const PlacementRule& addPlacement(const Field& table);
  const Regional& addRegional(const Field& table);
  /// A JSON file's `structures`, `regional` and `placements`.
  void addAll(const Field& document);

  /// Throws InputError if no structure has the key that the field holds.
  [[nodiscard]] const Structure& structureNamed(const Field& key) const;
  [[nodiscard]] const std::deque<Structure>& structures() const { return structures_; }
  [[nodiscard]] const std::deque<Regional>& regionals() const { return regionals_; }
  /// By stage, then priority, except where `before` and `after` say otherwise. Throws InputError for a
  /// circle.
  [[nodiscard]] std::vector<const PlacementRule*> orderedPlacements() const;

 private:
  BlockTable& blocks_;
  TemplateSource templates_;
  std::deque<Structure> structures_;
  std::deque<PlacementRule> placements_;
  std::deque<Regional> regionals_;
};
}  // namespace seam
