#include "tests/support/placing.h"

#include <fmt/core.h>

#include <cctype>
#include <sstream>

#include "libplanner/structure/results.h"

namespace seam::test {
namespace {
Document documentOf(const Sketch& sketch) {
  std::string fills = "{min:[-60,40,-60],max:[60,63,60],block:stone}";
  std::istringstream boxes(sketch.boxes);
  for (std::string box; std::getline(boxes, box, ';');) {
    const std::size_t middle = box.find(',', box.find(',', box.find(',') + 1) + 1);
    const std::size_t end = box.find(']');
    fills += fmt::format(",{{min:{}],max:[{}],block:{}}}", box.substr(0, middle),
                         box.substr(middle + 1, end - middle - 1), box.substr(end + 1));
  }
  const auto after = [](const std::string& text) { return text.empty() ? text : "," + text; };
  return Document::parse(
      longhand(fmt::format(
          "{{world:{{fill:[{}]}},at:[0,64,0],terrain:{{{}}},template:{{elements:[{}],palette:{{"
          "floor:{{block:oak_planks}},gold:{{block:gold_block}},chest:{{block:chest}},"
          "stair:{{block:'oak_stairs[facing=north]'}},road:{{block:4,tags:[road]}}}}{}}}{}}}",
          fills, sketch.terrain, sketch.elements, after(sketch.templateMore), after(sketch.more))),
      "case.json");
}
}  // namespace

std::string longhand(std::string_view shorthand) {
  std::string json;
  for (std::size_t i = 0; i < shorthand.size();) {
    std::size_t end = i + 1;
    if (shorthand[i] == '\'') {
      end = shorthand.find('\'', i + 1) + 1;
      json += fmt::format("\"{}\"", shorthand.substr(i + 1, end - i - 2));
    } else if (std::isalpha(shorthand[i]) != 0) {
      while (end < shorthand.size() && (std::isalnum(shorthand[end]) != 0 || shorthand[end] == '_')) ++end;
      const std::string word(shorthand.substr(i, end - i));
      json += word == "true" || word == "false" || word == "null" ? word : '"' + word + '"';
    } else {
      json += shorthand[i];
    }
    i = end;
  }
  return json;
}

Trial::Trial(const Sketch& sketch)
    : declared(Field(documentOf(sketch)), blocks), placement(declared.plan()) {}

std::string Trial::outcome() const {
  return std::string(placement.rejection ? nameOf(*placement.rejection) : "accepted");
}

std::string Trial::written(BlockPos at) const {
  const auto write = std::ranges::find(placement.writes, at, &BlockWrite::at);
  return write == placement.writes.end() ? "" : std::string(withoutNamespace(blocks.state(write->block)));
}

int Trial::count(std::string_view block) const {
  return static_cast<int>(std::ranges::count_if(placement.writes, [&](const BlockWrite& write) {
    return withoutNamespace(blocks.name(write.block)) == block;
  }));
}

std::string Trial::detail(std::string_view key) const {
  const auto found = std::ranges::find(placement.details, key, &Detail::key);
  return found == placement.details.end() ? "" : describe(found->value);
}
}  // namespace seam::test
