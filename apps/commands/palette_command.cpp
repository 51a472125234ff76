#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/console.h"
#include "apps/jobs/palette_file.h"
#include "apps/jobs/ruin_pieces.h"
#include "libsurvey/json_text.h"
#include "preview/draw/colour.h"
#include "preview/draw/text.h"
#include "preview/palette_probe/palette_probe.h"

namespace seam {
namespace {
struct PaletteArguments {
  std::string palette;
  std::vector<std::string> textures;
  bool json = false;
};

Exit probeColours(const PaletteArguments& arguments, const Workers& workers) {
  const std::vector<ProbedBlock> probed =
      probePalette(loadPalette(arguments.palette), *loadRuinPieces(defaultConfig(), workers).blocks,
                   Textures({arguments.textures.begin(), arguments.textures.end()}));
  const auto strays = std::ranges::count(probed, ColourFamily::Stray, &ProbedBlock::family);
  const auto textured = std::ranges::count(probed, true, &ProbedBlock::fromTexture);
  if (!arguments.textures.empty() && textured == 0) logWarning("--textures: no block has a texture there");
  nlohmann::json rows = nlohmann::json::array();
  for (const ProbedBlock& block : probed) {
    const std::string colour = fmt::format("#{:06x}", packed(block.colour));
    const std::string_view family = kColourFamilyNames[static_cast<std::size_t>(block.family)];
    const std::string_view source = block.fromTexture ? "texture" : "table";
    rows.push_back({{"use", block.use},
                    {"block", block.block},
                    {"colour", colour},
                    {"family", family},
                    {"source", source}});
    if (arguments.json) continue;
    (block.family == ColourFamily::Stray ? printResult : printSummary)(
        fmt::format("{:<7} {} {:<8} {:<17} {}", family, colour, source, block.use, block.block));
  }
  if (arguments.json) {
    printResult(toText({{"strays", strays}, {"blocks", rows}}));
  } else {
    printSummary(fmt::format("{}, {} by texture; {} outside the seam's colours",
                             counted(probed.size(), "block"), textured, strays));
  }
  return strays == 0 ? Exit::Done : Exit::No;
}
}  // namespace

Command paletteCommand() {
  const auto arguments = std::make_shared<PaletteArguments>();
  return {"palette",
          "Check the colours of the blocks that a fold builds with",
          "Examples:\n"
          "  seam palette\n"
          "  seam palette mine.json --textures client.jar --textures pack.zip",
          {{"PALETTE", &arguments->palette, "NAME|FILE", "vanilla (the default), tinfoil, or a file"},
           {"--textures", &arguments->textures, "PACK",
            "A client jar, mod or resource pack to read colours from; repeats, and later ones win"},
           {"--json", &arguments->json, "", "Print the result as JSON"}},
          [arguments](const Workers& workers) { return probeColours(*arguments, workers); }};
}
}  // namespace seam
