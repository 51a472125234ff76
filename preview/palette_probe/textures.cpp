#include "preview/palette_probe/textures.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libsurvey/block_class.h"
#include "libsurvey/coords.h"
#include "libsurvey/files.h"
#include "libsurvey/json_text.h"
#include "preview/raster.h"

namespace seam {
namespace {
/// A block state's file nests its models in several ways.
std::string firstModelIn(const nlohmann::json& value) {
  if (value.is_object() && value.contains("model") && value["model"].is_string()) return value["model"];
  if (!value.is_structured()) return {};
  for (const nlohmann::json& inner : value) {
    if (std::string model = firstModelIn(inner); !model.empty()) return model;
  }
  return {};
}

/// Weighted by alpha; nothing if it is all clear.
std::optional<Rgb> meanColour(const Raster& raster) {
  std::array<std::uint64_t, 4> sums{};
  withFormat(raster.format, [&](auto format) {
    forEachColumn({0, 0, raster.width - 1, raster.height - 1}, [&](Column at) {
      const auto pixel = pixelAt<std::uint64_t, decltype(format)::value>(raster.row(at.z), at.x);
      const std::uint64_t alpha = pixel >> 56;
      for (std::size_t channel = 0; channel < 3; ++channel)
        sums[channel] += (pixel >> (16 * channel + 8) & 255) * alpha;
      sums[3] += alpha;
    });
  });
  if (sums[3] == 0) return std::nullopt;
  const auto mean = [&](std::size_t channel) { return static_cast<std::uint8_t>(sums[channel] / sums[3]); };
  return Rgb{mean(0), mean(1), mean(2)};
}
}  // namespace

Textures::Textures(const std::vector<std::filesystem::path>& packs) {
  for (const std::filesystem::path& pack : packs) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(pack, ignored)) {
      packs_.emplace_back(ZipFile(pack));
    } else if (std::filesystem::is_directory(pack / "assets", ignored)) {
      packs_.emplace_back(pack);
    } else {
      throw InputError({pack.string()}, "it has no assets folder", "give the folder that holds pack.mcmeta");
    }
  }
  std::ranges::reverse(packs_);
}

std::optional<Textures::Asset> Textures::find(std::string_view id, std::string_view folder,
                                              std::string_view ending) const {
  const std::string full = plainName(id);
  if (id.empty() || full.contains("..")) return std::nullopt;
  const std::string name = fmt::format("assets/{}/{}/{}{}", full.substr(0, full.find(':')), folder,
                                       withoutNamespace(full), ending);
  for (const auto& pack : packs_) {
    std::error_code ignored;
    if (const auto* zip = std::get_if<ZipFile>(&pack)) {
      if (std::optional<std::string> bytes = zip->read(name)) return Asset{name, std::move(*bytes)};
    } else if (const auto file = std::get<std::filesystem::path>(pack) / name;
               std::filesystem::is_regular_file(file, ignored)) {
      return Asset{file.string(), readFile(file, ZipFile::kMaxEntryBytes)};
    }
  }
  return std::nullopt;
}

std::string Textures::textureOfModel(std::string_view block) const {
  constexpr int kMostParents = 16;
  const std::optional<Asset> states = find(block, "blockstates", ".json");
  std::string model = states ? firstModelIn(parseJson(states->bytes, states->name)) : "";
  std::map<std::string, std::string> textures;  // without those that only name another
  for (int depth = 0; depth < kMostParents; ++depth) {
    const std::optional<Asset> file = find(model, "models", ".json");
    const nlohmann::json json = file ? parseJson(file->bytes, file->name) : nlohmann::json();
    if (!json.is_object()) break;
    const nlohmann::json listed = json.value("textures", nlohmann::json::object());
    for (const auto& [slot, value] : listed.items()) {
      const nlohmann::json name = value.is_object() ? value.value("sprite", nlohmann::json()) : value;
      if (name.is_string() && !name.get<std::string>().starts_with('#'))
        textures.emplace(slot, name.get<std::string>());
    }
    model = json.contains("parent") && json["parent"].is_string() ? json["parent"].get<std::string>() : "";
  }
  for (const char* slot : {"all", "top", "cross", "side", "texture"}) {
    if (textures.contains(slot)) return textures[slot];
  }
  return textures.empty() ? "" : textures.begin()->second;
}

std::optional<Rgb> Textures::colourOf(std::string_view block) const {
  std::optional<Asset> texture = find(textureOfModel(block), "textures", ".png");
  // A pack that only repaints has no models.
  for (const char* ending : {".png", "_top.png"}) {
    if (!texture) texture = find(block, "textures/block", ending);
  }
  return texture ? meanColour(decodePng(PngFile(std::string_view(texture->bytes), texture->name)))
                 : std::nullopt;
}
}  // namespace seam
