#pragma once
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "libsurvey/platform.h"

namespace seam {
/// Leaves elements unset and asks for huge pages: first touches are much of a short run's time.
template <class T>
struct BulkAllocator {
  using value_type = T;
  BulkAllocator() = default;
  template <class U>
  explicit BulkAllocator(const BulkAllocator<U>& /*other*/) {}

  [[nodiscard]] T* allocate(std::size_t count) { return static_cast<T*>(allocateBulk(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) { releaseBulk(memory); }
  template <class U>
  void construct(U* /*at*/) {
    static_assert(std::is_trivially_copyable_v<U>);
  }
  friend bool operator==(BulkAllocator, BulkAllocator) { return true; }
};

/// A vector for large plain data. Unlike std::vector, Buffer<T>(n) and resize(n) leave the values unset.
template <class T>
using Buffer = std::vector<T, BulkAllocator<T>>;
}  // namespace seam
