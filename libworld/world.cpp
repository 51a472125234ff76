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

/// The folders that may hold the dimension's region folder, the likeliest first.
std::vector<fs::path> dimensionFolders(const fs::path& world, const std::string& id) {
  const std::string_view name = withoutNamespace(id);
  std::vector<fs::path> folders{world / "dimensions" / id.substr(0, id.find(':')) / name};
  if (id == kOverworld) {
    folders.push_back(world);
  } else if (id == kEnd) {
    folders.insert(folders.end(), {world / "DIM1", fs::path(world).concat("_the_end") / "DIM1"});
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

std::map<int, std::string> readModBlocks(const Nbt& forge) {
  constexpr char kBlockPrefix = 1;  // 1.7 lists blocks and items together
  std::map<int, std::string> names;
  const auto add = [&](const Nbt& entry, std::string_view name) {
    if (!name.starts_with("minecraft:")) names[static_cast<int>(entry["V"].integer())] = plainName(name);
  };
  forge["Registries"]["minecraft:blocks"]["ids"].forEachItem(
      [&](const Nbt& entry) { add(entry, entry["K"].string()); });
  forge["ItemData"].forEachItem([&](const Nbt& entry) {
    if (const std::string_view key = entry["K"].string(); key.starts_with(kBlockPrefix))
      add(entry, key.substr(1));
  });
  return names;
}

/// Like the game, this falls back on level.dat_old. With neither, the land can still be read.
void readLevel(World& world) {
  for (const char* name : {"level.dat", "level.dat_old"}) {
    if (!has(world.root / name)) continue;
    try {
      const std::string bytes = readNbtFile(world.root / name);
      const Nbt level = Nbt::root(bytes);
      world.modBlocks = readModBlocks(level["FML"]);
      const Nbt data = level["Data"];
      if (data) world.dataVersion = static_cast<int>(data["DataVersion"].integer());
      world.neverModded = data["WasModded"] && data["WasModded"].integer() == 0;
      return;
    } catch (const DamagedData&) {
      world.modBlocks.clear();
    }
  }
}

/// Absolute, with no dots or closing slash. Links are followed only if the path climbs out of one.
fs::path plainPath(const fs::path& path) {
  const bool climbs = std::ranges::contains(path, fs::path(".."));
  return ((climbs ? fs::weakly_canonical(path) : fs::absolute(path)) / "").lexically_normal().parent_path();
}

/// What a path points at: a world, or the folder of one of its dimensions.
struct Pointed {
  fs::path root;
  std::string dimension;  // empty for the world's own folder
};

/// Bukkit keeps the Nether and the End in worlds of their own, beside the main one.
fs::path mainWorldOf(const fs::path& world) {
  const std::string name = world.filename().string();
  for (const std::string_view ending : {"_the_end", "_nether"}) {
    if (!name.ends_with(ending) || has(world / "region") || has(world / "dimensions")) continue;
    const fs::path main = world.parent_path() / name.substr(0, name.size() - ending.size());
    if (has(main / "level.dat") && !has(main / "DIM1/region")) return main;
  }
  return world;
}

Pointed follow(const fs::path& path) {
  if (!has(path)) throw InputError({path.string()}, "there is no such folder", "give the world's folder");
  fs::path folder = plainPath(path);
  if (folder.filename() == "level.dat") folder = folder.parent_path();
  if (has(folder / "level.dat")) return {mainWorldOf(folder)};
  if (!has(folder / "region") && !has(folder / "dimensions") && fs::is_directory(folder)) {
    // It may be a region folder, reached through a link to it or by its own name.
    if (folder.filename() != "region" && fs::canonical(folder).filename() == "region")
      folder = fs::canonical(folder);
    const bool ofSideRecords = folder.filename() == "entities" || folder.filename() == "poi";
    if (folder.filename() == "region" || (ofSideRecords && has(folder.parent_path() / "region")))
      folder = folder.parent_path();
  }
  if (has(folder / "level.dat")) return {folder};
  const std::string name = folder.filename().string();
  if (name.starts_with("DIM") && has(folder.parent_path() / "level.dat"))
    return {mainWorldOf(folder.parent_path()), dimensionId(name)};
  for (fs::path space = folder.parent_path(); space.has_relative_path(); space = space.parent_path()) {
    const fs::path world = space.parent_path().parent_path();
    if (space.parent_path().filename() == "dimensions" && has(world / "level.dat"))
      return {world, space.filename().string() + ":" + folder.lexically_relative(space).generic_string()};
  }
  return {folder};
}
}  // namespace

std::string World::numericBlockName(int code) const {
  const auto found = modBlocks.find(code >> 4);
  return found != modBlocks.end() ? found->second : legacyBlockName(code >> 4, code & 15);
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

fs::path findWorldRoot(const fs::path& path) { return follow(path).root; }

World openWorld(const fs::path& path, const std::string& dimension) {
  const auto refuseNether = [](const std::string& id, const std::string& place) {
    if (id != kNether) return;
    throw InputError({place}, "the Nether has a roof, so it has no surface to mend",
                     "choose a dimension under open sky");
  };
  refuseNether(dimensionId(dimension), "--dimension");
  const Pointed pointed = follow(path);
  World world{.path = path.filename() == "level.dat" ? fs::absolute(path).parent_path() : path,
              .root = pointed.root,
              .dimension = dimension.empty() && !pointed.dimension.empty() ? pointed.dimension
                                                                           : dimensionId(dimension)};
  refuseNether(world.dimension, path.string());
  // Whoever names Bukkit's folder for another dimension does not mean the overworld beside it.
  const bool sibling = has(world.path / "level.dat") && plainPath(world.path) != world.root;
  if (sibling && world.dimension == kOverworld) refuseMissing(world.path, world.dimension);
  for (const fs::path& folder : dimensionFolders(world.root, world.dimension)) {
    const auto chunks = std::make_shared<RegionFolder>(folder / "region");
    if (chunks->empty()) continue;
    world.folder = folder;
    world.chunks = chunks;
    break;
  }
  if (!world.chunks) {
    const auto loose = std::make_shared<RegionFolder>(world.path);
    if (loose->empty() || world.dimension != kOverworld) refuseMissing(world.path, world.dimension);
    world.chunks = loose;
  }
  const auto beside = [&](RecordKind kind) {
    return std::make_shared<RegionFolder>(world.folder.empty() ? fs::path()
                                                               : world.folder / folderName(kind));
  };
  world.entities = beside(RecordKind::Entities);
  world.poi = beside(RecordKind::Poi);
  world.dataFolder = (world.folder.empty() ? world.path / ".." : world.folder) / "data";
  readLevel(world);
  return world;
}
}  // namespace seam
