// Jobs never write to a world: they write to this, and it is committed once, or for a dry run, dropped.
#pragma once
#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "libworld/world.h"

namespace seam {
/// A record, or that there is none.
using MaybeRecord = std::optional<ChunkRecord>;
/// A plain file's bytes, or that there is none.
using MaybeFile = std::optional<std::string>;

struct RecordKey {
  RecordKind kind = RecordKind::Region;
  ChunkPos at;
  friend auto operator<=>(const RecordKey&, const RecordKey&) = default;
};

/// Changes to one dimension, held in memory over what is saved. Any number of threads may call it at once.
class StagedWorld {
 public:
  explicit StagedWorld(World saved);
  /// A further layer of changes. `below` must outlive it.
  explicit StagedWorld(const StagedWorld* below);

  /// The world as it will be: its `chunks`, `entities` and `poi` show every change, even later ones.
  [[nodiscard]] const World& world() const { return world_; }
  /// The world without this layer's changes.
  [[nodiscard]] const World& before() const { return before_; }

  /// As world().records(kind).read(): false if there is none. Throws DamagedData.
  [[nodiscard]] bool read(RecordKind kind, ChunkPos at, ChunkRecord& record) const;
  /// Of any size. One that equals the saved record is no change, and is not written.
  void put(RecordKind kind, ChunkPos at, ChunkRecord record);
  /// It need not exist.
  void erase(RecordKind kind, ChunkPos at);
  /// One or the other.
  void stage(RecordKey key, MaybeRecord record);

  /// A plain file's `name` is its path from the world's root, with slashes, and starts with "datapacks/".
  /// These throw InputError.
  [[nodiscard]] MaybeFile readFile(const std::string& name) const;
  /// Put every file that the job needs, even one that is there already: it then outlasts the undo of the job
  /// that first brought it.
  void putFile(const std::string& name, std::string bytes);
  void eraseFile(const std::string& name);

  /// What was put or erased in this layer, in order.
  [[nodiscard]] std::vector<RecordKey> stagedRecords() const;
  [[nodiscard]] std::vector<std::string> stagedFiles() const;

 private:
  class Layer;
  void stageFile(const std::string& name, MaybeFile bytes);

  World before_;
  World world_;
  const StagedWorld* below_ = nullptr;
  std::array<std::shared_ptr<Layer>, std::size(kRecordKinds)> layers_;
  mutable std::mutex filing_;
  std::map<std::string, MaybeFile> files_;
};

/// Whether a job may stage a file of this name: it cannot leave the world's datapacks folder.
[[nodiscard]] bool isStageableFile(std::string_view name);
}  // namespace seam
