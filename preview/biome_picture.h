// The map of a world structure's biomes.
#pragma once
#include "libplanner/biome/range_report.h"
#include "preview/draw/sheet.h"

namespace seam {
/// By code: a colour that suits the biome's name where one does, and unlike the others'.
[[nodiscard]] std::vector<Rgb> biomeMapColours(const WorldStructure& structure);

/// "plains", or a phrase for a biome with no id.
[[nodiscard]] std::string biomeLabel(const WorldStructure& structure, BiomeCode biome);
/// "12.3%"; a share too small for that shows as "<0.1%".
[[nodiscard]] std::string shareOfArea(const RangeReport& report, std::int64_t columns);

class BiomePicture {
 public:
  /// A bare picture has only the blended colours. The structure must outlive this.
  BiomePicture(const WorldStructure& structure, const Viewport& viewport, bool bare);

  /// From any thread.
  void paint(const Blend& blend, VectorTarget target);
  /// Once every tile is painted: the map, with its spawn points, a legend and the density's histogram.
  [[nodiscard]] Image finish(const RangeReport& report, const std::string& subtitle);

 private:
  const WorldStructure& structure_;
  Viewport viewport_;
  bool bare_;
  std::vector<Rgb> colours_;
  Image map_;
};

/// The density's histogram in its biomes' colours, over a bar for each range. The arguments must outlive it.
[[nodiscard]] Panel rangeChart(const WorldStructure& structure, const RangeReport& report,
                               std::span<const Rgb> colours, int width);
}  // namespace seam
