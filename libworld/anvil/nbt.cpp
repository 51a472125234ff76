#include "libworld/anvil/nbt.h"

#include <algorithm>
#include <utility>

namespace seam {
namespace {
constexpr int kDeepest = 512;  // the game's own limit

/// The bytes of a number, or of one element of an array; 0 for other tags.
std::size_t elementSize(NbtTag tag) {
  constexpr std::uint8_t kSizes[] = {0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};
  return tag <= NbtTag::LongArray ? kSizes[static_cast<std::size_t>(tag)] : 0;
}

bool isNumber(NbtTag tag) { return NbtTag::Byte <= tag && tag <= NbtTag::Double; }
}  // namespace

Nbt Nbt::root(std::string_view bytes) {
  Nbt value(NbtTag::Compound, bytes.data(), bytes.data() + bytes.size());
  if (value.takeTag(value.start_) != NbtTag::Compound) fail("it is not NBT");
  value.takeString(value.start_);
  return value;
}

std::int64_t Nbt::integer() const {
  if (tag_ < NbtTag::Byte || tag_ > NbtTag::Long) return 0;
  const char* at = start_;
  const char* bytes = take(at, elementSize(tag_));
  if (tag_ == NbtTag::Byte) return static_cast<std::int8_t>(*bytes);
  if (tag_ == NbtTag::Short) return loadBigEndian<std::int16_t>(bytes);
  return tag_ == NbtTag::Int ? loadBigEndian<std::int32_t>(bytes) : loadBigEndian<std::int64_t>(bytes);
}

double Nbt::real() const {
  const char* at = start_;
  if (tag_ == NbtTag::Float) return std::bit_cast<float>(loadBigEndian<std::uint32_t>(take(at, 4)));
  return tag_ == NbtTag::Double ? std::bit_cast<double>(loadBigEndian<std::uint64_t>(take(at, 8))) : 0;
}

std::string_view Nbt::array(NbtTag wanted) const {
  if (tag_ != wanted) return {};
  end_ = end();
  return {start_ + sizeof(std::int32_t), end_};
}

Nbt Nbt::operator[](std::string_view name) const {
  if (tag_ != NbtTag::Compound) return {};
  const char* at = start_;
  for (NbtTag tag = takeTag(at); tag != NbtTag::End; tag = takeTag(at)) {
    if (takeString(at) == name) return {tag, at, limit_};
    at = skip(tag, at, 0);
  }
  end_ = at;
  return {};
}

void Nbt::fail(const char* cause) { throw DamagedData(cause); }

std::size_t Nbt::takeItemCount(const char*& at, NbtTag tag) const {
  const int count = std::max(0, loadBigEndian<std::int32_t>(take(at, 4)));
  if (count > 0 && tag == NbtTag::End) fail("its NBT has a list of no type");
  return static_cast<std::size_t>(count);
}

const char* Nbt::skip(NbtTag tag, const char* at, int depth) const {
  if (depth > kDeepest) fail("its NBT nests too deeply");
  if (isNumber(tag)) {
    take(at, elementSize(tag));
  } else if (tag == NbtTag::String) {
    takeString(at);
  } else if (tag == NbtTag::Compound) {
    for (NbtTag member = takeTag(at); member != NbtTag::End; member = takeTag(at)) {
      takeString(at);
      if (member == NbtTag::String) {  // most of a palette, and not worth a call
        takeString(at);
      } else {
        at = skip(member, at, depth + 1);
      }
    }
  } else if (tag == NbtTag::List) {
    const NbtTag item = takeTag(at);
    std::size_t count = takeItemCount(at, item);
    if (isNumber(item)) take(at, std::exchange(count, 0) * elementSize(item));
    for (; count > 0; --count) at = skip(item, at, depth + 1);
  } else {
    if (elementSize(tag) == 0) fail("its NBT has an unknown tag");
    const std::size_t count = loadBigEndian<std::uint32_t>(take(at, 4));
    take(at, count * elementSize(tag));
  }
  return at;
}
}  // namespace seam
