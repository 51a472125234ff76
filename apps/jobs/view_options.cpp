#include "apps/jobs/view_options.h"

#include <fmt/format.h>

#include <charconv>

#include "apps/jobs/arguments.h"
#include "libsurvey/box_text.h"
#include "libsurvey/error.h"
#include "preview/draw/viewport.h"

namespace seam {
namespace {
Overlays parseOverlays(const std::vector<std::string>& lists) {
  std::vector<std::string_view> names(kOverlayNames.begin(), kOverlayNames.end());
  names.emplace_back("none");
  Overlays overlays;
  for (const std::string_view list : lists) {
    for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
      end = std::min(list.find(',', start), list.size());
      const std::size_t bit = choose(list.substr(start, end - start), names, "--overlay", "overlay");
      if (bit < kOverlayNames.size()) overlays.set(static_cast<Overlay>(1U << bit));
    }
  }
  return overlays;
}

void requireView(const Look& look, View view, const std::string& flag) {
  if (look.view == view) return;
  const std::string_view name = kViewNames[static_cast<std::size_t>(view)];
  throw InputError({flag}, fmt::format("only the {} view takes it", name),
                   fmt::format("add --view {}", name));
}
}  // namespace

std::vector<Option> viewOptionRows(ViewOptions& options) {
  return {
      {"--view", &options.view, "VIEW", fmt::format("{}; the default is plan", fmt::join(kViewNames, ", ")),
       false, wordsOf(kViewNames)},
      {"--overlay", &options.overlays, "A,B",
       fmt::format("Any of {}, or none; the default is biome,ruins", fmt::join(kOverlayNames, ", ")), false,
       wordsOf(kOverlayNames)},
      {"--scale", &options.scale, "N", "Pixels a column, from 1/64 to 64; the default fits a screen"},
      {"--bare", &options.bare, "", "The grid alone, with no legend or margin"},
      {"--crop", &options.crop, "BOX", "Zoom in on X0,Z0,X1,Z1"},
      {"--from", &options.from, "SIDE", "Where the iso view looks from: se (the default), sw, nw or ne",
       false, wordsOf(kSideNames)},
      {"--line", &options.line, "X0,Z0,X1,Z1", "Where the section view cuts; the default crosses the base"}};
}

Look parseLook(const ViewOptions& options) {
  Look look{.bare = options.bare};
  if (!options.view.empty())
    look.view = static_cast<View>(choose(options.view, kViewNames, "--view", "view"));
  if (!options.overlays.empty()) look.overlays = parseOverlays(options.overlays);
  if (!options.scale.empty()) look.scale = parseScale(options.scale);
  if (!options.crop.empty()) look.crop = parseBox(options.crop, "--crop");
  if (!options.from.empty()) {
    requireView(look, View::Iso, "--from");
    look.side = static_cast<Side>(choose(options.from, kSideNames, "--from", "side"));
  }
  if (!options.line.empty()) {
    requireView(look, View::Section, "--line");
    look.line = parseLine(options.line, "--line");
  }
  return look;
}

std::string flagsOf(const Look& look) {
  std::string flags = fmt::format("--view {}", kViewNames[static_cast<std::size_t>(look.view)]);
  if (look.overlays != Look{}.overlays) {
    std::vector<std::string_view> names;
    for (std::size_t bit = 0; bit < kOverlayNames.size(); ++bit) {
      if (look.overlays.has(static_cast<Overlay>(1U << bit))) names.push_back(kOverlayNames[bit]);
    }
    if (names.empty()) names.emplace_back("none");
    flags += fmt::format(" --overlay {}", fmt::join(names, ","));
  }
  if (look.scale > 0) flags += fmt::format(" --scale {}", look.scale);
  if (look.bare) flags += " --bare";
  if (const auto& box = look.crop) flags += fmt::format(" --crop {}", boxText(*box));
  if (look.view == View::Iso)
    flags += fmt::format(" --from {}", kSideNames[static_cast<std::size_t>(look.side)]);
  if (const auto& line = look.line) {
    flags += fmt::format(" --line {},{},{},{}", line->first.x, line->first.z, line->second.x, line->second.z);
  }
  return flags;
}

double parseScale(const std::string& text) {
  const bool fraction = text.starts_with("1/");
  const char* const end = text.data() + text.size();
  double value = 0;
  const bool number = std::from_chars(text.data() + (fraction ? 2 : 0), end, value).ptr == end && value > 0;
  const double scale = number && fraction ? 1 / value : value;
  if (number && scale >= Viewport::kLeastScale && scale <= Viewport::kMostScale) return scale;
  throw InputError({"--scale"}, fmt::format("\"{}\" is not a number from 1/64 to 64", text),
                   "give the pixels a column, such as 3, 0.5 or 1/4");
}
}  // namespace seam
