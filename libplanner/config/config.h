#pragma once
#include <cstdint>
#include <map>
#include <string>

namespace seam {
enum class Style : std::uint8_t { Calm, Gorge, Slope };

/// Every knob's value. Defaults, ranges and meanings are in the table of knobs.cpp.
struct Config {
  Style style{};
  std::int64_t seed{};

  int bandWidth{};
  int lipWidth{};
  int edgeSmoothing{};
  double warp{};
  double slopeRun{};

  int levelStep{};
  int lagoonDrop{};
  int minTerraces{};
  int maxTerraces{};
  int terraceWidth{};
  double cliffRun{};
  int lagoonWidth{};
  int lagoonDepth{};
  int fissureDepth{};
  int bankWidth{};
  double islets{};
  double pinnacles{};
  double buttresses{};

  double lipFalls{};
  int maxFallDrop{};
  bool fallsOntoPools{};
  double fallsPer100Blocks{};

  int seamBelt{};
  double overgrowth{};
  bool seamBiome{};
  std::string seamMix;
  int ruinSpacing{};
  double eldoradoShare{};
  std::map<std::string, std::string> ruinPieces;

  double mossyRock{};
  int bareFaceHeight{};
  double wallGrowth{};
  double undergrowth{};
  double flowers{};
  double isletLanterns{};
  double lilyPads{};
  double cattails{};
  double floorLanterns{};
  double lagoonLights{};
  int lightPatch{};
  double wildlife{};

  bool protectLivedIn{};
  int livedInMinutes{};
  std::map<std::string, std::string> blockClasses;

  friend bool operator==(const Config&, const Config&) = default;
};

/// The defaults of a style.
[[nodiscard]] Config defaultConfig(Style style = Style::Calm);
}  // namespace seam
