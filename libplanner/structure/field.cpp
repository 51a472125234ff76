#include "libplanner/structure/field.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "libsurvey/json_text.h"

namespace seam {
namespace {
using Json = nlohmann::json;

/// Paths are found only when there is an error to report, so that reading costs nothing for them.
std::optional<std::string> pathTo(const Json& from, const Json* wanted) {
  if (&from == wanted) return "";
  if (!from.is_structured()) return std::nullopt;
  for (const auto& item : from.items()) {
    if (const auto rest = pathTo(item.value(), wanted)) return "/" + item.key() + *rest;
  }
  return std::nullopt;
}
}  // namespace

Document Document::parse(std::string_view text, const std::string& file) {
  return {std::make_shared<const Json>(parseJson(text, file)), {file, ""}};
}

Field::operator bool() const { return value_ != nullptr && !value_->is_null(); }
bool Field::isText() const { return *this && value_->is_string(); }
bool Field::isNumber() const { return *this && value_->is_number(); }
// Lua cannot tell an empty list from an empty table.
bool Field::isList() const {
  return *this && (value_->is_array() || (value_->is_object() && value_->empty()));
}
bool Field::isTable() const {
  return *this && (value_->is_object() || (value_->is_array() && value_->empty()));
}

Field Field::child(const Json* value, std::string_view key) const {
  Field field = *this;
  field.parent_ = value_;
  field.value_ = value;
  field.key_ = key;
  return field;
}

Field Field::operator[](std::string_view key) const {
  if (!*this) return *this;
  if (!isTable()) expected("a table");
  const auto found = value_->find(key);
  if (found == value_->end() && document_->slips != nullptr) noteSlipsFor(key);
  return child(found == value_->end() ? nullptr : &*found, key);
}

void Field::noteSlipsFor(std::string_view key) const {
  constexpr std::size_t kMostSlips = 20;
  for (const auto& member : value_->items()) {
    if (document_->slips->size() >= kMostSlips || !isSlipFor(member.key(), key)) continue;
    document_->slips->insert(
        fmt::format("{}: {} is ignored; did you mean {}?", file(), quoteJson(member.key()), quoteJson(key)));
  }
}

void Field::only(std::initializer_list<std::string_view> keys, Words more) const {
  if (!*this) return;
  if (!isTable()) expected("a table");
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    const std::string_view key = member.key();
    if (std::ranges::contains(keys, key) || std::ranges::contains(more, key)) continue;
    std::vector<std::string_view> known(keys);
    known.append_range(more);
    child(&*member, key).fail("there is no such field", suggest(key, known));
  }
}

void Field::apart(std::string_view key, std::initializer_list<std::string_view> others) const {
  if (!(*this)[key]) return;
  for (const std::string_view other : others) {
    if (const Field field = (*this)[other])
      field.fail(fmt::format("it cannot go with {}", key), "keep one of the two");
  }
}

std::vector<Field> Field::members(std::size_t most) const {
  if (!*this) return {};
  if (!isTable() || value_->size() > most) expected(fmt::format("a table of at most {} entries", most));
  std::vector<Field> fields;
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    fields.push_back(child(&*member, member.key()));
  }
  return fields;
}

std::vector<Field> Field::items(std::size_t least, std::size_t most) const {
  if (!*this && least == 0) return {};
  if (!isList() || value_->size() < least || value_->size() > most) {
    expected(least == most ? fmt::format("a list of {}", most)
                           : fmt::format("a list of {} to {}", least, most));
  }
  std::vector<Field> fields;
  fields.reserve(value_->size());
  for (const Json& item : *value_) fields.push_back(child(&item, {}));
  return fields;
}

std::vector<Field> Field::oneOrMore(std::size_t most) const {
  return !*this || isList() ? items(0, most) : std::vector{*this};
}

const std::string& Field::text() const {
  if (!isText()) expected("a string");
  return value_->get_ref<const std::string&>();
}

std::vector<std::string> Field::texts() const {
  constexpr std::size_t kMostTexts = 1024;
  std::vector<std::string> all;
  for (const Field& item : oneOrMore(kMostTexts)) all.push_back(item.text());
  return all;
}

bool Field::flag(std::optional<bool> fallback) const {
  if (!*this && fallback) return *fallback;
  if (!*this || !value_->is_boolean()) expected("true or false");
  return value_->get<bool>();
}

int Field::integer(IntRange range, std::optional<int> fallback) const {
  if (!*this && fallback) return *fallback;
  const double number = isNumber() ? value_->get<double>() : 0.5;
  if (number != std::floor(number) || number < range.min || number > range.max) {
    expected(fmt::format("a whole number from {} to {}", range.min, range.max));
  }
  return static_cast<int>(number);
}

double Field::number(std::optional<double> fallback) const {
  if (!*this && fallback) return *fallback;
  if (!isNumber()) expected(isText() ? "a number, without quotes" : "a number");
  return value_->get<double>();
}

std::int64_t Field::seed() const {
  if (*this && !value_->is_number_integer()) expected("a whole number");
  return *this ? value_->get<std::int64_t>() : 0;
}

double Field::ratio(std::optional<double> fallback) const {
  if (!*this && fallback) return *fallback;
  const double number = isNumber() ? value_->get<double>() : -1;
  if (number < 0 || number > 1) expected("a number from 0 to 1");
  return number;
}

BlockPos Field::position(IntRange range, std::optional<BlockPos> fallback) const {
  if (!*this && fallback) return *fallback;
  if (isTable()) {
    only({"x", "y", "z"});
    return {(*this)["x"].integer(range), (*this)["y"].integer(range), (*this)["z"].integer(range)};
  }
  if (!isList() || value_->size() != 3) expected("three numbers: x, y and z");
  const auto part = [&](std::size_t i) { return child(&(*value_)[i], {}).integer(range); };
  return {part(0), part(1), part(2)};
}

BlockBox Field::box(IntRange range) const {
  const BlockBox box{(*this)["min"].position(range), (*this)["max"].position(range)};
  if (box != BlockBox::spanning(box.min, box.max))
    fail("min is past max on an axis", "swap those two numbers");
  return box;
}

std::size_t Field::word(Words names, std::optional<std::size_t> fallback) const {
  if (!*this && fallback) return *fallback;
  const auto found = isText() ? std::ranges::find(names, text()) : names.end();
  if (found == names.end()) expected(fmt::format("one of: {}", fmt::join(names, ", ")));
  return static_cast<std::size_t>(found - names.begin());
}

std::string Field::json() const { return *this ? toText(*value_) : ""; }

void Field::fail(const std::string& cause, const std::string& remedy) const {
  const Json& root = *document_->root;
  const std::string path =
      value_ != nullptr ? *pathTo(root, value_) : fmt::format("{}/{}", *pathTo(root, parent_), key_);
  Place place = document_->place;
  if (!path.empty()) place.within += (place.within.empty() ? "at " : ", at ") + path;
  throw InputError(place, cause, remedy);
}

void Field::expected(const std::string& wanted) const {
  constexpr std::size_t kLongestShown = 60;
  std::string shown = json();
  if (shown.size() > kLongestShown)
    shown = isText() ? "so long a string" : fmt::format("this, with {} entries,", value_->size());
  fail(*this ? shown + " is not allowed here" : "it is missing", "give " + wanted);
}
}  // namespace seam
