#include "libworld/anvil/numeric_codes.h"

#include <bit>

#include "libsurvey/vectorised.h"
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

NumericCodes NumericCodes::copiedTo(std::string& bytes) const {
  bytes.reserve(ids.size() + data.size() + highIds.size());
  const std::string_view all = bytes.assign(ids).append(data).append(highIds);
  return {all.substr(0, ids.size()), all.substr(ids.size() + data.size()),
          all.substr(ids.size(), data.size())};
}
}  // namespace seam
