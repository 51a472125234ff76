#include "apps/jobs/palette_file.h"

#include <fmt/core.h>

#include "configs/built_in.h"
#include "libsurvey/files.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, 2> kBuiltInPalettes{"vanilla", "tinfoil"};

void overlayBuiltIn(RolePalette& palette, std::string_view name) {
  const std::string file = fmt::format("roles/{}.json", name);
  const Document document = Document::parse(builtInFile(file), file);
  palette.overlay(Field(document));
}
}  // namespace

bool isPaletteFile(const std::string& name) {
  return !name.empty() && std::ranges::count(kBuiltInPalettes, name) == 0;
}

RolePalette loadPalette(const std::string& name) {
  constexpr std::size_t kMaxPaletteBytes = std::size_t{1} << 20;
  RolePalette palette;
  overlayBuiltIn(palette, kBuiltInPalettes.front());
  if (!isPaletteFile(name)) {
    if (!name.empty() && name != kBuiltInPalettes.front()) overlayBuiltIn(palette, name);
    return palette;
  }
  std::error_code ignored;
  if (extensionOf(name).empty() && !std::filesystem::exists(name, ignored)) {
    throw InputError({"--palette"}, fmt::format("there is no palette or file \"{}\"", name),
                     suggest(name, kBuiltInPalettes));
  }
  const Document document = Document::parse(readFile(name, kMaxPaletteBytes), name);
  if (!Field(document).isTable()) Field(document).expected("a table with `roles`");
  palette.overlay(Field(document));
  return palette;
}
}  // namespace seam
