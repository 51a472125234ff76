#include "apps/jobs/palette_file.h"

#include <fmt/core.h>

#include "configs/built_in.h"
#include "libsurvey/files.h"
#include "libworld/era/exists.h"
#include "libworld/era/vanilla_blocks.h"
#include "libworld/era/versions.h"
#include "libworld/era/words.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, 2> kBuiltInPalettes{"vanilla", "tinfoil"};

void overlayBuiltIn(RolePalette& palette, std::string_view name) {
  const std::string file = fmt::format("roles/{}.json", name);
  const Document document = Document::parse(builtInFile(file), file);
  palette.overlay(Field(document));
}

/// Calls visit(place in the file, choices) for each role, then for each block that is swapped.
template <class Visit>
void forEachChoices(const RolePalette& palette, Visit visit) {
  for (std::size_t i = 0; i < kRoleNames.size(); ++i)
    visit(fmt::format("/roles/{}", kRoleNames[i]), palette.choices(static_cast<Role>(i)));
  for (const auto& [block, choices] : palette.swaps()) visit("/blocks/" + block, choices);
}

/// A slip in a vanilla name would otherwise pass for a block that is too new, and fall back unseen.
void refuseUnknownBlocks(const RolePalette& palette, const std::string& file) {
  forEachChoices(palette, [&](const std::string& place, const RolePalette::Choices& choices) {
    for (const std::string& state : choices) {
      if (state.empty() || blockExists(state, kNewestKnownVersion)) continue;
      const std::string name = state.substr(0, state.find('['));
      const std::vector<std::string> names = vanillaBlockNames();
      const std::string hint = suggest(name, std::vector<std::string_view>(names.begin(), names.end()));
      throw InputError({file, "at " + place}, fmt::format("the game has no block \"{}\"", name),
                       hint.ends_with('?') ? hint : "use today's name, or a mod's with its namespace");
    }
  });
}
}  // namespace

void refuseModBlocks(const RolePalette& palette, const World& world) {
  if (!world.neverModded) return;
  forEachChoices(palette, [&](const std::string&, const RolePalette::Choices& choices) {
    if (choices.empty() || choices.front().empty() || isVanilla(choices.front())) return;
    throw InputError({"--palette"},
                     fmt::format("it builds with {}, and {} has never been opened with a mod, so the game "
                                 "would load that block as air",
                                 choices.front(), world.path.string()),
                     "open the world once with the mod installed, or use vanilla blocks");
  });
}

bool isPaletteFile(const std::string& name) {
  return !name.empty() && !std::ranges::contains(kBuiltInPalettes, name);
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
  refuseUnknownBlocks(palette, name);
  return palette;
}
}  // namespace seam
