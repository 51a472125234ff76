#include "libworld/world.h"

#include <fmt/core.h>

#include "libsurvey/block_class.h"
#include "libsurvey/error.h"
#include "libsurvey/legacy_names.h"
#include "libworld/anvil/nbt.h"
#include "libworld/anvil/region_folder.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr std::string_view kOverworld = "minecraft:overworld";
constexpr std::string_view kNether = "minecraft:the_nether";
constexpr std::string_view kEnd = "minecraft:the_end";

bool has(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::string dimensionId(const std::string& given) {
  constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
      {"minecraft:", kOverworld}, {"minecraft:0", kOverworld},  {"minecraft:nether", kNether},
      {"minecraft:-1", kNether},  {"minecraft:dim-1", kNether}, {"minecraft:end", kEnd},
      {"minecraft:1", kEnd},      {"minecraft:dim1", kEnd}};
  std::string id = plainName(given);
  for (const auto& [alias, meant] : kAliases) {
    if (id == alias) return std::string(meant);
  }
  return id;
}

/// The folders that may hold the dimension's region folder, the likeliest first.
std::vector<fs::path> dimensionFolders(const fs::path& world, const std::string& id) {
  const std::string_view name = withoutNamespace(id);
  std::vector<fs::path> folders{world / "dimensions" / id.substr(0, id.find(':')) / name};
  if (id == kOverworld) {
    folders.push_back(world);
  } else if (id == kEnd) {
    const fs::path named = fs::absolute(world / "").lexically_normal().parent_path();
    folders.insert(folders.end(),
                   {world / "DIM1", fs::path(fmt::format("{}_the_end", named.string())) / "DIM1"});
  } else {  // Forge numbered its dimensions
    folders.push_back(world / fmt::format("DIM{}", name.substr(name.starts_with("dim") ? 3 : 0)));
  }
  return folders;
}

[[noreturn]] void refuseMissing(const fs::path& world, const std::string& id) {
  const Place place{world.string()};
  if (has(world / "db"))
    throw InputError(place, "it is a Bedrock Edition world", "seam reads Java Edition worlds");
  if (has(world / "region/r.0.0.mcr")) {
    throw InputError(place, "it is in the McRegion format of Beta and 1.1",
                     "open it once in release 1.2 or later");
  }
  const std::string cause = fmt::format("it has no region files for {}", id);
  if (has(world / "world/level.dat")) {
    throw InputError(place, cause, fmt::format("did you mean {}?", (world / "world").string()));
  }
  throw InputError(
      place, cause,
      id != kOverworld      ? "give a dimension that players have visited, such as the_end or mod:name"
      : has(world / "DIM1") ? "for the End, add --dimension the_end"
                            : "give the world's folder: the one that holds region or dimensions");
}

/// level.dat only adds names, so one that is damaged is as good as none.
std::map<int, std::string> readModBlocks(const fs::path& level) {
  constexpr char kBlockPrefix = 1;  // 1.7 lists blocks and items together
  std::map<int, std::string> names;
  if (!has(level)) return names;
  try {
    const std::string bytes = readNbtFile(level);
    const Nbt forge = Nbt::root(bytes)["FML"];
    const auto add = [&](const Nbt& entry, std::string_view name) {
      if (!name.starts_with("minecraft:")) names[static_cast<int>(entry["V"].integer())] = plainName(name);
    };
    forge["Registries"]["minecraft:blocks"]["ids"].forEachItem(
        [&](const Nbt& entry) { add(entry, entry["K"].string()); });
    forge["ItemData"].forEachItem([&](const Nbt& entry) {
      if (const std::string_view key = entry["K"].string(); key.starts_with(kBlockPrefix))
        add(entry, key.substr(1));
    });
  } catch (const DamagedData&) {
    names.clear();
  }
  return names;
}
}  // namespace

std::string World::numericBlockName(int code) const {
  const auto found = modBlocks.find(code >> 4);
  return found != modBlocks.end() ? found->second : legacyBlockName(code >> 4, code & 15);
}

World openWorld(const fs::path& path, const std::string& dimension) {
  const std::string id = dimensionId(dimension);
  if (id == kNether) {
    throw InputError({"--dimension"}, "the Nether has a roof, so it has no surface to mend",
                     "choose a dimension under open sky");
  }
  if (!has(path)) throw InputError({path.string()}, "there is no such folder", "give the world's folder");
  const fs::path root = path.filename() == "level.dat" ? fs::absolute(path).parent_path() : path;
  const auto opened = [&](const fs::path& folder, const std::shared_ptr<RegionFolder>& chunks) {
    return World{root, folder / "data", chunks, readModBlocks(root / "level.dat")};
  };
  for (const fs::path& folder : dimensionFolders(root, id)) {
    if (const auto chunks = std::make_shared<RegionFolder>(folder / "region"); !chunks->empty())
      return opened(folder, chunks);
  }
  const auto bare = std::make_shared<RegionFolder>(root);
  if (bare->empty() || id != kOverworld) refuseMissing(root, id);
  return opened(root / "..", bare);
}
}  // namespace seam
