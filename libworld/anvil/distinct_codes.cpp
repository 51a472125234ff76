// NumericCodes::distinct(), which a survey of an old world calls for every section.
#include <algorithm>
#include <utility>

#include "libworld/anvil/numeric_codes.h"

// Highway compiles the kernel once for each instruction set, by including this file again.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libworld/anvil/distinct_codes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace seam::HWY_NAMESPACE {
// noteCodes adds each of a section's codes to `found` at least once, and few of them often.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
void noteCodes(const NumericCodes& section, std::vector<std::uint16_t>& found) {
  SectionCodes codes;
  section.unpack(0, codes);
  std::array<int, 127> recent;
  recent.fill(-1);
  for (const std::uint16_t code : codes) {
    if (std::exchange(recent[code % recent.size()], code) != code) found.push_back(code);
  }
}
#else
namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, 32>;
using ByteVector = hn::Vec<Bytes>;

/// The last eight codes that were added. Each has a bit, which is set in one table for each of its nibbles,
/// at that nibble's value. So a few shuffles tell which of them each block of a vector is.
template <std::size_t Nibbles>
class EightCodes {
 public:
  constexpr void add(std::uint16_t code) {
    const std::size_t place = added_++ % codes_.size();
    const auto bit = static_cast<std::uint8_t>(1U << place);
    for (std::size_t nibble = 0; nibble < Nibbles; ++nibble) {
      tables_[nibble][codes_[place] >> 4 * nibble & 15] &= static_cast<std::uint8_t>(~bit);
      tables_[nibble][code >> 4 * nibble & 15] |= bit;
    }
    codes_[place] = code;
  }

  [[nodiscard]] HWY_INLINE ByteVector bitsOf(const ByteVector* nibbles) const {
    ByteVector bits = hn::Set(Bytes(), UINT8_MAX);
    for (std::size_t i = 0; i < Nibbles; ++i)
      bits = hn::And(bits, hn::TableLookupBytes(hn::LoadDup128(Bytes(), tables_[i].data()), nibbles[i]));
    return bits;
  }

  /// Adds those whose bit is set in any lane.
  HWY_INLINE void list(ByteVector bits, std::vector<std::uint16_t>& found) const {
    for (std::size_t place = 0; place < codes_.size(); ++place) {
      if (!hn::AllFalse(Bytes(), hn::TestBit(bits, hn::Set(Bytes(), static_cast<std::uint8_t>(1U << place)))))
        found.push_back(codes_[place]);
    }
  }

 private:
  alignas(16) std::array<std::array<std::uint8_t, 16>, Nibbles> tables_{};
  std::array<std::uint16_t, 8> codes_{};
  std::size_t added_ = 0;
};

/// Air, stone, granite, diorite, andesite, dirt, and the ores of iron and coal. Meeting any other costs a
/// stall.
template <std::size_t Nibbles>
constexpr auto kCommonCodes = [] {
  EightCodes<Nibbles> codes;
  for (const int code : {0, 16, 17, 19, 21, 3 * 16, 15 * 16, 16 * 16})
    codes.add(static_cast<std::uint16_t>(code));
  return codes;
}();

HWY_INLINE const std::uint8_t* bytesAt(std::string_view bytes, std::size_t at) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data()) + at;
}

/// A nibble for each block from `first`.
HWY_INLINE ByteVector nibblesAt(std::string_view nibbles, std::size_t first) {
  const hn::RepartitionToWide<Bytes> words;
  const auto pairs = hn::PromoteTo(words, hn::LoadU(hn::Half<Bytes>(), bytesAt(nibbles, first / 2)));
  return hn::BitCast(Bytes(), hn::And(hn::Or(pairs, hn::ShiftLeft<4>(pairs)), hn::Set(words, 0x0f0f)));
}

template <std::size_t Nibbles>
void noteCodesOf(const NumericCodes& section, std::vector<std::uint16_t>& found) {
  EightCodes<Nibbles> recent;
  ByteVector commonMet = hn::Zero(Bytes());
  for (std::size_t first = 0; first < section.ids.size(); first += hn::Lanes(Bytes())) {
    const ByteVector ids = hn::LoadU(Bytes(), bytesAt(section.ids, first));
    const ByteVector nibbles[] = {nibblesAt(section.data, first), hn::And(ids, hn::Set(Bytes(), 15)),
                                  hn::ShiftRight<4>(ids),
                                  Nibbles > 3 ? nibblesAt(section.highIds, first) : hn::Zero(Bytes())};
    const ByteVector common = kCommonCodes<Nibbles>.bitsOf(nibbles);
    commonMet = hn::Or(commonMet, common);
    auto left = hn::Eq(hn::Or(common, recent.bitsOf(nibbles)), hn::Zero(Bytes()));
    while (!hn::AllFalse(Bytes(), left)) {
      found.push_back(section[first + static_cast<std::size_t>(hn::FindFirstTrue(Bytes(), left))]);
      recent.add(found.back());
      left = hn::And(left, hn::Eq(recent.bitsOf(nibbles), hn::Zero(Bytes())));
    }
  }
  kCommonCodes<Nibbles>.list(commonMet, found);
}

void noteCodes(const NumericCodes& section, std::vector<std::uint16_t>& found) {
  section.highIds.empty() ? noteCodesOf<3>(section, found) : noteCodesOf<4>(section, found);
}
#endif
}  // namespace seam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seam {
std::vector<std::uint16_t> NumericCodes::distinct(VectorTarget target) const {
  // In the order of VectorTarget; null where this build has no such kernel.
  constexpr decltype(&HWY_STATIC_DISPATCH(noteCodes)) kKernels[] = {
      nullptr, HWY_CHOOSE_SSE4(noteCodes), HWY_CHOOSE_AVX2(noteCodes), HWY_CHOOSE_AVX2(noteCodes)};
  const auto kernel = kKernels[static_cast<std::size_t>(target)];
  std::vector<std::uint16_t> found;
  found.reserve(32);
  (kernel != nullptr ? kernel : &HWY_STATIC_DISPATCH(noteCodes))(*this, found);
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}
}  // namespace seam
#endif
