// Little-endian numbers and counted strings, in and out.
#pragma once
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "libsurvey/error.h"

namespace seam {
static_assert(std::endian::native == std::endian::little);

[[noreturn]] inline void refuseDamagedSurvey(const std::string& why) {
  throw InputError({}, "the survey is damaged: " + why, "copy it again, or survey the world again");
}

class ByteWriter {
 public:
  template <class T>
    requires std::has_unique_object_representations_v<T>
  void operator()(const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void operator()(const std::string& text) {
    (*this)(static_cast<std::uint32_t>(text.size()));
    bytes.append(text);
  }
  template <class List, class Each>
  void list(const List& items, Each each) {
    (*this)(static_cast<std::uint32_t>(items.size()));
    for (const auto& item : items) each(item);
  }

  std::string bytes;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
    requires std::has_unique_object_representations_v<T>
  void operator()(T& value) {
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
  }
  void operator()(std::string_view& text) { text = take(next<std::uint32_t>()); }
  void operator()(std::string& text) { text = next<std::string_view>(); }
  /// Grows item by item, so that a false count runs out of bytes before it runs out of memory.
  template <class List, class Each>
  void list(List& items, Each each) {
    items.clear();
    for (auto count = next<std::uint32_t>(); count > 0; --count) each(items.emplace_back());
  }

  template <class T>
  T next() {
    T value{};
    (*this)(value);
    return value;
  }
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) refuseDamagedSurvey("it ends early");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

 private:
  std::string_view rest_;
};
}  // namespace seam
