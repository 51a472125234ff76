#pragma once
#include <optional>

#include "libplanner/structure/field.h"

namespace seam {
/// What a placement asks of its surroundings.
struct Site {
  enum class Type : std::uint8_t { Any, LandSurface, Underwater, Underground, Cave, FluidSurface };
  enum class Scope : std::uint8_t { Origin, SupportFootprint, ClearanceMask, FullBounds };
  enum class Medium : std::uint8_t { Any, Air, Water, Lava, AnyFluid, Solid };
  static constexpr auto kTypeNames = std::to_array<std::string_view>(
      {"any", "land_surface", "underwater", "underground", "cave", "fluid_surface"});

  /// Both ends are included, and either may be open.
  struct Limits {
    static constexpr double kOpen = 1e9;
    double min = -kOpen;
    double max = kOpen;
    [[nodiscard]] bool admit(double value) const { return min <= value && value <= max; }
    friend bool operator==(Limits, Limits) = default;
  };

  Type type = Type::Any;
  Scope scope = Scope::Origin;
  Medium medium = Medium::Any;
  Limits depth;
  Limits fluidDepth;
  Limits fluidCoverage;
  Limits cover;
  double minAirRatio = 0;
  std::optional<bool> sky;

  [[nodiscard]] bool asksNothing() const { return *this == Site{.scope = scope}; }
  friend bool operator==(const Site&, const Site&) = default;
};

/// A preset's name or a table; any site if absent. Throws InputError.
[[nodiscard]] Site readSite(const Field& field);
}  // namespace seam
