#include "preview/report/html_report.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "configs/built_in.h"
#include "libplanner/config/config_text.h"
#include "libsurvey/json_text.h"
#include "preview/map/map.h"
#include "preview/map/ruin_marks.h"
#include "preview/picture.h"
#include "preview/png.h"
#include "preview/report/json_report.h"
#include "preview/zlib/zlib_stream.h"

namespace seam {
namespace {
using nlohmann::json;

/// In the order of packTile, and of Trait's bits.
constexpr std::array kLayers{"groundBefore", "waterBefore", "top",    "biome", "ground", "water",
                             "keep",         "zone",        "traits", "edge",  "level",  "distance"};
constexpr std::array kTraits{"channel",    "fall",   "plunge",      "belt",
                             "seam biome", "felled", "worn margin", "embanked"};
constexpr std::array kSymbols{"none", "fill", "outline", "disc", "hatch", "ramp"};

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t group = 0; 3 * group < bytes.size(); ++group) {
    const std::string_view three = bytes.substr(3 * group, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < three.size(); ++i)
      bits |= std::uint32_t{static_cast<std::uint8_t>(three[i])} << (16 - 8 * i);
    for (std::size_t i = 0; i <= three.size(); ++i) text[4 * group + i] = kDigits[bits >> (18 - 6 * i) & 63];
  }
  return text;
}

std::string cssOf(Rgb colour) { return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b); }

std::string packTile(const PlannedLand& planned, TilePos at) {
  Buffer<std::uint8_t> bytes(kLayers.size() * kTileArea * 2);
  std::uint8_t* into = bytes.data();
  const auto add = [&](auto tile, auto numberOf) {
    for (const auto value : tile) {
      const int number = numberOf(value);
      *into++ = static_cast<std::uint8_t>(number);
      *into++ = static_cast<std::uint8_t>(number >> 8);
    }
  };
  const auto plain = [](auto value) { return static_cast<int>(value); };
  const auto [land, plan] = planned.landscape();
  add(land.ground.tileAt(at), plain);
  add(land.water.tileAt(at), plain);
  add(land.top.tileAt(at), plain);
  add(land.biome.tileAt(at), plain);
  add(planned.landscape().ground(at), plain);
  add(planned.landscape().water(at), plain);
  add(planned.landscape().keep(at), plain);
  add(plan.zone.tileAt(at), plain);
  add(plan.traits.tileAt(at), [](Traits traits) { return traits.bits; });
  add(plan.edge.tileAt(at), plain);
  add(plan.level.tileAt(at), plain);
  add(plan.distance.tileAt(at),
      [](float blocks) { return static_cast<int>(std::round(std::min(blocks, 3000.0F) * 10)); });
  const Buffer<std::uint8_t> packed = packTightly(bytes, 1);
  return base64({reinterpret_cast<const char*>(packed.data()), packed.size()});
}

json tilesOf(const PlannedLand& planned, const Workers& workers) {
  const std::span<const TilePos> tiles = planned.land.layout().tiles();
  std::vector<std::string> packed(tiles.size());
  workers.parallelFor(tiles.size(), [&](std::size_t i) { packed[i] = packTile(planned, tiles[i]); });
  json byPlace = json::object();
  for (std::size_t i = 0; i < tiles.size(); ++i)
    byPlace[fmt::format("{},{}", tiles[i].x, tiles[i].z)] = std::move(packed[i]);
  return byPlace;
}

json gridOf(const Scene& scene, const PlannedLand& planned, const Workers& workers) {
  const Box& box = planned.land.bounds;
  const Viewport viewport{box, box.area() <= 500'000 ? std::min(2.0, Viewport::fitting(box, 4096).scale)
                                                     : std::min(1.0, Viewport::fitting(box, 4096).scale)};
  const auto picture = [&](View view, Overlays overlays) {
    Image image(viewport.width(), viewport.height());
    drawMap(Canvas(image), {scene, planned, view, overlays, viewport}, workers);
    return "data:image/png;base64," + base64(encodePng(image, workers));
  };
  json grid{{"box", {box.x0, box.z0, box.x1, box.z1}},
            {"scale", viewport.scale},
            {"blocks", planned.land.blockNames},
            {"biomes", planned.land.biomeNames}};
  grid["tiles"] = tilesOf(planned, workers);
  grid["pictures"]["biome"] = picture(View::Plan, {static_cast<Overlays::Bits>(Overlay::Biome)});
  for (const View view : {View::Plan, View::Before, View::Zones, View::Levels, View::CutFill}) {
    grid["pictures"][std::string(kViewNames[static_cast<std::size_t>(view)])] = picture(view, {});
  }
  return grid;
}

json jsonOf(const Legend& legend) {
  json sections = json::array();
  for (const LegendSection& section : legend) {
    json entries;
    for (const LegendEntry& entry : section.entries) {
      std::vector<std::string> colours(entry.colours.size());
      std::ranges::transform(entry.colours, colours.begin(), cssOf);
      entries.push_back({{"symbol", kSymbols[static_cast<std::size_t>(entry.symbol)]},
                         {"colours", colours},
                         {"label", entry.label},
                         {"value", entry.value},
                         {"ticks", entry.ticks}});
    }
    if (!entries.empty()) sections.push_back({{"heading", section.heading}, {"entries", entries}});
  }
  return sections;
}

void addRuins(json& data, const Scene& scene) {
  data["footprints"] = json::array();
  for (const PlannedLand& planned : scene.lands) {
    for (const Ruin& ruin : planned.ruins.placed) {
      json columns = json::array();
      for (const Column c : ruin.footprint) columns.push_back({c.x, c.z});
      data["footprints"].push_back(
          {{"piece", ruin.piece}, {"colour", cssOf(familyColour(ruin.family))}, {"columns", columns}});
    }
  }
  for (std::size_t rank = 0; const auto& [reason, count] : scene.figures.rejections) {
    data["reasonColours"][std::string(reason)] = cssOf(reasonColour(rank++));
  }
}

/// JSON that cannot end the script element that holds it, whatever its strings say.
std::string inert(const json& data) {
  const std::string text = toText(data);
  std::string safe;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('<', start), text.size());
    safe.append(text, start, end - start).append(end < text.size() ? "\\u003c" : "");
  }
  return safe;
}
}  // namespace

std::string htmlReport(const Scene& scene, const Workers& workers) {
  json data{{"subtitle", subtitleOf(scene)},
            {"config", toText(parseJson(configLine(scene.config), ""), 2)},
            {"layers", kLayers},
            {"traits", kTraits},
            {"zones", kZoneNames}};
  data["report"] = parseJson(jsonReport(scene, {}), "");
  for (const PlannedLand& planned : scene.lands) data["grids"].push_back(gridOf(scene, planned, workers));
  Overlays shown = Look{}.overlays;
  shown.set(Overlay::Rejected);
  for (const View view : {View::Plan, View::Zones, View::Levels, View::CutFill}) {
    data["legends"][std::string(kViewNames[static_cast<std::size_t>(view)])] =
        jsonOf(legendOf(scene, view, shown));
  }
  addRuins(data, scene);

  constexpr std::string_view kSlot = "{{data}}";
  const std::string_view page = builtInFile("report/page.html");
  const std::size_t slot = page.find(kSlot);
  return std::string(page.substr(0, slot)).append(inert(data)).append(page.substr(slot + kSlot.size()));
}
}  // namespace seam
