#include "apps/jobs/declaration_file.h"

#include <fmt/core.h>

#include <chrono>

#include "apps/jobs/console.h"
#include "apps/jobs/structure_file.h"
#include "libsurvey/files.h"

namespace seam {
namespace {
namespace fs = std::filesystem;
constexpr std::size_t kMaxDocumentBytes = std::size_t{16} << 20;
constexpr std::chrono::seconds kScriptTime{5};
}  // namespace

Document readDocument(const fs::path& path) {
  if (extensionOf(path) == ".nbt") return readStructureFile(path);
  return Document::parse(readFile(path, kMaxDocumentBytes), path.string());
}

TemplateSource templatesBeside(const fs::path& file, std::vector<fs::path>& read) {
  return [file, &read](const std::string& name) -> std::optional<Document> {
    std::error_code ignored;
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path(), ignored);
    const fs::path path = fs::weakly_canonical(folder / name, ignored);
    if (const fs::path within = path.lexically_relative(folder); within.empty() || *within.begin() == "..") {
      throw InputError({file.string()},
                       fmt::format("the template \"{}\" lies outside this file's folder", name),
                       "copy it into that folder, or below it");
    }
    if (!fs::is_regular_file(path, ignored)) return std::nullopt;
    return readDocument(read.emplace_back(file.parent_path() / name));
  };
}

void runScriptFile(const fs::path& path, Declarations& declared, ScriptHost host) {
  using Clock = std::chrono::steady_clock;
  const std::string source = readFile(path, kMaxDocumentBytes);
  Clock::time_point deadline = Clock::now() + kScriptTime;
  host.outOfTime = [&] { return Clock::now() > deadline; };
  host.print = [&](std::string_view line) { logNote(fmt::format("{}: {}", path.filename().string(), line)); };
  if (host.world) {
    // Reading the land is not the script's time.
    host.world = [&, load = host.world]() -> EditSet& {
      const Clock::time_point start = Clock::now();
      EditSet& world = load();
      deadline += Clock::now() - start;
      return world;
    };
  }
  runScript(source, path.string(), declared, host);
}
}  // namespace seam
