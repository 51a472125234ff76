#include "libworld/anvil/numeric_codes.h"

#include <algorithm>
#include <bit>

#include "libsurvey/vectorised.h"
#include "libworld/anvil/big_endian.h"
#include "libworld/anvil/damaged_data.h"

namespace seam {
namespace {
constexpr std::size_t kBlocks = std::tuple_size_v<SectionCodes>;
constexpr std::size_t kLayerBlocks = 256;

unsigned nibbleAt(std::string_view nibbles, std::size_t position) {
  return static_cast<std::uint8_t>(nibbles[position / 2]) >> (position % 2 * 4) & 15U;
}

/// Two blocks share their nibbles' byte, so those are parted first.
void joinCodes(const char* __restrict ids, const char* __restrict data, std::uint16_t* __restrict codes,
               std::size_t count) {
  for (std::size_t first = 0; first < count; first += kLayerBlocks) {
    std::array<std::uint16_t, kLayerBlocks / 2> pairs;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const std::uint16_t both = static_cast<std::uint8_t>(data[first / 2 + i]);
      pairs[i] = static_cast<std::uint16_t>((both | both << 4) & 0x0f0f);
    }
    const auto nibbles = std::bit_cast<std::array<std::uint8_t, kLayerBlocks>>(pairs);
    for (std::size_t i = 0; i < kLayerBlocks; ++i)
      codes[first + i] =
          static_cast<std::uint16_t>(static_cast<std::uint8_t>(ids[first + i]) << 4 | nibbles[i]);
  }
}

constexpr std::size_t kGroup = 4;
using GroupMasks = std::array<std::uint64_t, kBlocks / kGroup / 64>;

constexpr std::uint16_t kStone = 16;

/// A bit for each group of blocks that may hold a new code other than stone's. Most blocks are stone, or the
/// same as the one below, the one before or the one to the north.
GroupMasks groupsToNote(const SectionCodes& codes, bool& hasStone) {
  alignas(64) std::array<std::uint16_t, kBlocks> unlike;
  std::uint16_t nearestStone = 1;
  const auto gap = [&](std::size_t i, std::size_t back) {
    return static_cast<std::uint16_t>(codes[i] ^ codes[i - back]);
  };
  const auto gapInLayer = [&](std::size_t i) {
    const auto fromStone = static_cast<std::uint16_t>(codes[i] ^ kStone);
    nearestStone = std::min(nearestStone, fromStone);
    return std::min(std::min(gap(i, 1), gap(i, 16)), fromStone);
  };
  std::fill_n(unlike.begin(), 32, 1);
  for (std::size_t i = 32; i < kLayerBlocks; ++i) unlike[i] = gapInLayer(i);
  for (std::size_t i = kLayerBlocks; i < kBlocks; ++i)
    unlike[i] = std::min(gapInLayer(i), gap(i, kLayerBlocks));
  hasStone = nearestStone == 0;
  GroupMasks masks;
  for (std::size_t word = 0; word < masks.size(); ++word) {
    std::uint64_t mask = 0;
    for (std::uint64_t bit = 0; bit < 64; ++bit) {
      std::uint64_t group = 0;
      std::memcpy(&group, &unlike[(64 * word + bit) * kGroup], sizeof group);
      mask |= std::uint64_t{group != 0} << bit;
    }
    masks[word] = mask;
  }
  return masks;
}

/// The distinct ones among some codes, in order. Finding each as the least that is left runs in vectors.
void listInOrder(std::span<const std::uint16_t> codes, std::vector<std::uint16_t>& found) {
  for (unsigned from = 0; from <= UINT16_MAX; from = found.back() + 1U) {
    std::uint16_t gap = UINT16_MAX;
    for (const std::uint16_t code : codes) gap = std::min(gap, static_cast<std::uint16_t>(code - from));
    if (from + gap > UINT16_MAX) return;
    found.push_back(static_cast<std::uint16_t>(from + gap));
  }
}
}  // namespace

void NumericCodes::checkLengths() const {
  if (ids.size() != kBlocks || data.size() != kBlocks / 2 ||
      (!highIds.empty() && highIds.size() != kBlocks / 2))
    throw DamagedData("a section's arrays have the wrong length");
}

std::uint16_t NumericCodes::operator[](std::size_t position) const {
  const unsigned high = highIds.empty() ? 0 : nibbleAt(highIds, position);
  return static_cast<std::uint16_t>(high << 12 | static_cast<std::uint8_t>(ids[position]) << 4 |
                                    nibbleAt(data, position));
}

void NumericCodes::unpack(std::size_t first, std::span<std::uint16_t> codes) const {
  vectorised([&] { joinCodes(&ids[first], &data[first / 2], codes.data(), codes.size()); });
  for (std::size_t i = 0; !highIds.empty() && i < codes.size(); ++i)
    codes[i] |= static_cast<std::uint16_t>(nibbleAt(highIds, first + i) << 12);
}

std::vector<std::uint16_t> NumericCodes::distinct() const {
  alignas(64) SectionCodes codes;
  unpack(0, codes);
  std::vector<std::uint16_t> found;
  found.reserve(32);
  vectorised([&] {
    constexpr std::size_t kVector = 32;
    alignas(64) std::array<std::uint16_t, kBlocks + kVector> noted;
    std::size_t count = 0;
    bool hasStone = false;
    for (std::size_t first = 0; const std::uint64_t groups : groupsToNote(codes, hasStone)) {
      for (std::uint64_t rest = groups; rest != 0; rest &= rest - 1, count += kGroup)
        std::copy_n(&codes[first + static_cast<std::size_t>(std::countr_zero(rest)) * kGroup], kGroup,
                    &noted[count]);
      first += 64 * kGroup;
    }
    std::fill_n(&noted[count], kVector, hasStone ? kStone : codes[0]);
    listInOrder(std::span(noted).first((count / kVector + 1) * kVector), found);
  });
  return found;
}

NumericCodes NumericCodes::copiedTo(std::string& bytes) const {
  bytes.reserve(ids.size() + data.size() + highIds.size());
  const std::string_view all = bytes.assign(ids).append(data).append(highIds);
  return {all.substr(0, ids.size()), all.substr(ids.size() + data.size()),
          all.substr(ids.size(), data.size())};
}
}  // namespace seam
