#include "libplanner/structure/template_reader.h"

#include <fmt/core.h>

#include <map>

#include "libplanner/structure/marker_reader.h"
#include "libplanner/structure/position_index.h"
#include "libplanner/structure/processor_reader.h"
#include "libplanner/structure/shapes.h"

namespace seam {
namespace {
constexpr std::size_t kMaxStates = 1024;
constexpr std::size_t kMaxVariants = 64;
constexpr std::size_t kMaxElements = 16384;
constexpr std::size_t kMaxPositions = 4 * std::size_t{Template::kMaxCells};  // with cleared cells
constexpr std::size_t kMaxMarkers = 1024;
constexpr int kMaxConnectors = 64;
constexpr int kMaxInstances = 256;
constexpr int kMaxNesting = 16;
constexpr std::size_t kMaxWork = 1 << 22;  // cells visited; nested repeats could ask for any number
constexpr StateId kManyStates = kNoState - 1;

constexpr auto kElementTypes = std::to_array<std::string_view>(
    {"block", "fill", "shell", "frame", "line", "staircase", "cylinder", "ellipsoid", "voxel_map", "clear",
     "replace_state", "template", "array", "repeat", "chance", "choice", "marker", "loot"});

/// Where an instance of some elements stands.
struct Frame {
  BlockPos origin;
  Turn turn;
  Dice path{0, "instance"};  // tells instances apart, so that each has its own luck
  int depth = 0;
  const Frame* renaming = nullptr;  // the nearest instance that renames states
  std::optional<Field> renames;
  const Frame* outerRenaming = nullptr;

  [[nodiscard]] BlockPos operator()(BlockPos local) const { return origin + turn(local); }
};

class TemplateReader {
 public:
  TemplateReader(const Field& document, BlockTable& blocks) : document_(document) {
    for (const Field& entry : document["palette"].members(kMaxStates)) readPaletteState(entry, blocks);
    for (const Field& local : document["templates"].members(kMaxStates)) local.only({"elements"});
    if (!document["elements"]) document["elements"].expected("a list of elements");
    readElements(document["elements"], {}, made_.strokes);
    if (std::ranges::count_if(possible_, [](StateId state) { return state != kNoState; }) >
        Template::kMaxCells) {
      document.fail("it has more than 8192 cells", "split it into the pieces of a regional structure");
    }
    readBounds();
    for (const Field& processor : document["processors"].items(0, 64)) addProcessor(processor);
    const auto firstChoice = std::ranges::find(made_.strokes, Stroke::Kind::Choose, &Stroke::kind);
    made_.start.paints.resize(made_.positions.size());
    made_.start.run({made_.strokes.begin(), firstChoice}, Dice(0, ""));
    made_.strokes.erase(made_.strokes.begin(), firstChoice);
  }

  [[nodiscard]] Template take() { return std::move(made_); }

 private:
  using Strokes = std::vector<Stroke>;

  Tags readTags(const Field& list) {
    Tags tags = 0;
    for (const std::string& name : list.texts()) {
      const auto bit = static_cast<std::size_t>(std::ranges::find(made_.tags, name) - made_.tags.begin());
      if (bit == Template::kMaxTags) list.fail("the template has more than 63 different tags", "use fewer");
      if (bit == made_.tags.size()) made_.tags.push_back(name);
      tags |= Tags{1} << bit;
    }
    return tags;
  }

  void readPaletteState(const Field& entry, BlockTable& blocks) {
    entry.only({"block", "meta", "data", "variants", "tags"});
    entry.apart("variants", {"block", "meta", "data"});
    PaletteState state{std::string(entry.key()), {}, readTags(entry["tags"])};
    const Field variants = entry["variants"];
    for (const Field& variant : variants ? variants.items(1, kMaxVariants) : std::vector{entry}) {
      if (variants) variant.only({"block", "meta", "data", "weight"});
      state.variants.push_back({readBlock(variant["block"], variant["meta"].integer(kMetadata, 0), blocks),
                                variant["weight"].integer(kWeights, 1), variant["data"].json()});
    }
    made_.palette.push_back(std::move(state));
  }

  [[nodiscard]] StateId readState(const Field& field, const Frame& frame) const {
    std::string_view name = field.text();
    for (const Frame* scope = frame.renaming; scope != nullptr; scope = scope->outerRenaming) {
      if (const Field renamed = (*scope->renames)[name]) name = renamed.text();
    }
    return made_.readState(field, name);
  }

  void spend(const Field& element, std::size_t work) {
    work_ += work;
    if (work_ > kMaxWork)
      element.fail("the template unrolls into too much drawing", "use fewer repeats and instances");
  }

  static BlockPos locate(const Field& element, const Frame& frame, BlockPos local) {
    const BlockPos at = frame(local);
    if (ringDistance(at.column()) > kPlacementRadius || std::abs(at.y) > Template::kCoordinates.max) {
      element.fail(fmt::format("it reaches {},{},{}", at.x, at.y, at.z),
                   "keep x and z within 32 of the origin, and y within 128");
    }
    return at;
  }

  void draw(const Field& element, const Frame& frame, std::span<const BlockPos> cells, Paint paint,
            Strokes& out) {
    const bool replaces =
        element["write"].word(std::to_array<std::string_view>({"error", "replace"}), 0) == 1;
    spend(element, cells.size());
    Stroke stroke{.paint = paint};
    stroke.paint.turn = paint.turn.then(frame.turn);
    stroke.targets.reserve(cells.size());
    for (const BlockPos cell : cells) {
      const BlockPos at = locate(element, frame, cell);
      const std::size_t target = index_.add(at);
      if (target == made_.positions.size()) made_.positions.push_back(at);
      if (target >= kMaxPositions) element.fail("it draws far more than 8192 cells", "draw less");
      if (target >= possible_.size()) possible_.resize(target + 1, kNoState);
      if (!replaces && possible_[target] != kNoState && possible_[target] != paint.state) {
        element.fail(fmt::format("it draws over another state at {},{},{}", at.x, at.y, at.z),
                     R"(give it "write": "replace" if that is meant)");
      }
      possible_[target] = paint.state;
      stroke.targets.push_back(static_cast<std::uint16_t>(target));
    }
    out.push_back(std::move(stroke));
  }

  void readVoxelMap(const Field& element, const Frame& frame, Strokes& out) {
    element.only({"type", "at", "legend", "layers", "tags", "write"});
    const BlockPos at = element["at"].position(Template::kCoordinates, BlockPos{});
    std::map<char, std::vector<BlockPos>> cells;
    const std::vector<Field> legend = element["legend"].members(128);
    for (const Field& entry : legend) {
      if (entry.key().size() != 1)
        entry.fail("a legend's key is one character", "use an ASCII letter or sign");
      cells[entry.key().front()];
    }
    BlockPos cell = at;
    for (const Field& layer : element["layers"].items(1, Template::kCoordinates.max)) {
      cell.z = at.z;
      for (const Field& row : layer.items(0, Template::kCoordinates.max)) {
        cell.x = at.x;
        spend(row, row.text().size());
        for (const char sign : row.text()) {
          // A Lua legend cannot hold nil, so these two skip unless it gives them a meaning.
          if (const auto found = cells.find(sign); found != cells.end()) {
            found->second.push_back(cell);
          } else if (sign != '.' && sign != ' ') {
            row.fail(fmt::format("the legend has no '{}'", sign), "add it, with a state or null");
          }
          ++cell.x;
        }
        ++cell.z;
      }
      ++cell.y;
    }
    const Tags tags = readTags(element["tags"]);
    for (const Field& entry : legend) {
      if (entry) draw(element, frame, cells[entry.key().front()], {readState(entry, frame), {}, tags}, out);
    }
  }

  void readRepaint(const Field& element, const Frame& frame, bool clears, Strokes& out) {
    Stroke stroke{.kind = Stroke::Kind::Repaint};
    if (clears) {
      element.only({"type", "from", "to"});
    } else {
      element.only({"type", "from", "to", "replace", "with"});
      stroke.paint.state = readState(element["with"], frame);
      for (const Field& state : element["replace"].items(1, kMaxVariants))
        stroke.replaced.push_back(readState(state, frame));
    }
    const BlockBox local = readSpan(element);
    const BlockBox box = BlockBox::spanning(frame(local.min), frame(local.max));
    spend(element, possible_.size());
    for (std::size_t target = 0; target < possible_.size(); ++target) {
      if (!box.contains(made_.positions[target])) continue;
      stroke.targets.push_back(static_cast<std::uint16_t>(target));
      if (clears || std::ranges::contains(stroke.replaced, possible_[target]))
        possible_[target] = stroke.paint.state;
    }
    out.push_back(std::move(stroke));
  }

  void readInstances(const Field& element, const Frame& frame, bool array, Strokes& out) {
    constexpr auto kShared = std::to_array<std::string_view>({"type", "at", "rotation", "mirror", "states"});
    array ? element.only({"template", "count", "step"}, kShared) : element.only({"name"}, kShared);
    const Field name = element[array ? "template" : "name"];
    const Field local = document_["templates"][name.text()];
    if (!local) name.expected("a name from `templates`");
    const BlockPos count = array ? element["count"].position({1, kMaxInstances}) : BlockPos{1, 1, 1};
    if (count.x * count.y * count.z > kMaxInstances)
      element["count"].expected("at most 256 instances in all");
    const BlockPos step = array ? element["step"].position(Template::kCoordinates) : BlockPos{};
    const TurnChoice turn = TurnChoice{}.changedBy(element);
    if (!turn.quarters || !turn.mirror)
      element.fail("an instance cannot turn at random", "put turned instances in a choice");
    const BlockPos at = element["at"].position(Template::kCoordinates, BlockPos{});
    forEachBlock({{}, count - BlockPos{1, 1, 1}}, [&](BlockPos n) {
      Frame inner = moved(frame, at + BlockPos{n.x * step.x, n.y * step.y, n.z * step.z});
      inner.turn = turn.draw(frame.path).then(frame.turn);
      if (element["states"]) {
        inner.renames = element["states"];
        inner.outerRenaming = std::exchange(inner.renaming, &inner);
      }
      readElements(local["elements"], inner, out);
    });
  }

  Frame moved(const Frame& frame, BlockPos by) {
    Frame inner = frame;
    inner.origin = frame(by);
    inner.path = frame.path.with(++instances_);
    ++inner.depth;
    return inner;
  }

  void readRepeat(const Field& element, const Frame& frame, Strokes& out) {
    element.only({"type", "count", "step", "element"});
    const BlockPos step = element["step"].position(Template::kCoordinates);
    for (int n = 0, count = element["count"].integer({1, kMaxInstances}); n < count; ++n) {
      readElement(element["element"], moved(frame, {n * step.x, n * step.y, n * step.z}), out);
    }
  }

  /// Branches exclude each other, so each starts from what was possible before the choice.
  void readChoice(const Field& element, const Frame& frame, bool chance, Strokes& out) {
    chance ? element.only({"type", "key", "chance", "elements"}) : element.only({"type", "key", "choices"});
    Stroke stroke{.kind = Stroke::Kind::Choose, .key = frame.path.with(element["key"].text()).bits()};
    Frame inner = frame;
    ++inner.depth;
    const std::vector<StateId> before = possible_;
    std::vector<StateId> after;
    const auto addBranch = [&](double weight, const std::optional<Field>& elements) {
      possible_ = before;
      stroke.branches.push_back({weight, {}});
      if (elements) readElements(*elements, inner, stroke.branches.back().strokes);
      spend(element, possible_.size() / 8);
      after.resize(std::max(after.size(), possible_.size()), kNoState);
      for (std::size_t i = 0; i < possible_.size(); ++i) {
        if (possible_[i] != kNoState && after[i] != possible_[i])
          after[i] = after[i] == kNoState ? possible_[i] : kManyStates;
      }
    };
    if (chance) {
      addBranch(element["chance"].ratio(), element["elements"]);
      addBranch(1 - element["chance"].ratio(), std::nullopt);
    }
    for (const Field& choice : element["choices"].items(chance ? 0 : 1, kMaxVariants)) {
      choice.only({"weight", "elements"});
      addBranch(choice["weight"].integer(kWeights, 1), choice["elements"]);
    }
    possible_ = std::move(after);
    out.push_back(std::move(stroke));
  }

  void addMarker(const Field& element, const Frame& frame, Marker marker, Strokes& out) {
    marker.at = locate(element, frame, marker.at);
    marker.facing = frame.turn(marker.facing);
    connectors_ += marker.role == Marker::Role::Connector ? 1 : 0;
    if (made_.markers.size() == kMaxMarkers || connectors_ > kMaxConnectors) {
      element.fail("a template has at most 1024 markers, and 64 connectors", "use fewer");
    }
    out.push_back(
        {.kind = Stroke::Kind::Mark, .targets = {static_cast<std::uint16_t>(made_.markers.size())}});
    made_.markers.push_back(std::move(marker));
  }

  void readElement(const Field& element, const Frame& frame, Strokes& out) {
    if (frame.depth > kMaxNesting)
      element.fail("elements nest more than 16 deep", "see whether a template uses itself");
    spend(element, 32);
    const std::string_view type = kElementTypes[element["type"].word(kElementTypes)];
    if (type == "voxel_map") return readVoxelMap(element, frame, out);
    if (type == "clear" || type == "replace_state") return readRepaint(element, frame, type == "clear", out);
    if (type == "template" || type == "array") return readInstances(element, frame, type == "array", out);
    if (type == "repeat") return readRepeat(element, frame, out);
    if (type == "chance" || type == "choice") return readChoice(element, frame, type == "chance", out);
    if (type == "marker") return addMarker(element, frame, readMarker(element), out);
    if (type == "loot") return addMarker(element, frame, readLoot(element), out);
    const std::vector<BlockPos> cells = readShape(type, element);
    const Turn facing{false, element["facing"] ? readFacing(element["facing"]) : 0};
    draw(element, frame, cells, {readState(element["state"], frame), facing, readTags(element["tags"])}, out);
  }

  void readElements(const Field& list, const Frame& frame, Strokes& out) {
    spend(list, 8);
    for (const Field& element : list.items(0, kMaxElements)) readElement(element, frame, out);
  }

  void readBounds() {
    BlockBox box;
    for (std::size_t i = 0; i < possible_.size(); ++i) {
      if (possible_[i] != kNoState) box = box.joined(made_.positions[i]);
    }
    for (const Marker& marker : made_.markers) box = box.joined(marker.at);
    const Field declared = document_["bounds"];
    declared.only({"min", "max"});
    made_.bounds = made_.reach = declared ? declared.box(Template::kCoordinates) : box;
    for (const BlockPos corner : {made_.bounds.min, made_.bounds.max}) locate(declared, {}, corner);
    if (!made_.bounds.contains(box.min) || !made_.bounds.contains(box.max)) {
      declared.expected(fmt::format("bounds that hold the origin and all output: {},{},{} to {},{},{}",
                                    box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z));
    }
  }

  void addProcessor(const Field& field) {
    const Processor& processor = made_.processors.emplace_back(readProcessor(field, made_));
    if (processor.type != Processor::Type::Deposit || document_["bounds"]) return;
    const BlockPos by{processor.distance, processor.distance, processor.distance};
    const BlockBox grown{made_.reach.min - by, made_.reach.max + by};
    const Box area = grown.footprint().clippedTo(Box{0, 0, 0, 0}.grown(kPlacementRadius));
    made_.reach = {{area.x0, grown.min.y, area.z0}, {area.x1, grown.max.y, area.z1}};
  }

  Field document_;
  Template made_;
  PositionIndex index_{256};
  std::vector<StateId> possible_;  // what each position may hold so far, whichever way the dice fall
  std::size_t work_ = 0;
  std::int64_t instances_ = 0;
  int connectors_ = 0;
};
}  // namespace

Template readTemplate(const Field& document, BlockTable& blocks) {
  if (!document.isTable()) document.expected("a betamoon_structure document");
  if (document["size"] && document["blocks"]) {
    document.fail("this is BetaMoon's older layout, with size and blocks",
                  "write it with a palette table and elements");
  }
  document.only({"format", "palette", "elements", "templates", "processors", "bounds"});
  std::ignore = document["format"].word(std::to_array<std::string_view>({"betamoon_structure"}), 0);
  return TemplateReader(document, blocks).take();
}
}  // namespace seam
