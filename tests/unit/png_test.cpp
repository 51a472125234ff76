#include "preview/png.h"

#include <spng.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

#include "preview/diff_picture.h"
#include "preview/zlib/zlib_stream.h"
#include "tests/support/scratch.h"

namespace seam {
namespace {
using Bytes = std::vector<std::uint8_t>;

/// Runs of one colour, some from a small palette; a `run` of 1 is noise.
Image randomImage(int width, int height, unsigned run, unsigned seed) {
  std::mt19937 random(seed);
  Image image(width, height);
  const auto mask = seed % 2 == 0 ? 0xFFFFFFU : 0x030103U;
  unsigned colour = 0;
  for (Rgb& pixel : image.pixels()) {
    if (random() % run == 0) colour = static_cast<unsigned>(random()) & mask;
    pixel = {static_cast<std::uint8_t>(colour), static_cast<std::uint8_t>(colour >> 8),
             static_cast<std::uint8_t>(colour >> 16)};
  }
  return image;
}

struct Foreign {
  spng_ihdr header;
  Bytes samples;
  int filters = SPNG_FILTER_CHOICE_ALL;
  std::optional<spng_plte> palette;
  std::optional<spng_trns> transparency;
};

/// A file as another program would write it.
PngFile encodeForeign(Foreign picture) {
  spng_ctx* context = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_option(context, SPNG_FILTER_CHOICE, picture.filters);
  spng_set_ihdr(context, &picture.header);
  if (picture.palette) spng_set_plte(context, &*picture.palette);
  if (picture.transparency) spng_set_trns(context, &*picture.transparency);
  int error = spng_encode_image(context, picture.samples.data(), picture.samples.size(), SPNG_FMT_RAW,
                                SPNG_ENCODE_FINALIZE);
  EXPECT_EQ(error, 0) << spng_strerror(error);
  std::size_t size = 0;
  void* buffer = spng_get_png_buffer(context, &size, &error);
  std::string bytes(static_cast<const char*>(buffer), size);
  std::free(buffer);
  spng_ctx_free(context);
  return {bytes, "foreign.png"};
}

Raster rasterOf(const Image& image) {
  Raster raster{image.width(), image.height()};
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
  raster.bytes.resize(image.pixels().size_bytes());
  std::copy_n(bytes, raster.bytes.size(), raster.bytes.begin());
  return raster;
}

bool unpackQuickly(std::string_view stream, std::span<std::uint8_t> rows) {
  Buffer<std::uint8_t> plain;
  if (!QuickUnpacker(stream, rows.size()).append(rows.size(), plain)) return false;
  std::ranges::copy(plain, rows.begin());
  return true;
}

std::int64_t changed(const Raster& a, const Raster& b, int tolerance = 0) {
  return total(comparePixels(a, b, tolerance, Workers(1)).regions).count;
}

TEST(Png, WritesWhatAnotherDecoderReadsBackAndTheSameBytesOnAnyThreadCount) {
  std::mt19937 random(1);
  for (unsigned seed = 0; seed < 24; ++seed) {
    const auto side = [&] { return 1 + static_cast<int>(random() % (seed < 8 ? 4 : 500)); };
    const Image image = randomImage(side(), side(), std::array{1U, 3U, 40U, 1'000'000U}[seed / 2 % 4], seed);
    const std::string bytes = encodePng(image, Workers(1));
    EXPECT_TRUE(bytes == encodePng(image, Workers(3))) << seed;
    EXPECT_EQ(changed(decodeWithSpng({bytes, "ours.png"}), rasterOf(image)), 0) << seed;
  }
}

TEST(Png, PacksAnyBytesHoweverUnevenlyTheyAreSpread) {
  std::mt19937 random(3);
  const std::vector<std::function<std::size_t(std::size_t)>> kinds{
      [](std::size_t) { return 0; },
      [&](std::size_t) { return std::countr_zero(random()); },     // asks for codes that are too long
      [&](std::size_t at) { return at % 7 == 0 ? 0 : random(); },  // unlike its sample
      [&](std::size_t at) { return static_cast<std::size_t>(std::sqrt(at)); },  // runs of every length
  };
  for (const auto& byteAt : kinds) {
    for (const std::size_t size : {1U, 7U, 16U, 17U, 65'536U, 65'537U, 150'001U}) {
      Bytes plain(size);
      for (std::size_t at = 0; at < size; ++at) plain[at] = static_cast<std::uint8_t>(byteAt(at));
      const Buffer<std::uint8_t> packed = packQuickly(plain, Workers(2));
      for (const auto unpack : {unpackQuickly, unpackAny}) {
        Bytes again(size);
        EXPECT_TRUE(unpack(std::string(packed.begin(), packed.end()), again) && again == plain)
            << &byteAt - kinds.data() << " " << size;
      }
    }
  }
  EXPECT_LT(packQuickly(Bytes(1'000'000), Workers(1)).size(), 10'000);
}

TEST(Png, TheQuickUnpackerTakesNoDamagedStreamThatLibdeflateRefuses) {
  std::mt19937 random(4);
  Bytes plain(70'000);
  for (std::size_t at = 0; at < plain.size(); ++at)
    plain[at] = static_cast<std::uint8_t>(at % 900 < 800 ? 0 : random() % 5);
  const Buffer<std::uint8_t> packed = packQuickly(plain, Workers(1));
  Bytes again(plain.size());
  for (std::size_t at = 0; at < packed.size(); ++at) {
    std::string stream(packed.begin(), packed.end());
    EXPECT_FALSE(unpackQuickly(stream.substr(0, at), again)) << at;
    stream[at] = static_cast<char>(stream[at] ^ 1 << random() % 8);
    if (unpackQuickly(stream, again)) {
      EXPECT_TRUE(again == plain && unpackAny(stream, again)) << at;
    }
  }
}

TEST(Png, TheFastDecoderAgreesWithSpngOnEveryFilter) {
  std::mt19937 random(2);
  for (const int filter : {SPNG_FILTER_CHOICE_NONE, SPNG_FILTER_CHOICE_SUB, SPNG_FILTER_CHOICE_UP,
                           SPNG_FILTER_CHOICE_AVG, SPNG_FILTER_CHOICE_PAETH, SPNG_FILTER_CHOICE_ALL}) {
    for (const std::uint8_t type : {SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA}) {
      for (const auto& [width, shades] : {std::pair{1U, 256U}, {9U, 256U}, {67U, 256U}, {130U, 4U}}) {
        Bytes samples(std::size_t{width} * 43 * (type == SPNG_COLOR_TYPE_TRUECOLOR ? 3 : 4));
        for (std::uint8_t& sample : samples) sample = static_cast<std::uint8_t>(random() % shades);
        const PngFile file = encodeForeign({{width, 43, 8, type}, samples, filter});
        const Raster fast = decodePng(file);
        EXPECT_EQ(fast.gap, 1) << "the fast decoder gave up";
        EXPECT_EQ(changed(fast, decodeWithSpng(file)), 0) << filter << " " << width;
      }
    }
  }
}

TEST(Png, ReadsTheSamePictureFromEveryColourTypeAndDepth) {
  Image image(2, 1, {0, 0, 0});
  image.row(0)[1] = {255, 255, 255};
  const spng_plte palette{2, {{255, 255, 255}, {0, 0, 0}}};
  const std::vector<Foreign> files{
      {{2, 1, 1, SPNG_COLOR_TYPE_GRAYSCALE}, {0b0100'0000}},
      {{2, 1, 4, SPNG_COLOR_TYPE_GRAYSCALE}, {0x0F}},
      {{2, 1, 8, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA}, {0, 255, 255, 255}},
      {{2, 1, 16, SPNG_COLOR_TYPE_GRAYSCALE}, {0, 0, 255, 255}},
      {{2, 1, 2, SPNG_COLOR_TYPE_INDEXED}, {0b0100'0000}, 0, palette},
      {{2, 1, 8, SPNG_COLOR_TYPE_TRUECOLOR, 0, 0, SPNG_INTERLACE_ADAM7}, {0, 0, 0, 255, 255, 255}},
      {{2, 1, 16, SPNG_COLOR_TYPE_TRUECOLOR}, {0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255, 255}},
  };
  for (const Foreign& file : files) {
    EXPECT_EQ(changed(decodePng(encodeForeign(file)), rasterOf(image)), 0) << &file - files.data();
  }
  const Foreign deep{{2, 1, 16, SPNG_COLOR_TYPE_GRAYSCALE}, {0, 1, 255, 255}};
  EXPECT_EQ(changed(decodePng(encodeForeign(deep)), rasterOf(image)), 1);
  EXPECT_EQ(changed(decodePng(encodeForeign(deep)), rasterOf(image), 1), 0);
  const Foreign keyed{{2, 1, 8, SPNG_COLOR_TYPE_TRUECOLOR}, {0, 0, 0, 255, 255, 255}, 0, {}, spng_trns{}};
  EXPECT_EQ(changed(decodePng(encodeForeign(keyed)), rasterOf(image)), 1);
}

TEST(Png, RefusesAFileThatIsCutShortOrDamagedAnywhere) {
  const std::string bytes = encodePng(randomImage(9, 7, 2, 4), Workers(1), std::array{textChunk("key", "é")});
  EXPECT_EQ(PngFile(bytes, "a.png").text("key"), "é");
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] ^= 0x10;
    EXPECT_THROW((void)decodePng({flipped, "a.png"}), InputError) << at;
    EXPECT_THROW((void)decodePng({bytes.substr(0, at), "a.png"}), InputError) << at;
  }
}

TEST(PixelDiff, CountsWhatAPlainLoopCounts) {
  for (unsigned seed = 1; seed < 12; seed += 2) {
    const Image a = randomImage(70, 37, 9, seed);
    const Image b = randomImage(70, 37, 9, seed + 100);
    const int tolerance = static_cast<int>(seed % 3);
    std::int64_t expected = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
      const auto [p, q] = std::pair(a.pixels()[i], b.pixels()[i]);
      expected += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > tolerance;
    }
    EXPECT_EQ(changed(rasterOf(a), rasterOf(b), tolerance), expected);
  }
}

TEST(PixelDiff, ComparesFilesInBandsAsItDoesWhole) {
  const Workers workers(2);
  const auto file = [&](int width, int height, unsigned seed, Packing packing) {
    return PngFile(encodePng(randomImage(width, height, 40, seed), workers, {}, packing), "a.png");
  };
  const PngFile a = file(1500, 1000, 1, Packing::Quick);
  for (const PngFile& b : {file(1500, 1000, 2, Packing::Quick), file(40'000, 50, 3, Packing::Quick),
                           file(3, 1300, 4, Packing::Quick), file(900, 700, 5, Packing::Small)}) {
    const PixelDiff banded = comparePixels(a, b, 0, workers);
    const PixelDiff whole = comparePixels(decodeWithSpng(a), decodeWithSpng(b), 0, workers);
    EXPECT_EQ(banded.regions, whole.regions);
    EXPECT_TRUE(banded.marks == whole.marks);
  }
  PngRows rows(a);
  rows.readTo(100);
  rows.readTo(200);
  EXPECT_LT(rows.raster().bytes.size(), 170 * rows.raster().stride());
}

TEST(PixelDiff, GroupsNearChangesAndBoxesThem) {
  const Image before(200, 100, {90, 120, 60});
  Image after = before;
  for (const auto [x, y] : {Column{33, 15}, {31, 16}, {15, 32}, {150, 80}})
    after.row(y)[static_cast<std::size_t>(x)].b = 61;
  const Workers workers(2);
  const PixelDiff diff = comparePixels(rasterOf(before), rasterOf(after), 0, workers);
  EXPECT_THAT(diff.regions, testing::ElementsAre(Region{{15, 15, 33, 32}, 3}, Region{{150, 80, 150, 80}, 1}));

  const Image picture = drawDiff(rasterOf(before), rasterOf(after), diff, workers);
  EXPECT_EQ(picture.row(80)[150], (Rgb{213, 94, 0}));
  EXPECT_EQ(picture.row(80)[155], (Rgb{0, 114, 178}));
  EXPECT_EQ(picture.row(80)[152], picture.row(0)[199]);
}

TEST(PixelDiff, CountsPixelsThatOnlyOnePictureHas) {
  const Raster wide = rasterOf(Image(10, 4, {}));
  const Raster tall = rasterOf(Image(6, 7, {}));
  EXPECT_EQ(changed(wide, tall), 4 * 4 + 6 * 3);
  EXPECT_EQ(changed(tall, wide), 4 * 4 + 6 * 3);
}
}  // namespace
}  // namespace seam
