#pragma once
#include <stdexcept>

namespace seam {
/// Bytes of a world that cannot be read. The text is the cause alone: the catcher knows the place.
class DamagedData : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};
}  // namespace seam
