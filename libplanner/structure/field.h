#pragma once
#include <nlohmann/json_fwd.hpp>

#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libsurvey/coords.h"
#include "libsurvey/error.h"

namespace seam {
/// A declaration, whether it came as JSON, from Lua or from a structure block's file.
struct Document {
  std::shared_ptr<const nlohmann::json> root;
  Place place;
  /// Where unknown keys are allowed, this takes a warning for each that looks like a slip for one that is
  /// read.
  std::set<std::string>* slips = nullptr;

  /// Throws InputError.
  [[nodiscard]] static Document parse(std::string_view text, const std::string& file);
};

struct IntRange {
  int min = 0;
  int max = 0;
};

/// One value of a Document, which must outlive it; or the absence of one, as null is. Each getter checks
/// the value, and throws an InputError that names the field and what it may hold.
class Field {
 public:
  using Words = std::span<const std::string_view>;

  explicit Field(const Document& document) : document_(&document), value_(document.root.get()) {}

  explicit operator bool() const;
  [[nodiscard]] bool isText() const;
  [[nodiscard]] bool isNumber() const;
  [[nodiscard]] bool isList() const;
  [[nodiscard]] bool isTable() const;

  /// A member of a table; absent if this is. `key` must outlive the result.
  [[nodiscard]] Field operator[](std::string_view key) const;
  [[nodiscard]] std::string_view key() const { return key_; }
  /// Refuses a table with a key that is in neither list.
  void only(std::initializer_list<std::string_view> keys, Words more = {}) const;
  /// Refuses a table that has `key` and any of `others`.
  void apart(std::string_view key, std::initializer_list<std::string_view> others) const;
  [[nodiscard]] std::vector<Field> members(std::size_t most) const;
  /// An absent list is empty.
  [[nodiscard]] std::vector<Field> items(std::size_t least, std::size_t most) const;
  /// A list, or a lone value as a list of one.
  [[nodiscard]] std::vector<Field> oneOrMore(std::size_t most) const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  [[nodiscard]] bool flag(std::optional<bool> fallback = {}) const;
  [[nodiscard]] int integer(IntRange range, std::optional<int> fallback = {}) const;
  [[nodiscard]] double number(std::optional<double> fallback = {}) const;
  /// Any 64-bit integer; 0 if absent.
  [[nodiscard]] std::int64_t seed() const;
  /// From 0 to 1.
  [[nodiscard]] double ratio(std::optional<double> fallback = {}) const;
  /// [x, y, z] or {x, y, z}, each within `range`.
  [[nodiscard]] BlockPos position(IntRange range, std::optional<BlockPos> fallback = {}) const;
  /// This table's `min` and `max`.
  [[nodiscard]] BlockBox box(IntRange range) const;
  /// The index of the word among `names`.
  [[nodiscard]] std::size_t word(Words names, std::optional<std::size_t> fallback = {}) const;
  template <class Enum>
  [[nodiscard]] Enum choice(Words names, Enum fallback) const {
    return static_cast<Enum>(word(names, static_cast<std::size_t>(fallback)));
  }

  /// As one line of JSON with sorted keys; empty if absent.
  [[nodiscard]] std::string json() const;

  /// The same for two fields only if they are one value of one document.
  [[nodiscard]] const void* identity() const { return value_; }
  [[nodiscard]] const std::string& file() const { return document_->place.file; }

  [[noreturn]] void fail(const std::string& cause, const std::string& remedy) const;
  /// Says what is there, and that it should be `wanted`.
  [[noreturn]] void expected(const std::string& wanted) const;

 private:
  [[nodiscard]] Field child(const nlohmann::json* value, std::string_view key) const;

  void noteSlipsFor(std::string_view key) const;

  const Document* document_;
  const nlohmann::json* value_;
  const nlohmann::json* parent_ = nullptr;
  std::string_view key_;
};
}  // namespace seam
