// A structure's blocks as declared, before chance has had its say.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "libplanner/structure/vocabulary.h"

namespace seam {
/// An index into Template::palette.
using StateId = std::uint16_t;
inline constexpr StateId kNoState = 0xffff;
/// One bit for each of Template::tags.
using Tags = std::uint64_t;
inline constexpr Tags kProtectedTag = 1;

struct PaletteState {
  struct Variant {
    BlockId block{};
    int weight = 1;
    std::string data;  // for its block entity, as JSON
  };
  std::string name;
  std::vector<Variant> variants;
  Tags tags = 0;
};

struct Marker {
  enum class Role : std::uint8_t {
    Support,
    Clearance,
    Ignore,
    Conform,
    ConformExclude,
    Blend,
    Connector,
    Data,
    Loot,
    Other
  };
  Role role = Role::Other;
  BlockPos at;
  std::string name;
  std::string value;  // JSON
  std::string pool;   // a connector's
  BlockPos facing;    // a connector's step outward
};

/// What one of the template's positions holds.
struct Paint {
  StateId state = kNoState;
  Turn turn;      // of the instance that drew it
  Tags tags = 0;  // its elements'
};

/// An element, with repeats and instances unrolled.
struct Stroke {
  enum class Kind : std::uint8_t { Draw, Repaint, Mark, Choose };
  struct Branch {
    double weight = 1;
    std::vector<Stroke> strokes;
  };
  Kind kind = Kind::Draw;
  std::vector<std::uint16_t> targets;  // into Template::positions; for Mark, into Template::markers
  Paint paint;                         // Repaint gives only its state, and kNoState clears
  std::vector<StateId> replaced;       // what Repaint changes; everything if empty
  std::uint64_t key = 0;               // of Choose's random stream
  std::vector<Branch> branches;
};

/// The state of a template part way through its strokes.
struct Drawing {
  std::vector<Paint> paints;  // by position
  std::vector<std::uint16_t> markers;

  void run(std::span<const Stroke> strokes, Dice dice);
};

/// Picks cells by palette state, tags and authored position.
struct CellFilter {
  std::optional<std::vector<StateId>> states;
  std::optional<Tags> tags;
  bool allTags = false;
  std::vector<StateId> excludedStates;
  Tags excludedTags = 0;
  BlockBox within{{-999, -999, -999}, {999, 999, 999}};

  [[nodiscard]] bool excludes(StateId state, Tags has) const {
    return (has & excludedTags) != 0 || std::ranges::contains(excludedStates, state);
  }
  [[nodiscard]] bool admits(StateId state, Tags has, BlockPos at) const {
    return (!tags || (allTags ? (has & *tags) == *tags : (has & *tags) != 0)) && !excludes(state, has) &&
           (!states || std::ranges::contains(*states, state)) && within.contains(at);
  }
};

/// Weathering: one pass over the drawn cells.
struct Processor {
  enum class Type : std::uint8_t { Recolor, Replace, Decay, Erode, Deposit };
  enum class Pattern : std::uint8_t { Independent, Noise, Clusters };
  enum class Conflict : std::uint8_t { Skip, Error, Replace };
  struct Outcome {
    StateId state = kNoState;
    int weight = 1;
  };
  struct Nearness {
    std::string marker;
    int distance = 1;
    std::string value;
  };

  Type type{};
  std::string key;
  CellFilter filter;
  std::optional<Faces> faces;
  IntRange exposedFaces{0, 6};
  std::optional<Nearness> near;
  std::vector<std::string> excludedMarkers;
  bool allowProtected = false;

  double chance = 1;
  Pattern pattern{};
  int scale = 0;     // the noise's scale, or the clusters' radius
  double level = 0;  // the noise's threshold, or the clusters' density
  double falloff = 0;

  std::vector<Outcome> with;
  std::vector<std::pair<StateId, StateId>> map;
  int iterations = 1;
  int distance = 1;
  Conflict onConflict{};
};

struct Template {
  static constexpr int kMaxCells = 8192;
  static constexpr IntRange kCoordinates{-128, 128};  // x and z must also end within kPlacementRadius
  static constexpr std::size_t kMaxTags = 63;         // the last bit stands for a tag that nothing has

  std::vector<PaletteState> palette;
  std::vector<std::string> tags{"protected"};
  std::vector<BlockPos> positions;
  std::vector<Marker> markers;
  Drawing start;                // after the strokes that come before any chance
  std::vector<Stroke> strokes;  // the rest
  std::vector<Processor> processors;
  BlockBox bounds;
  BlockBox reach;  // where deposits may land

  /// kNoState if there is none.
  [[nodiscard]] StateId findState(std::string_view name) const;
  /// Throws InputError if there is none.
  [[nodiscard]] StateId readState(const Field& field, std::string_view name) const;
  /// The selector's states, tags, match, excludeStates, excludeTags, bounds and height, and the states and
  /// tags of `exclude`.
  [[nodiscard]] CellFilter readFilter(const Field& select, const Field& exclude) const;
};
}  // namespace seam
