#include "libsurvey/forms/json_grids.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "libsurvey/error.h"
#include "libsurvey/letters.h"

namespace seam {
namespace {
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] bool done() const { return at_ >= text_.size(); }

  /// The next character that is neither space nor comment; 0 at the end.
  char peek() {
    for (; !done(); ++at_) {
      const char next = text_[at_];
      if (next > '/') return next;
      if (next == '/' && skipComment()) continue;
      if (next != ' ' && next != '\n' && next != '\r' && next != '\t') return next;
    }
    return 0;
  }
  void advance() { ++at_; }
  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  /// The text between the quotes that start here.
  std::string_view string() {
    const std::size_t start = ++at_;
    while (!done() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
    return text_.substr(start, at_++ - start);
  }

  JsonGrid grid(std::string_view key, std::size_t expectedSize) {
    JsonGrid grid;
    grid.values.resize(expectedSize);
    std::size_t size = 0;
    take('[');
    do {
      const std::size_t start = size;
      const auto fail = [&](const std::string& cause) {
        throw InputError({{}, fmt::format("at /{}/{}", key, grid.depth)},
                         done() ? "the file ends early" : cause,
                         "a grid is a list of rows of equal length, each a list of whole numbers and nulls");
      };
      if (!take('[')) fail("expected a row");
      do {
        if (size == grid.values.size()) grid.values.resize(2 * size + 1024);
        if (!value(grid.values[size++]))
          fail(fmt::format("value {} is not a whole number", size - start - 1));
      } while (take(','));
      if (!take(']')) fail(fmt::format("expected a comma or ] after value {}", size - start - 1));
      const auto width = static_cast<int>(size - start);
      if (grid.depth > 0 && width != grid.width) {
        fail(fmt::format("this row has {} values, and the first has {}", width, grid.width));
      }
      if (peek() != ',' && peek() != ']') fail("expected a comma or ] after this row");
      grid.width = width;
      ++grid.depth;
    } while (take(','));
    take(']');
    grid.values.resize(size);
    return grid;
  }

 private:
  /// Stops on the comment's last character.
  bool skipComment() {
    const std::string_view opening = text_.substr(at_, 2);
    if (opening != "//" && opening != "/*") return false;
    const std::string_view closing = opening == "//" ? "\n" : "*/";
    at_ = std::min(text_.find(closing, at_ + 2), text_.size()) + closing.size() - 1;
    return true;
  }

  bool word(std::string_view wanted) {
    if (!text_.substr(at_).starts_with(wanted)) return false;
    at_ += wanted.size();
    return true;
  }

  bool value(std::int32_t& result) {
    const char first = peek();
    if (done()) return false;
    if (first > '9') {
      result = first == 'n' ? JsonGrid::kNull : first == 't';
      return word("null") || word("true") || word("false");
    }
    const char* start = text_.data() + at_;
    const char* end = text_.data() + text_.size();
    std::from_chars_result read = std::from_chars(start, end, result);
    if (read.ptr != end && (*read.ptr == '.' || *read.ptr == 'e' || *read.ptr == 'E')) {
      double real = 0;  // tools that keep heights as floats write 70.0
      read = std::from_chars(start, end, real);
      if (real != std::floor(real) || std::abs(real) > INT32_MAX) return false;
      result = static_cast<std::int32_t>(real);
    }
    at_ += static_cast<std::size_t>(read.ptr - start);
    return read.ec == std::errc{} && result != JsonGrid::kNull;
  }

  std::string_view text_;
  std::size_t at_ = 0;
};
}  // namespace

SplitJson splitGrids(std::string_view text, const std::function<bool(std::string_view)>& isGrid) {
  SplitJson split;
  Scanner scanner(text);
  std::size_t copied = 0;
  std::size_t gridSize = 0;
  int depth = 0;
  for (char next = scanner.peek(); !scanner.done(); next = scanner.peek()) {
    if (next != '"') {
      depth += (next == '{' || next == '[') - (next == '}' || next == ']');
      scanner.advance();
      continue;
    }
    const std::string_view key = scanner.string();
    if (depth != 1 || !isGrid(key) || !scanner.take(':') || scanner.peek() != '[') continue;
    const std::size_t start = scanner.position();
    gridSize = (split.grids[lowerCase(std::string(key))] = scanner.grid(key, gridSize)).values.size();
    const std::string_view taken = text.substr(start, scanner.position() - start);
    split.rest.append(text.substr(copied, start - copied)).append("null");
    split.rest.append(static_cast<std::size_t>(std::ranges::count(taken, '\n')), '\n');
    copied = scanner.position();
  }
  split.rest.append(text.substr(copied));
  return split;
}
}  // namespace seam
