#pragma once
#include <array>
#include <optional>

#include "libplanner/structure/vocabulary.h"
#include "libsurvey/block_view.h"

namespace seam {
/// Each finds the first cell above something in a column.
enum class Sampler : std::uint8_t { World, Solid, OceanFloor, Fluid };
inline constexpr auto kSamplerNames = std::to_array<std::string_view>(
    {"world_surface", "solid_surface", "ocean_floor", "fluid_surface", "surface"});

/// Nothing if the column is not loaded or, for Sampler::Fluid, has no exposed fluid.
[[nodiscard]] std::optional<int> sampleSurface(const BlockView& world, Column column, Sampler sampler);

/// Proposes the y of a placement.
struct HeightProvider {
  enum class Type : std::uint8_t { Surface, Fixed, Uniform, Triangular, Underground, CaveFloor, Ceiling };
  Type type = Type::Uniform;
  Sampler sampler = Sampler::World;
  int offset = 0;
  IntRange range = kAnyY;  // of y, within the world's heights; for Underground, of depth
  int clearance = 3;

  /// `fallback` if the field is absent. Throws InputError.
  [[nodiscard]] static HeightProvider read(const Field& field, const HeightProvider& fallback);
  [[nodiscard]] std::optional<int> operator()(const BlockView& world, Column column, Dice dice) const;
};
}  // namespace seam
