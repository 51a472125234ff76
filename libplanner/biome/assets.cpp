#include "libplanner/biome/assets.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ranges>

#include "libsurvey/json_text.h"
#include "libsurvey/letters.h"

namespace seam {
namespace {
constexpr int kMaxAssetDepth = 256;  // a node and its list of inputs are two levels
constexpr std::array<std::string_view, 3> kAssetKindNames{"a density", "positions", "a curve"};

/// What a node is, going by the key that it stands under. Types such as Constant are shared by many kinds.
std::optional<AssetKind> kindUnder(std::string_view key) {
  if (key == "Inputs" || key == "FieldFunction" || key.ends_with("Density")) return AssetKind::Density;
  if (key.ends_with("Positions")) return AssetKind::Positions;
  if (key.ends_with("Curve") || key == "Curves") return AssetKind::Curve;
  return std::nullopt;
}

template <class Visit>
void forEachExport(const Field& field, std::optional<AssetKind> kind, const Visit& visit) {
  constexpr std::size_t kAny = ~std::size_t{0};
  if (field.isList()) {
    for (const Field& item : field.items(0, kAny)) forEachExport(item, kind, visit);
  } else if (field.isTable()) {
    if (const Field name = field["ExportAs"]; name.isText() && !name.text().empty()) {
      if (field["Type"].isText() && field["Type"].text() == "Exported") kind = AssetKind::Density;
      if (kind) visit(*kind, name.text(), field);
    }
    for (const Field& member : field.members(kAny)) {
      if (!member.key().starts_with('$')) forEachExport(member, kindUnder(member.key()), visit);
    }
  }
}

/// A file's top node has no key, so its folder tells.
AssetKind kindOfFile(const std::string& name) {
  std::string path = lowerCase(name);
  std::ranges::replace(path, '\\', '/');
  const auto place = [&](std::string_view folder) { return path.rfind(folder) + 1; };  // 0 if absent
  if (place("/positions/") > place("/density/")) return AssetKind::Positions;
  return place("/curves/") > place("/density/") ? AssetKind::Curve : AssetKind::Density;
}

/// Saves parsing most of a pack, and keeps a fault in an unrelated file from stopping the work.
bool mayExport(std::string_view text, const std::string& name) {
  const bool plain = !text.contains('\0') && !text.contains("\\u") && !text.contains("\\/");
  return !plain || (text.contains(quoteJson(name)) && text.contains("ExportAs"));
}
}  // namespace

Assets::Assets(std::vector<AssetFile> files) {
  files_.reserve(files.size());
  for (AssetFile& file : files) files_.push_back({std::move(file)});
}

const std::string& Assets::text(std::size_t file) {
  if (!files_[file].text) files_[file].text = files_[file].source.read();
  return *files_[file].text;
}

Field Assets::root(std::size_t file) {
  File& entry = files_[file];
  if (!entry.document) {
    const std::string& name = entry.source.name;
    entry.document = {std::make_shared<const nlohmann::json>(
                          parseJson(text(file), name, RepeatedKeys::LastWins, kMaxAssetDepth)),
                      {name}};
    forEachExport(Field(*entry.document), kindOfFile(name),
                  [&](AssetKind kind, const std::string& exportAs, const Field& node) {
                    entry.exports[{kind, exportAs}].push_back(node);
                  });
    entry.document->slips = &warnings_;
  }
  return Field(*entry.document);
}

std::vector<std::string> Assets::keysInOrder(const Field& table) {
  using Event = nlohmann::json::parse_event_t;
  std::vector<std::string> keys;
  bool inside = false;
  const auto note = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (event != Event::key) return true;
    const auto& key = parsed.get_ref<const std::string&>();
    if (depth == 1) inside = key == table.key();
    if (depth == 1 && inside) keys.clear();
    if (depth == 2 && inside) keys.push_back(key);
    return depth == 1 && inside;
  };
  [[maybe_unused]] const auto kept = nlohmann::json::parse(text(files_.size() - 1), note, true, true);
  return keys;
}

Field Assets::exported(AssetKind kind, const Field& name) {
  const Export wanted{kind, name.text()};
  if (const auto known = found_.find(wanted); known != found_.end()) return known->second;
  std::optional<Field> winner;
  for (std::size_t i = files_.size(); i-- > 0;) {
    if ((winner && files_[i].source.builtIn) || !mayExport(text(i), name.text())) continue;
    (void)root(i);
    const std::vector<Field>& nodes = files_[i].exports[wanted];
    for (const Field& node : std::views::reverse(nodes)) {
      if (winner) {
        warnings_.insert(fmt::format("{:.80} is exported by both {} and {}; the latter wins",
                                     quoteJson(name.text()), node.file(), winner->file()));
      } else {
        winner = node;
      }
    }
  }
  if (!winner) {
    name.fail(fmt::format("no asset exports {} named {:.80}", kAssetKindNames[static_cast<std::size_t>(kind)],
                          quoteJson(name.text())),
              "pass the pack that has it with --assets DIR; the name is a node's ExportAs, in the same case");
  }
  return found_.emplace(wanted, *winner).first->second;
}

std::optional<Field> Assets::biome(const std::string& id) {
  const std::string wanted = lowerCase(id);
  for (const Field& member : structure()["BiomeAssets"].members(kMostAssetItems)) {
    if (lowerCase(std::string(member.key())) == wanted) return member;
  }
  for (std::size_t i = files_.size(); i-- > 0 && !wanted.empty();) {
    if (files_[i].source.biome == wanted) return root(i);
  }
  return std::nullopt;
}

std::vector<std::string_view> Assets::biomeIds() const {
  std::vector<std::string_view> ids;
  for (const File& file : files_) {
    if (!file.source.biome.empty()) ids.emplace_back(file.source.biome);
  }
  return ids;
}
}  // namespace seam
