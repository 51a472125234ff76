#include "libsurvey/edited_chunk.h"

#include <cstring>

#include "libsurvey/section_copy.h"
#include "libsurvey/vectorised.h"

namespace seam {
std::array<std::uint64_t, 64> ChangedSection::changes() const {
  std::array<std::uint64_t, 64> words;
  vectorised([&words, was = before->data(), is = after->data()] {
    for (std::size_t word = 0; word < words.size(); ++word) {
      std::uint64_t bits = 0;
      for (std::uint64_t bit = 0; bit < 64; ++bit)
        bits |= std::uint64_t{was[64 * word + bit] != is[64 * word + bit]} << bit;
      words[word] = bits;
    }
  });
  return words;
}

EditedChunk::EditedChunk(const BlockView& base, ChunkPos position)
    : base_(base), position_(position), writable_(base.writable(position)) {
  tops_.fill(kNoHeight);
  if (writable_.min <= writable_.max) sections_.resize(numberOf(writable_.max) + 1);
}

void EditedChunk::copyFromBase(Section& section, int bottom) const {
  section.before = base_.section(position_, bottom);
  if (!section.before) {
    section.copied = std::make_unique<SectionBlocks>(copyOfSection(base_, position_, bottom));
    section.before = section.copied.get();
  }
  section.after = std::make_unique<SectionBlocks>(*section.before);
}

std::vector<ChangedSection> EditedChunk::changedSections() const {
  std::vector<ChangedSection> changed;
  int bottom = writable_.min & ~15;
  for (const Section& section : sections_) {
    if (section.after && std::memcmp(section.after.get(), section.before, sizeof(SectionBlocks)) != 0)
      changed.push_back({bottom, section.before, section.after.get()});
    bottom += 16;
  }
  return changed;
}

bool EditedChunk::unchanged() const {
  return biome.name.empty() && blockEntities.empty() && entities.empty() && changedSections().empty();
}
}  // namespace seam
