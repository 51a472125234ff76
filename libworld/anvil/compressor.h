#pragma once
#include <memory>
#include <string_view>

#include "libworld/anvil/chunk_source.h"

struct libdeflate_compressor;

namespace seam {
/// Makes zlib records, which every version of the game reads. One for each thread.
class Compressor {
 public:
  Compressor();

  [[nodiscard]] ChunkRecord operator()(std::string_view nbt);

 private:
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater_;
  Buffer<char> packed_;
};
}  // namespace seam
