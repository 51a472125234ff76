// Reads NBT in place: nothing is copied or allocated, and what is not asked for is skipped.
#pragma once
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "libworld/anvil/big_endian.h"
#include "libworld/anvil/damaged_data.h"

namespace seam {
enum class NbtTag : std::uint8_t {
  End,
  Byte,
  Short,
  Int,
  Long,
  Float,
  Double,
  ByteArray,
  String,
  List,
  Compound,
  IntArray,
  LongArray,
};

/// A value within bytes that outlive it. An absent value, or one of another type than is asked for, reads as
/// 0 or empty. Any call throws DamagedData if the bytes are not NBT.
class Nbt {
 public:
  Nbt() = default;
  /// The compound that a file or chunk holds.
  [[nodiscard]] static Nbt root(std::string_view bytes);
  /// A compound from what bytes() gave.
  [[nodiscard]] static Nbt compound(std::string_view bytes) {
    return {NbtTag::Compound, bytes.data(), bytes.data() + bytes.size()};
  }

  [[nodiscard]] NbtTag tag() const { return tag_; }
  explicit operator bool() const { return tag_ != NbtTag::End; }

  /// A byte, short, int or long.
  [[nodiscard]] std::int64_t integer() const;
  /// A float or a double.
  [[nodiscard]] double real() const;
  /// As stored, in Java's modified UTF-8.
  [[nodiscard]] std::string_view string() const {
    if (tag_ != NbtTag::String) return {};
    const char* at = start_;
    return takeString(at);
  }
  /// The big-endian elements of an array of that type.
  [[nodiscard]] std::string_view array(NbtTag wanted) const;
  /// The value as stored, without its tag and name.
  [[nodiscard]] std::string_view bytes() const {
    if (tag_ == NbtTag::End) return {};
    end_ = end();
    return {start_, end_};
  }

  /// A compound's member. It searches from the start, so use forEachMember to read several.
  [[nodiscard]] Nbt operator[](std::string_view name) const;

  /// Calls visit(name, const Nbt&) for each member of a compound.
  template <class Visit>
  void forEachMember(Visit&& visit) const {
    if (tag_ != NbtTag::Compound) return;
    const char* at = start_;
    for (NbtTag tag = takeTag(at); tag != NbtTag::End; tag = takeTag(at)) {
      const std::string_view name = takeString(at);
      const Nbt member(tag, at, limit_);
      visit(name, member);
      at = member.end();
    }
    end_ = at;
  }

  /// Calls visit(const Nbt&) for each item of a list.
  template <class Visit>
  void forEachItem(Visit&& visit) const {
    if (tag_ != NbtTag::List) return;
    const char* at = start_;
    const NbtTag tag = takeTag(at);
    for (std::size_t count = takeItemCount(at, tag); count > 0; --count) {
      const Nbt item(tag, at, limit_);
      visit(item);
      at = item.end();
    }
    end_ = at;
  }

 private:
  Nbt(NbtTag tag, const char* start, const char* limit) : tag_(tag), start_(start), limit_(limit) {}

  [[noreturn]] static void fail(const char* cause);
  const char* take(const char*& at, std::size_t size) const {
    if (size > static_cast<std::size_t>(limit_ - at)) fail("its NBT ends early");
    at += size;
    return at - size;
  }
  NbtTag takeTag(const char*& at) const { return static_cast<NbtTag>(*take(at, 1)); }
  std::string_view takeString(const char*& at) const {
    const std::size_t size = loadBigEndian<std::uint16_t>(take(at, 2));
    return {take(at, size), size};
  }
  std::size_t takeItemCount(const char*& at, NbtTag tag) const;
  const char* skip(NbtTag tag, const char* at, int depth) const;

  [[nodiscard]] const char* end() const {
    if (tag_ == NbtTag::String) return string().data() + string().size();
    return end_ ? end_ : skip(tag_, start_, 0);
  }

  NbtTag tag_ = NbtTag::End;
  const char* start_ = nullptr;
  const char* limit_ = nullptr;
  mutable const char* end_ = nullptr;  // known once it has been walked, which saves its parent a second walk
};
}  // namespace seam
