#include "apps/jobs/asset_packs.h"

#include <fmt/core.h>

#include <ranges>

#include "configs/built_in.h"
#include "libsurvey/files.h"
#include "libsurvey/letters.h"

namespace seam {
namespace {
constexpr std::size_t kMaxAssetBytes = std::size_t{16} << 20;
constexpr std::size_t kMaxPackEntries = 200'000;
constexpr std::string_view kBuiltInPack = "lands/";
constexpr std::string_view kBuiltInStructures = "lands/WorldStructures/";

bool isNamed(const std::filesystem::path& folder, std::string_view name) {
  return lowerCase(folder.filename().string()) == name;
}

/// A biome's id is its file's name. Loose files count too, so that a small pack needs no folders.
std::string biomeIdOf(const std::filesystem::path& withinPack) {
  bool biome = true;
  for (const std::filesystem::path& folder : withinPack.parent_path()) {
    if (isNamed(folder, "biomes")) return lowerCase(withinPack.stem().string());
    biome = false;
  }
  return biome ? lowerCase(withinPack.stem().string()) : "";
}

AssetFile builtInAsset(const BuiltInFile& file) {
  return {fmt::format("built-in {}", file.name), [&file] { return std::string(file.bytes); },
          biomeIdOf(file.name), true};
}

AssetFile assetOnDisk(const std::filesystem::path& path, std::string biome, const FileOpened& opened) {
  const auto read = [path, opened] {
    if (opened) opened(path);
    return readFile(path, kMaxAssetBytes);
  };
  return {path.string(), read, std::move(biome)};
}

/// A whole game or mod holds much else, so only its generator's folder is searched.
std::filesystem::path generatorFolderOf(const std::filesystem::path& pack) {
  std::error_code absent;
  for (const char* within :
       {"Server/HytaleGenerator", "HytaleGenerator", "src/main/resources/Server/HytaleGenerator"}) {
    if (is_directory(pack / within, absent)) return pack / within;
  }
  return pack;
}

std::optional<std::filesystem::path> packAround(const std::filesystem::path& structure) {
  std::error_code ignored;
  for (auto folder = absolute(structure).lexically_normal(); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (isNamed(folder, "worldstructures"))
      return structure.is_absolute() ? folder.parent_path() : proximate(folder.parent_path(), ignored);
  }
  return std::nullopt;
}

std::vector<std::filesystem::path> jsonFilesIn(const std::filesystem::path& folder,
                                               const FileOpened& opened) {
  if (opened) opened(folder);
  using Walk = std::filesystem::recursive_directory_iterator;
  std::vector<std::filesystem::path> files;
  std::error_code error;
  std::size_t entries = 0;
  for (Walk entry(folder, std::filesystem::directory_options::skip_permission_denied, error);
       !error && entry != Walk(); entry.increment(error)) {
    if (++entries > kMaxPackEntries) {
      throw InputError({folder.string()}, fmt::format("it holds more than {} files", kMaxPackEntries),
                       "give the pack's own folder");
    }
    std::error_code unknown;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (extensionOf(entry->path()) == ".json" && entry->is_regular_file(unknown)) {
      files.push_back(entry->path());
    } else if (opened && entry->is_directory(unknown)) {
      opened(entry->path());
    }
  }
  if (error)
    throw InputError({folder.string()}, "cannot list it: " + error.message(),
                     "give a pack's folder, unzipped");
  std::ranges::sort(files, {}, [](const std::filesystem::path& file) { return file.generic_string(); });
  return files;
}
}  // namespace

std::vector<std::string_view> builtInStructures() {
  std::vector<std::string_view> names;
  for (const BuiltInFile& file : builtInFiles()) {
    if (file.name.starts_with(kBuiltInStructures))
      names.push_back(
          file.name.substr(kBuiltInStructures.size(), file.name.rfind('.') - kBuiltInStructures.size()));
  }
  return names;
}

std::vector<AssetFile> listAssets(const std::string& structure, const std::vector<std::string>& folders,
                                  const FileOpened& opened) {
  std::vector<AssetFile> assets;
  const BuiltInFile* builtIn = nullptr;
  for (const BuiltInFile& file : builtInFiles()) {
    if (file.name == fmt::format("{}{}.json", kBuiltInStructures, lowerCase(structure))) builtIn = &file;
    if (file.name.starts_with(kBuiltInPack) && !file.name.starts_with(kBuiltInStructures))
      assets.push_back(builtInAsset(file));
  }
  std::error_code ignored;
  const std::filesystem::path own(structure);
  if (builtIn == nullptr && !own.has_extension() && !own.has_parent_path() && !exists(own, ignored)) {
    throw InputError({structure}, "there is no such file or built-in world structure",
                     suggest(structure, builtInStructures()));
  }

  if (builtIn == nullptr && is_directory(own, ignored)) {
    throw InputError({structure}, "it is a folder, not a world structure",
                     "give a file from the pack's WorldStructures folder");
  }

  std::vector<std::filesystem::path> packs;
  packs.reserve(folders.size() + 1);
  for (const std::string& folder : folders) packs.push_back(generatorFolderOf(folder));
  if (const auto around = packAround(own); around && builtIn == nullptr) packs.push_back(*around);
  // Backwards, so that a file that is reached twice keeps its later place.
  std::vector<AssetFile> found{builtIn != nullptr ? builtInAsset(*builtIn) : assetOnDisk(own, "", opened)};
  std::set<std::filesystem::path> seen{weakly_canonical(own, ignored)};
  for (const std::filesystem::path& pack : std::views::reverse(packs)) {
    const std::vector<std::filesystem::path> files = jsonFilesIn(pack, opened);
    const std::filesystem::path real = weakly_canonical(pack, ignored);
    for (const std::filesystem::path& file : std::views::reverse(files)) {
      const std::filesystem::path within = file.lexically_relative(pack);
      if (seen.insert(real / within).second)
        found.push_back(
            assetOnDisk(file, biomeIdOf(isNamed(real, "biomes") ? "biomes" / within : within), opened));
    }
  }
  assets.insert(assets.end(), found.rbegin(), found.rend());
  return assets;
}
}  // namespace seam
