// Readers of what the terrain policies share: footprints, materials and replacement selectors.
#pragma once
#include <map>

#include "libplanner/structure/terrain.h"

namespace seam {
inline constexpr IntRange kLocalCoordinates{-64, 64};
inline constexpr std::size_t kMaxMaskCells = 4096;

/// Reads footprints, which may name the masks of `terrain.masks`.
class FootprintReader {
 public:
  /// Checks every mask, used or not.
  FootprintReader(const Field& masks, const Template& owner);

  /// A table, a source's name or a mask's name.
  [[nodiscard]] Footprint read(const Field& field, Footprint::Source fallback);
  [[nodiscard]] std::shared_ptr<const Footprint> named(const Field& name) { return named(name, name.text()); }
  /// The name of the mask that the footprint asks for, if there is no such mask.
  [[nodiscard]] std::optional<std::string> unknownMaskOf(const Field& field) const;

 private:
  std::shared_ptr<const Footprint> named(const Field& user, std::string_view name);

  Field masks_;
  const Template& owner_;
  std::map<std::string, std::shared_ptr<const Footprint>, std::less<>> known_;  // null while it is being read
};

[[nodiscard]] Material readMaterial(const Field& field, const Material& fallback, BlockTable& blocks);
/// A block that terrain work can build with.
[[nodiscard]] Material solidMaterial(const Field& block, int metadata, BlockTable& blocks);
[[nodiscard]] Material sampledMaterial(int depth, BlockTable& blocks);

/// A policy's `replace`, `fluids` and `maxBlocks`. `displace` is its word for Fluids::Replace.
[[nodiscard]] Clearing readClearing(const Field& policy, BlockTag preset, std::string_view displace,
                                    BlockTable& blocks);
}  // namespace seam
