#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "libworld/anvil/nbt.h"

namespace seam {
/// Appends NBT to a string. The caller closes each compound that it opens.
class NbtWriter {
 public:
  /// Starts a member, whose value must follow. A file or record starts with key(Compound, "").
  void key(NbtTag tag, std::string_view name) {
    bytes += static_cast<char>(tag);
    text(name);
  }
  void close() { bytes += '\0'; }

  /// Values without a key.
  template <class Number>
  void number(Number value) {
    auto stored = std::bit_cast<std::array<char, sizeof value>>(value);
    std::ranges::reverse(stored);
    bytes.append(stored.data(), stored.size());
  }
  void text(std::string_view value) {
    number(static_cast<std::uint16_t>(value.size()));
    bytes += value;
  }
  void listOf(NbtTag tag, std::size_t count) {
    bytes += static_cast<char>(count == 0 ? NbtTag::End : tag);
    number(static_cast<std::int32_t>(count));
  }

  /// Whole members. A number's type chooses its tag.
  template <class Number>
  void number(std::string_view name, Number value) {
    key(tagOf<Number>(), name);
    number(value);
  }
  template <class Number>
  void numberList(std::string_view name, std::initializer_list<Number> values) {
    key(NbtTag::List, name);
    listOf(tagOf<Number>(), values.size());
    for (const Number value : values) number(value);
  }
  void text(std::string_view name, std::string_view value) {
    key(NbtTag::String, name);
    text(value);
  }
  void byteArray(std::string_view name, std::string_view values) {
    key(NbtTag::ByteArray, name);
    number(static_cast<std::int32_t>(values.size()));
    bytes += values;
  }
  template <class Ints>
  void intArray(std::string_view name, const Ints& values) {
    key(NbtTag::IntArray, name);
    number(static_cast<std::int32_t>(values.size()));
    const std::size_t start = bytes.size();
    bytes.resize(start + values.size() * sizeof(std::int32_t));
    for (char* at = &bytes[start]; const auto value : values) {
      const std::int32_t stored = std::byteswap(static_cast<std::int32_t>(value));
      std::memcpy(std::exchange(at, at + sizeof stored), &stored, sizeof stored);
    }
  }
  /// Each item is the bytes of a compound.
  template <class Compounds>
  void compoundList(std::string_view name, const Compounds& items) {
    key(NbtTag::List, name);
    listOf(NbtTag::Compound, items.size());
    for (const auto& item : items) bytes += item;
  }
  void copy(std::string_view name, const Nbt& value) {
    key(value.tag(), name);
    bytes += value.bytes();
  }

  std::string bytes;

 private:
  template <class Number>
  static constexpr NbtTag tagOf() {
    if (std::is_floating_point_v<Number>) return sizeof(Number) == 4 ? NbtTag::Float : NbtTag::Double;
    return static_cast<NbtTag>(std::bit_width(sizeof(Number)));
  }
};
}  // namespace seam
