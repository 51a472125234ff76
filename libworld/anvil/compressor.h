#pragma once
#include <memory>
#include <string_view>

#include "libworld/anvil/chunk_source.h"

namespace seam {
/// Makes zlib records, which every version of the game reads. One for each thread.
class Compressor {
 public:
  Compressor();
  Compressor(Compressor&& other) noexcept;
  ~Compressor();

  [[nodiscard]] ChunkRecord operator()(std::string_view nbt);

 private:
  class Deflater;
  std::unique_ptr<Deflater> deflater_;
  Buffer<std::uint8_t> packed_;
};
}  // namespace seam
