#pragma once
#include <bitset>
#include <vector>

#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/block_decoder.h"
#include "libworld/era/block_encoder.h"

namespace seam {
/// The blocks of one section while they are changed. Those that are not keep their stored form.
class SectionDraft {
 public:
  /// A section that the chunk lacks starts as `air`. Throws DamagedData.
  SectionDraft(const Chunk& chunk, int bottom, BlockDecoder& decoder, const StoredBlock& air);

  /// What stands for a block in this section.
  [[nodiscard]] std::uint16_t codeFor(const StoredBlock& block);
  /// `index` is withinSection(). Returns whether that changed anything.
  bool set(std::size_t index, std::uint16_t code) {
    if (codes_[index] == code) return false;
    codes_[index] = code;
    changed_[index] = true;
    return true;
  }

  [[nodiscard]] const std::bitset<4096>& changed() const { return changed_; }
  [[nodiscard]] const SectionCodes& codes() const { return codes_; }
  /// By code; empty before 1.13.
  [[nodiscard]] std::span<const StoredBlock> palette() const { return palette_; }

  /// Whether write() replaces a section's member of that name.
  [[nodiscard]] static bool writes(std::string_view member);
  void write(NbtWriter& out) const;

 private:
  void writeNumbers(NbtWriter& out) const;
  void writePalette(NbtWriter& out) const;

  int dataVersion_;
  SectionCodes codes_{};
  std::bitset<4096> changed_;
  std::vector<StoredBlock> palette_;  // empty before 1.13
};

/// A block of a chunk just as that stores it, for another chunk of the same version.
[[nodiscard]] StoredBlock storedBlockOf(const PaletteEntry& entry, int dataVersion, BlockDecoder& decoder);
}  // namespace seam
