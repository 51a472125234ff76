#include "apps/jobs/plan_export.h"

#include <fmt/format.h>

#include <list>

#include "apps/jobs/npy.h"
#include "libsurvey/files.h"

namespace seam {
namespace {
/// `tileAt(TilePos)` gives a function from a slot within that tile to its value.
template <class T, class TileAt>
void appendLayer(OutputFile& file, const Box& bounds, TileAt tileAt) {
  file.append(npyHeader<T>(bounds));
  std::vector<T> row(static_cast<std::size_t>(bounds.width()));
  for (int z = bounds.z0; z <= bounds.z1; ++z) {
    const Box line{bounds.x0, z, bounds.x1, z};
    T* next = row.data();
    forEachSquare<TilePos>(line, [&](TilePos at) {
      const auto valueAt = tileAt(at);
      forEachColumn(at.box().clippedTo(line),
                    [&](Column c) { *next++ = static_cast<T>(valueAt(TileLayout::withinTile(c))); });
    });
    file.append({reinterpret_cast<const char*>(row.data()), row.size() * sizeof(T)});
  }
}

template <class Tile>
auto valuesOf(Tile tile) {
  return [tile](Slot slot) { return tile[slot]; };
}

std::string describe(const Land& land, const Config& config) {
  return fmt::format(
      R"({{"origin": [{}, {}], "bandWidth": {}, "seaSurface": {}, "maxFallDrop": {}, "zones": ["{}"]}})"
      "\n",
      land.bounds.x0, land.bounds.z0, config.bandWidth, land.seaSurface, config.maxFallDrop,
      fmt::join(kZoneNames, R"(", ")"));
}
}  // namespace

void exportPlan(const Land& land, const Plan& plan, const Config& config,
                const std::filesystem::path& folder) {
  const Landscape after{land, plan};
  const Box& bounds = land.bounds;
  // All are committed together, so that a failure cannot leave the layers of two plans side by side.
  std::list<OutputFile> files;
  const auto open = [&](const char* name) -> OutputFile& { return files.emplace_back(folder / name); };
  const auto trait = [&](Trait wanted) {
    return [&plan, wanted](TilePos at) {
      return [wanted, traits = plan.traits.tileAt(at)](Slot slot) { return traits[slot].has(wanted); };
    };
  };

  appendLayer<Height>(open("ground_before.npy"), bounds,
                      [&](TilePos at) { return valuesOf(land.ground.tileAt(at)); });
  appendLayer<Height>(open("water_before.npy"), bounds,
                      [&](TilePos at) { return valuesOf(land.water.tileAt(at)); });
  appendLayer<Height>(open("ground.npy"), bounds, [&](TilePos at) { return valuesOf(after.ground(at)); });
  appendLayer<Height>(open("water.npy"), bounds, [&](TilePos at) { return valuesOf(after.water(at)); });
  appendLayer<std::uint8_t>(open("keep.npy"), bounds, [&](TilePos at) {
    return [keep = after.keep(at), marks = land.marks.tileAt(at)](Slot slot) {
      return marks[slot].has(Mark::Damaged) ? Keep::Protected : keep[slot];
    };
  });
  appendLayer<std::uint8_t>(open("zone.npy"), bounds,
                            [&](TilePos at) { return valuesOf(plan.zone.tileAt(at)); });
  appendLayer<std::uint8_t>(open("fall.npy"), bounds, trait(Trait::Fall));
  appendLayer<std::uint8_t>(open("belt.npy"), bounds, trait(Trait::Belt));
  appendLayer<std::uint8_t>(open("biome.npy"), bounds, trait(Trait::Biome));
  open("meta.json").append(describe(land, config));
  for (OutputFile& file : files) file.commit();
}
}  // namespace seam
