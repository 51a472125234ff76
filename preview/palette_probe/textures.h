#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "preview/image.h"
#include "preview/palette_probe/zip_file.h"

namespace seam {
/// Blocks' textures from resource packs, mods and client jars, each a zip file or a folder. Later ones win.
class Textures {
 public:
  /// Throws InputError.
  explicit Textures(const std::vector<std::filesystem::path>& packs);

  /// The mean colour of the block's main texture, untinted; nothing if no pack has one. Throws InputError.
  [[nodiscard]] std::optional<Rgb> colourOf(std::string_view block) const;

 private:
  struct Asset {
    std::string name;
    std::string bytes;
  };
  [[nodiscard]] std::optional<Asset> find(std::string_view id, std::string_view folder,
                                          std::string_view ending) const;
  [[nodiscard]] std::string textureOfModel(std::string_view block) const;

  std::vector<std::variant<std::filesystem::path, ZipFile>> packs_;  // the last given comes first
};
}  // namespace seam
