#include "apps/jobs/ruin_pieces.h"

#include <fmt/core.h>

#include "apps/jobs/declaration_file.h"
#include "configs/built_in.h"
#include "libsurvey/files.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

struct Source {
  const BuiltInFile* builtIn = nullptr;
  fs::path file;  // wins, if there is one
};

std::map<std::string, Source> listSources(const Config& config) {
  std::map<std::string, Source> sources;
  std::vector<std::string_view> names;
  for (const BuiltInFile& file : builtInFiles()) {
    if (!file.name.starts_with("ruins/")) continue;
    names.emplace_back(sources.emplace(fs::path(file.name).stem().string(), Source{&file, {}}).first->first);
  }
  for (const auto& [name, file] : config.ruinPieces) {
    if (file.empty() && !sources.contains(name)) {
      throw InputError({"ruinPieces"}, fmt::format("there is no piece \"{}\" to remove", name),
                       suggest(name, names));
    }
  }
  for (const auto& [name, file] : config.ruinPieces) {
    sources[name].file = file;
    if (file.empty()) sources.erase(name);
  }
  return sources;
}

Document documentOf(const BuiltInFile& file) { return Document::parse(file.bytes, std::string(file.name)); }

/// A structure's declaration, or a bare template.
Structure readPiece(const Document& document, const TemplateSource& templates, BlockTable& blocks) {
  const Field table(document);
  if (table["elements"]) {
    const Document usual = Document::parse(builtInFile("bare_ruin.json"), "bare_ruin.json");
    return readStructure("", Field(usual), table, blocks);
  }
  table.only({"key", "displayName"}, kStructureKeys);
  Document loaded;
  return readStructure("", table, findTemplate(table, templates, loaded), blocks);
}

Structure readUsersPiece(const fs::path& file, const Config& config, BlockTable& blocks) {
  std::vector<fs::path> read;
  if (extensionOf(file) != ".lua") return readPiece(readDocument(file), templatesBeside(file, read), blocks);
  Declarations declared(blocks, templatesBeside(file, read));
  runScriptFile(file, declared, {.seed = config.seed});
  if (declared.structures().size() != 1) {
    throw InputError({file.string()}, fmt::format("it declares {} structures", declared.structures().size()),
                     "a ruin piece's script declares one");
  }
  return declared.structures().front();
}

Structure loadPiece(const std::string& name, const Source& source, const Config& config, BlockTable& blocks) {
  Structure piece = source.file.empty() ? readPiece(documentOf(*source.builtIn), {}, blocks)
                                        : readUsersPiece(source.file, config, blocks);
  piece.key = name;
  if (piece.ruinFamily) return piece;
  if (source.builtIn != nullptr) {
    const Document replaced = documentOf(*source.builtIn);
    piece.ruinFamily = Field(replaced)["family"].word(kRuinFamilyNames);
  } else {
    piece.ruinFamily =
        static_cast<std::size_t>(name.starts_with("eldorado") ? RuinFamily::Eldorado : RuinFamily::Atlantean);
  }
  return piece;
}
}  // namespace

RuinSet loadRuinPieces(const Config& config, const Workers& workers) {
  RuinSet set{std::make_shared<BlockTable>(BlockClassifier(config.blockClasses))};
  if (config.ruinSpacing == 0) return set;
  const std::map<std::string, Source> listed = listSources(config);
  const std::vector<std::pair<std::string, Source>> sources(listed.begin(), listed.end());
  std::vector<Structure> pieces(sources.size());
  workers.parallelFor(sources.size(), [&](std::size_t i) {
    pieces[i] = loadPiece(sources[i].first, sources[i].second, config, *set.blocks);
  });
  for (Structure& piece : pieces) set.families[*piece.ruinFamily].push_back(std::move(piece));
  return set;
}
}  // namespace seam
