#include "libplanner/biome/graph_reader.h"

#include <fmt/core.h>

#include "libsurvey/json_text.h"

namespace seam {
namespace {
struct NodeTable {
  std::vector<NodeType> types;
  std::vector<std::string_view> names;
};

const NodeTable& nodeTable() {
  static const NodeTable kTable = [] {
    NodeTable table;
    for (const std::span<const NodeType> family : {arithmeticNodes(), spaceNodes(), noiseNodes()})
      table.types.append_range(family);
    std::ranges::sort(table.types, {}, &NodeType::name);
    for (const NodeType& type : table.types) table.names.push_back(type.name);
    return table;
  }();
  return kTable;
}

bool isSkipped(const Field& node) { return node["Skip"].flag(false); }

std::vector<Field> inputsOf(const Field& node) {
  // Read as no input, another tool's spelling would give a wrong map with no sign of it.
  for (const std::string_view key : {"Input", "InputA"}) {
    if (node[key] && !node["Inputs"])
      node[key].fail("the game reads no such field", "list the inputs under \"Inputs\"");
  }
  return node["Inputs"].items(0, kMostAssetItems);
}
}  // namespace

GraphContext::Visit::Visit(GraphContext& context, const Field& node) : context_(context) {
  std::vector<Field>& open = context.open;
  if (open.empty()) context.nodes = 0;
  const auto first = std::ranges::find(open, node.identity(), &Field::identity);
  if (first != open.end()) {
    std::string chain;
    for (auto step = first; step != open.end(); ++step) {
      if ((*step)["Name"].isText()) chain += fmt::format(" -> {:.80}", quoteJson((*step)["Name"].text()));
    }
    const Field last = open.back()["Name"];
    last.fail(fmt::format("the imports form a cycle: {:.80}{:.800}", last.json(), chain),
              "remove one of these imports");
  }
  if (open.size() >= kMostDepth)
    node.fail(fmt::format("the graph is more than {} nodes deep", kMostDepth), "flatten it");
  context.charge(node);
  open.push_back(node);
}

void GraphContext::charge(const Field& part) {
  if (++nodes <= kMostNodes) return;
  part.fail(fmt::format("with its imports written out, the graph has more than {} nodes", kMostNodes),
            "simplify it");
}

Dice GraphContext::dice(const Field& node) const {
  const Field text = node["Seed"];
  return {seed, !text ? "A" : text.isNumber() ? text.json() : text.text()};
}

std::size_t typeOf(const Field& node, Field::Words types, std::string_view noun) {
  const Field type = node["Type"];
  const auto found = std::ranges::find(types, type.text());
  if (found == types.end()) {
    type.fail(fmt::format("seam has no {} of type {:.80}", noun, quoteJson(type.text())),
              suggest(type.text(), types));
  }
  return static_cast<std::size_t>(found - types.begin());
}

Vec3 readVector(const Field& table, Vec3 fallback, std::string_view prefix) {
  const auto part = [&](char axis, double usual) {
    const std::string key = std::string(prefix) + axis;
    return table[key].number(usual);
  };
  return {part('X', fallback.x), part('Y', fallback.y), part('Z', fallback.z)};
}

Term GraphReader::read(const Field& node, const Sampling& sampling) {
  if (!node) return density.constant(0);
  const bool isCache = node["Type"].isText() && node["Type"].text() == "Cache";
  if (isSkipped(node) && !isCache) return density.constant(0);
  const GraphContext::Visit visit(context, node);
  const Spot& at = sampling.at;
  const Spot anchor = sampling.anchor.value_or(Spot());
  const std::pair key{node.identity(),
                      std::array{at.x.row, at.y.row, at.z.row, anchor.x.row, anchor.y.row, anchor.z.row}};
  if (const auto known = done_.find(key); known != done_.end()) return known->second;

  const NodeType& type = nodeTable().types[typeOf(node, nodeTable().names, "density node")];
  const bool idle = type.needsInput && inputsOf(node).empty();
  const Term term = idle ? density.constant(0) : type.read({*this, density, node, sampling});
  if (density.rows() > 2 * GraphContext::kMostNodes) context.nodes = GraphContext::kMostNodes;
  return done_[key] = term;
}

std::vector<Term> DensityNode::inputs() const {
  std::vector<Term> terms;
  for (const Field& input : inputsOf(field)) {
    if (!isSkipped(input)) terms.push_back(reader.read(input, sampling));
  }
  return terms;
}

Term DensityNode::inputAt(const Spot& spot) const {
  return reader.read(inputsOf(field).front(), {spot, sampling.anchor});
}

Density compileDensity(GraphContext& context, const Field& top) {
  GraphReader reader(context);
  reader.density.result = reader.read(top, {});
  return std::move(reader.density);
}
}  // namespace seam
