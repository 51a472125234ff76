#include "preview/zlib/inflate_blocks.h"

#include <cstring>

#include "libsurvey/vectorised.h"
#include "preview/zlib/block_format.h"

namespace seam::block {
namespace {
/// Reads zeros past the end.
class BitReader {
 public:
  BitReader() = default;
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  /// At least the next 56 bits.
  [[nodiscard]] std::uint64_t peek() const {
    std::uint64_t word = 0;
    if (const std::size_t byte = at_ / 8; byte + sizeof word <= bytes_.size()) [[likely]] {
      std::memcpy(&word, &bytes_[byte], sizeof word);
    } else if (byte < bytes_.size()) {
      std::memcpy(&word, &bytes_[byte], bytes_.size() - byte);
    }
    return word >> at_ % 8;
  }
  void skip(std::size_t count) { at_ += count; }
  std::uint64_t read(std::size_t count) {
    const std::uint64_t bits = peek() & ((std::uint64_t{1} << count) - 1);
    skip(count);
    return bits;
  }
  bool expect(Code code) { return read(code.length) == code.bits; }
  void skipToByte() { skip((8 - at_ % 8) % 8); }
  [[nodiscard]] const char* bytes() const { return bytes_.data(); }
  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] std::size_t bitsBeforeLastWord() const {
    return std::max(8 * bytes_.size(), at_ + 64) - at_ - 64;
  }
  [[nodiscard]] bool atEnd() const { return at_ == 8 * bytes_.size(); }

 private:
  std::string_view bytes_;
  std::size_t at_ = 0;
};

bool readOpening(BitReader& in, bool& last) {
  last = in.read(1) == 1;
  return in.expect(kOpening[0]) && in.expect(kOpening[1]);
}

/// One block being unpacked.
class Lane {
 public:
  enum class State : std::uint8_t { Busy, Done, Failed };

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool isBusy() const { return state_ == State::Busy; }

  [[gnu::noinline]] void open(std::string_view packed, std::span<std::uint8_t> plain, bool last) {
    in_ = BitReader(packed);
    plain_ = plain;
    done_ = 0;
    state_ = readOpening(in_, last_) && last_ == last && readTable() && in_.expect(kDistances)
                 ? State::Busy
                 : State::Failed;
  }

  /// Takes literals in each lane by turns, until one meets another symbol or nears its end, and then takes it
  /// past that. All must be busy.
  template <std::size_t Count>
  static void run(std::span<Lane, Count> lanes) {
    std::array<Cursor, Count> cursors;
    std::size_t room = SIZE_MAX;
    for (std::size_t lane = 0; lane < Count; ++lane) {
      const Lane& own = lanes[lane];
      cursors[lane] = {own.in_.bytes(), own.in_.position(), own.plain_.data() + own.done_};
      room = std::min(room, own.uncheckedRoom());
    }
    std::size_t done = 0;
    std::size_t stopped = Count;
    for (; stopped == Count && done < room; done += kLookUps) {
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < Count; ++lane) {
        if (lanes[lane].takeLiterals(cursors[lane], done)) [[likely]]
          continue;
        stopped = lane;
        break;
      }
    }
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < Count; ++lane) {
      Lane& own = lanes[lane];
      own.in_.skip(cursors[lane].at - own.in_.position());
      own.done_ += lane < stopped ? done : done - kLookUps;
      if (lane != stopped && own.uncheckedRoom() > 0) continue;
      while (own.stepOnce()) {
      }
    }
  }

 private:
  // A literal's entry is its byte, this flag and its code's length. Any other symbol's leaves the last two 0,
  // so that looking it up again moves nothing, and has its length and its number past kEnd in the bits above.
  static constexpr unsigned kLiteral = 64;
  static constexpr unsigned kOtherLength = 2 * kLiteral;
  static constexpr unsigned kOtherNumber = 16 * kOtherLength;
  static constexpr std::size_t kEntries = 1U << kLongestCode;
  static constexpr std::size_t kLookUps = 4;

  struct Cursor {
    const char* bytes;
    std::size_t at;  // in bits
    std::uint8_t* out;
  };

  /// How many literals, in whole turns, can be neither read nor written past an end.
  [[nodiscard]] std::size_t uncheckedRoom() const {
    constexpr std::size_t kMostBits = 16;  // of a literal, rounded up
    return std::min(plain_.size() - done_, in_.bitsBeforeLastWord() / kMostBits) / kLookUps * kLookUps;
  }

  /// Returns false, and leaves the cursor, if one of the next symbols is no literal.
  bool takeLiterals(Cursor& cursor, std::size_t offset) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, cursor.bytes + cursor.at / 8, sizeof bits);
    bits >>= cursor.at % 8;
    unsigned entry = 0;
    unsigned sum = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kLookUps; ++i) {
      entry = table_[bits % kEntries];
      bits >>= entry % kLiteral;
      cursor.out[offset + i] = static_cast<std::uint8_t>(entry >> 8);
      sum += entry;
    }
    if ((entry & kLiteral) == 0) return false;
    cursor.at += sum % kLiteral;
    return true;
  }

  bool readTable() {
    Lengths lengths{};
    std::size_t filled = 0;
    for (std::uint8_t& length : lengths) {
      length = static_cast<std::uint8_t>(reversed(in_.read(4), 4).bits);
      if (length == 0 || length > kLongestCode) return false;
      filled += table_.size() >> length;
    }
    if (filled != table_.size()) return false;
    const Codes codes = canonicalCodes(lengths);
    for (std::size_t symbol = 0; symbol < kSymbols; ++symbol) {
      const auto [bits, length] = codes[symbol];
      const auto entry =
          static_cast<std::uint16_t>(symbol < kEnd ? symbol << 8 | kLiteral | length
                                                   : (symbol - kEnd) * kOtherNumber + length * kOtherLength);
      for (std::size_t index = bits; index < table_.size(); index += std::size_t{1} << length)
        table_[index] = entry;
    }
    return true;
  }

  /// Returns whether that was a literal, and more is to come.
  bool stepOnce() {
    const unsigned entry = table_[in_.peek() % table_.size()];
    const bool literal = (entry & kLiteral) != 0;
    const std::size_t symbol = literal ? entry >> 8 : kEnd + entry / kOtherNumber;
    in_.skip(literal ? entry % kLiteral : entry % kOtherNumber / kOtherLength);
    if (symbol == kEnd) {
      state_ = done_ == plain_.size() && readClosing() ? State::Done : State::Failed;
    } else if (symbol < kEnd && done_ < plain_.size()) {
      plain_[done_++] = static_cast<std::uint8_t>(symbol);
    } else if (symbol < kEnd || !repeatPixel(symbol - kEnd - 1)) {
      state_ = State::Failed;
    }
    return literal && state_ == State::Busy;
  }

  bool repeatPixel(std::size_t lengthCode) {
    const std::size_t extra = std::max<std::size_t>(lengthCode / 4, 1) - 1;
    const std::size_t length = 3 + ((lengthCode - 4 * extra) << extra) + in_.read(extra);
    if (!in_.expect(kPixelBack) || length % kWord != 0 || done_ < kPixel || length > plain_.size() - done_)
      return false;
    std::uint8_t* const out = &plain_[done_];
    const std::uint64_t pixel =
        std::uint64_t{out[-3]} | std::uint64_t{out[-2]} << 8 | std::uint64_t{out[-1]} << 16;
    std::uint64_t word = pixel | pixel << 24 | pixel << 48;
    for (std::size_t at = 0; at < length; at += kWord, word = word >> 16 | word >> 16 << 48) {
      std::memcpy(out + at, &word, kWord);
    }
    done_ += length;
    return true;
  }

  bool readClosing() {
    if (!last_ && !in_.expect(kEmptyBlock)) return false;
    in_.skipToByte();
    return (last_ || in_.expect(kEmptySize)) && in_.atEnd();
  }

  State state_ = State::Done;
  BitReader in_;
  std::span<std::uint8_t> plain_;
  std::size_t done_ = 0;
  bool last_ = false;
  std::array<std::uint16_t, kEntries> table_{};  // by the next bits
};

/// Each symbol waits for the one before it. Taking turns among blocks lets one core work on several at once.
bool inflateInTurns(std::span<const std::string_view> blocks, bool endsStream,
                    std::span<std::uint8_t> plain) {
  std::array<Lane, kLanes> lanes;
  for (std::size_t next = 0;;) {
    for (Lane& lane : lanes) {
      if (lane.state() == Lane::State::Done && next < blocks.size()) {
        const std::span<std::uint8_t> rest = plain.subspan(next * kPlainBytes);
        lane.open(blocks[next], rest.first(std::min(kPlainBytes, rest.size())),
                  endsStream && next + 1 == blocks.size());
        ++next;
      }
      if (lane.state() == Lane::State::Failed) return false;
    }
    const auto busy = std::ranges::find_if(lanes, &Lane::isBusy);
    if (busy == lanes.end()) return true;
    std::ranges::all_of(lanes, &Lane::isBusy) ? Lane::run(std::span(lanes))
                                              : Lane::run(std::span<Lane, 1>(busy, 1));
  }
}
}  // namespace

/// Data that only looks like a joint makes a block too many, which is noticed.
std::vector<std::string_view> split(std::string_view packed) {
  const auto opensAt = [&](std::size_t at) {
    BitReader in(packed.substr(at));
    bool last = false;
    return readOpening(in, last);
  };
  constexpr std::string_view kJoint = "\xFF\xFF";  // the end of kEmptySize
  std::vector<std::string_view> blocks;
  if (!opensAt(0)) return blocks;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = packed.find(kJoint, at + 1)) != std::string_view::npos;) {
    if (const std::size_t next = at + kJoint.size(); opensAt(next)) {
      blocks.push_back(packed.substr(start, next - start));
      start = next;
    }
  }
  blocks.push_back(packed.substr(start));
  return blocks;
}

bool inflate(std::span<const std::string_view> blocks, bool endsStream, std::span<std::uint8_t> plain) {
  bool whole = false;
  vectorised([&] { whole = inflateInTurns(blocks, endsStream, plain); });  // for the shifts of BMI2
  return whole;
}
}  // namespace seam::block
