#pragma once
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libplanner/structure/field.h"

namespace seam {
/// One JSON file of a pack. It is read only if something is looked for in it.
struct AssetFile {
  std::string name;  // its path, for messages
  std::function<std::string()> read;
  std::string biome;     // if it is a biome's file, that biome's id in lower case
  bool builtIn = false;  // another file may replace what it exports, with no warning
};

/// Each has a namespace of its own.
enum class AssetKind : std::uint8_t { Density, Positions, Curve };

/// A world structure's file, and those that it may import from. Where two give the same name the later wins.
class Assets {
 public:
  /// The last file is the structure's own.
  explicit Assets(std::vector<AssetFile> files);
  Assets(const Assets&) = delete;
  Assets& operator=(const Assets&) = delete;

  [[nodiscard]] Field structure() { return root(files_.size() - 1); }
  /// The keys of one of the structure's tables, in the file's order.
  [[nodiscard]] std::vector<std::string> keysInOrder(const Field& table);

  /// The node whose ExportAs is this name. Throws InputError, at `name`, if there is none.
  [[nodiscard]] Field exported(AssetKind kind, const Field& name);
  /// From the structure's own BiomeAssets, or else the file of that name. Letter case does not count.
  [[nodiscard]] std::optional<Field> biome(const std::string& id);
  [[nodiscard]] std::vector<std::string_view> biomeIds() const;

  /// Of names that were looked up and are exported twice, and of keys that seem misspelt.
  [[nodiscard]] const std::set<std::string>& warnings() const { return warnings_; }

 private:
  using Export = std::pair<AssetKind, std::string>;
  struct File {
    AssetFile source;
    std::optional<std::string> text;
    std::optional<Document> document;
    std::map<Export, std::vector<Field>> exports;
  };

  const std::string& text(std::size_t file);
  Field root(std::size_t file);

  std::vector<File> files_;
  std::map<Export, Field> found_;
  std::set<std::string> warnings_;
};

/// The longest list that an asset may hold.
inline constexpr std::size_t kMostAssetItems = 10'000;
}  // namespace seam
