#include "tests/support/saved_world.h"

#include <fmt/core.h>
#include <xxhash.h>

#include "libsurvey/files.h"
#include "libworld/anvil/region_format.h"
#include "libworld/anvil/region_writer.h"
#include "libworld/world_view.h"

namespace seam::test {
namespace fs = std::filesystem;
namespace {
std::string digestOf(std::string_view bytes) {
  return fmt::format("{} bytes, {:x}", bytes.size(), XXH3_64bits(bytes.data(), bytes.size()));
}
}  // namespace

Digests contentsOf(const fs::path& world) {
  const World opened = openWorld(world);
  Digests contents = filesIn(world / "datapacks");
  std::erase_if(contents, [](const auto& file) { return file.first.ends_with(".seam-draft"); });
  Decompressor decompress;
  for (const RecordKind kind : kRecordKinds) {
    for (const ChunkPos at : opened.records(kind).list(kWholeWorld)) {
      ChunkRecord record;
      if (!opened.records(kind).read(at, record)) continue;
      contents[fmt::format("{} {},{}", folderName(kind), at.x, at.z)] =
          digestOf(decompress(record.compression, record.packed));
    }
  }
  return contents;
}

Digests filesIn(const fs::path& folder) {
  Digests files;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, none)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder).generic_string()] =
          digestOf(readFile(entry.path(), kMostNbtBytes));
  }
  return files;
}

std::string blockIn(const fs::path& world, BlockPos at, const std::string& dimension) {
  BlockTable blocks;
  std::vector<std::string> warnings;
  const World opened = openWorld(world, dimension);
  const Workers workers(1);
  const auto view = viewWorld(opened, Box::spanning(at.column(), at.column()), blocks, workers, warnings);
  return std::string(blocks.name(view->at(at)));
}

void saveWorld(const MadeWorld& made, const fs::path& world) {
  made.save(world);
  writeFile(world / "level.dat",
            rootBytes({{"Data", compound({{"DataVersion", intTag(made.dataVersion)}})}}));
}

void saveRecord(const fs::path& world, RecordKey key, const ChunkRecord& record) {
  const fs::path folder = world / folderName(key.kind);
  const fs::path file = folder / region_format::fileName(RegionPos::of(key.at.origin()));
  StagedWorld staged(openWorld(world));
  staged.put(key.kind, key.at, record);
  std::string bytes = fs::exists(file) ? readFile(file, kMostNbtBytes) : "";
  rewriteRegion(bytes, {&key.at, 1}, staged.world().records(key.kind), LargeRecords::External, 1);
  writeFile(file, bytes);
  if (isLarge(record)) writeFile(folder / region_format::externalName(key.at), record.packed);
}

void saveChunk(const fs::path& world, const MadeWorld& made, ChunkPos at) {
  saveRecord(world, {RecordKind::Region, at}, {Compression::None, made.encode().at(at)});
}

std::vector<std::string> copyJob(const std::string& source, const std::string& name,
                                 const std::string& kind) {
  return {programPath("copy_job"), "world", source, kind, name};
}
}  // namespace seam::test
