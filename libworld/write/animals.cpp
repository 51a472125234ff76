#include "libworld/write/animals.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
struct Species {
  std::string_view id;
  int since;
};
// In the order of NewEntity::Kind.
constexpr Species kSpecies[] = {{"minecraft:tropical_fish", kRelease1_13},
                                {"minecraft:axolotl", kRelease1_17},
                                {"minecraft:frog", kRelease1_19},
                                {"minecraft:glow_squid", kRelease1_17},
                                {"minecraft:parrot", kRelease1_12}};

// The 22 fish that have names. From the high byte down: the pattern's colour, the body's, the pattern, the
// size.
constexpr std::array kCommonFish{0x07010101, 0x07070001, 0x0b070001, 0x07000501, 0x070b0100, 0x00010000,
                                 0x03060500, 0x040a0301, 0x0e000501, 0x04000500, 0x07000201, 0x01000501,
                                 0x06090300, 0x03050400, 0x000e0401, 0x0e070200, 0x000e0301, 0x04000001,
                                 0x000e0000, 0x00070100, 0x04090300, 0x04040001};

std::string_view frogOf(std::string_view biome) {
  biome = withoutNamespace(biome);
  if (fitsPatterns(biome, "ley_* *jungle *savanna savanna_* *badlands desert mangrove_swamp warm_ocean"))
    return "minecraft:warm";
  return fitsPatterns(biome, "snowy_* frozen_* deep_frozen_* jagged_peaks ice_spikes grove")
             ? "minecraft:cold"
             : "minecraft:temperate";
}

void writeVariant(const NewEntity& animal, std::string_view biome, NbtWriter& out) {
  const auto pick = [&](std::size_t count) { return static_cast<int>((animal.roll >> 16) % count); };
  switch (animal.kind) {
    case NewEntity::Kind::TropicalFish:
      return out.number("Variant", kCommonFish[static_cast<std::size_t>(pick(kCommonFish.size()))]);
    case NewEntity::Kind::Axolotl:
      return out.number("Variant", pick(4));  // the fifth, blue, is only ever bred
    case NewEntity::Kind::Parrot:
      return out.number("Variant", pick(5));
    case NewEntity::Kind::Frog:
      return out.text("variant", frogOf(biome));
    case NewEntity::Kind::GlowSquid:
      return;
  }
}

void writeUuid(const NewEntity& animal, int dataVersion, NbtWriter& out) {
  const std::array place{animal.at.x, animal.at.y, animal.at.z, static_cast<int>(animal.kind)};
  const XXH128_hash_t bits = XXH3_128bits_withSeed(place.data(), sizeof place, animal.roll);
  const std::uint64_t most = (bits.high64 & ~std::uint64_t{0xf000}) | 0x4000;  // as a random UUID is marked
  const std::uint64_t least = bits.low64 >> 2 | std::uint64_t{1} << 63;
  if (dataVersion >= kFirstWithUuidArrays)
    return out.intArray("UUID", std::array{most >> 32, most, least >> 32, least});
  out.number("UUIDMost", most);
  out.number("UUIDLeast", least);
}
}  // namespace

std::string newAnimal(const NewEntity& animal, std::string_view biome, int dataVersion) {
  const Species& species = kSpecies[static_cast<std::size_t>(animal.kind)];
  if (dataVersion < species.since) return {};
  NbtWriter out;
  out.text("id", species.id);
  out.numberList("Pos", {animal.at.x + 0.5, static_cast<double>(animal.at.y), animal.at.z + 0.5});
  out.numberList("Motion", {0.0, 0.0, 0.0});
  out.numberList("Rotation", {static_cast<float>(animal.roll % 360), 0.0F});
  out.number("Air", static_cast<std::int16_t>(animal.kind == NewEntity::Kind::Axolotl ? 6000 : 300));
  out.number("PersistenceRequired", std::int8_t{1});
  writeUuid(animal, dataVersion, out);
  writeVariant(animal, biome, out);
  out.close();
  return std::move(out.bytes);
}
}  // namespace seam
