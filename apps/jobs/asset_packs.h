// Finding a world structure and the files that it may import from.
#pragma once
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "libplanner/biome/assets.h"

namespace seam {
/// Told of each file or folder before it is read.
using FileOpened = std::function<void(const std::filesystem::path&)>;

/// The names of the built-in world structures.
[[nodiscard]] std::vector<std::string_view> builtInStructures();

/// `structure` is a file, or the name of a built-in one. In rising precedence: the built-in assets, each of
/// `folders`, the pack that the structure lies in, and the structure. Throws InputError.
[[nodiscard]] std::vector<AssetFile> listAssets(const std::string& structure,
                                                const std::vector<std::string>& folders,
                                                const FileOpened& opened = {});
}  // namespace seam
