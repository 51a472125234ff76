// What the generator builds, described by its blocks, for when the world holds no record of it.
#pragma once
#include <cstdint>
#include <string_view>

#include "libsurvey/flags.h"

namespace seam {
enum class Recipe : std::uint16_t {
  Dungeon = 1,
  Mineshaft = 2,
  Stronghold = 4,
  Village = 8,
  DesertPyramid = 16,
  JunglePyramid = 32,
  SwampHut = 64,
  Monument = 128,
  DesertWell = 256,
  Boulder = 512,
};
using Recipes = Flags<Recipe>;

/// What a block, or a set of blocks, could be a part of.
struct Ingredients {
  Recipes fits{0xffff};  // the recipes that use every one of them
  Recipes tells;         // those for which one of them is a telltale

  void add(Ingredients other) {
    fits.bits &= other.fits.bits;
    tells.bits |= other.tells.bits;
  }
};

/// For a built block.
[[nodiscard]] Ingredients ingredientsOf(std::string_view blockName);
/// Such as "minecraft:dungeon".
[[nodiscard]] std::string_view nameOf(Recipe recipe);
}  // namespace seam
