#include "apps/jobs/biomes_job.h"

#include <nlohmann/json.hpp>

#include "apps/jobs/arguments.h"
#include "apps/jobs/asset_packs.h"
#include "apps/jobs/biomes_summary.h"
#include "apps/jobs/npy.h"
#include "apps/jobs/watch_job.h"
#include "libsurvey/files.h"
#include "libsurvey/json_text.h"
#include "preview/biome_picture.h"
#include "preview/png.h"

namespace seam {
namespace {
constexpr int kWidestBiomeMap = 32'768;
constexpr int kBiomeMapPixels = 1200;

/// Writes the layers band by band, so that memory follows the map's width and not its area.
class BiomeExport {
 public:
  BiomeExport(const std::filesystem::path& folder, const WorldStructure& structure, const Box& area)
      : biomes_(folder / "biome.npy", area),
        density_(folder / "density.npy", area),
        edges_(folder / "edge_distance.npy", area),
        meta_(folder / "meta.json") {
    meta_.append(toText({{"origin", {area.x0, area.z0}},
                         {"biomes", structure.biomes},
                         {"transitionDistance", structure.transitionDistance},
                         {"edgeReach", structure.edgeReach()}}) +
                 '\n');
  }

  void startBand(const Box& band) {
    forEachLayer([&](auto& layer) { layer.start(band); });
  }
  void add(TilePos at, std::span<const double, kTileArea> density) {
    density_.set(at, [&](Slot i) { return density[i]; });
  }
  void add(const Blend& blend) {
    biomes_.set(blend.tile.at, [&](Slot i) { return blend.biomes[i]; });
    edges_.set(blend.tile.at, [&](Slot i) { return blend.edgeDistance(i); });
  }
  void endBand() {
    forEachLayer([](auto& layer) { layer.end(); });
  }
  void commit() {
    forEachLayer([](auto& layer) { layer.file.commit(); });
    meta_.commit();
  }

 private:
  template <class T>
  struct Layer {
    Layer(const std::filesystem::path& path, const Box& area) : file(path) {
      file.append(npyHeader<T>(area));
    }

    void start(const Box& next) {
      band = next;
      values.resize(static_cast<std::size_t>(band.area()));
    }
    template <class ValueAt>
    void set(TilePos at, ValueAt valueAt) {
      forEachColumn(at.box().clippedTo(band), [&](Column c) {
        values[static_cast<std::size_t>((c.z - band.z0) * band.width() + c.x - band.x0)] =
            valueAt(TileLayout::withinTile(c));
      });
    }
    void end() { file.append({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}); }

    OutputFile file;
    Box band;
    Buffer<T> values;
  };

  template <class Visit>
  void forEachLayer(Visit visit) {
    visit(biomes_);
    visit(density_);
    visit(edges_);
  }

  Layer<BiomeCode> biomes_;
  Layer<double> density_;
  Layer<double> edges_;
  OutputFile meta_;
};

Viewport biomeViewport(const BiomesOptions& options) {
  const Box area = options.area.empty() ? Box{-1024, -1024, 1023, 1023} : parseBox(options.area, "--area");
  if (std::max(area.width(), area.depth()) > kWidestBiomeMap) {
    throw InputError({"--area"},
                     fmt::format("{}x{} is past the limit of {} blocks a side", area.width(), area.depth(),
                                 kWidestBiomeMap),
                     "map it in parts: they join exactly");
  }
  return options.scale.empty() ? Viewport::fitting(area, kBiomeMapPixels)
                               : Viewport{area, parseScale(options.scale)};
}

RangeReport mapBiomes(const WorldStructure& structure, const Box& area, std::optional<BiomePicture>& picture,
                      std::optional<BiomeExport>& layers, const Workers& workers) {
  constexpr int kColumnsABand = 1 << 22;
  const int rows = std::max(kColumnsABand / area.width() / RegionPos::kSide, 1) * RegionPos::kSide;
  const Progress progress = showProgress("mapping");
  RangeCensus census(structure, area, workers.vectorTarget());
  for (int north = RegionPos::of(area.northWest()).origin().z; north <= area.z1; north += rows) {
    const Box band = area.clippedTo({area.x0, north, area.x1, north + rows - 1});
    const SharedLayout tiles = TileLayout::covering(band);
    if (layers) layers->startBand(band);
    const Grid<BiomeCode> biomes = chooseBiomes(structure, *tiles, workers, [&](TilePos at, auto density) {
      census.count(at, density);
      if (layers) layers->add(at, density);
    });
    forEachBlend(structure, biomes, *tiles, workers, [&](const Blend& blend) {
      census.count(blend);
      if (picture) picture->paint(blend, workers.vectorTarget());
      if (layers) layers->add(blend);
    });
    if (layers) layers->endBand();
    progress(static_cast<std::size_t>(band.z1 + 1 - area.z0), static_cast<std::size_t>(area.depth()));
  }
  return census.finish();
}

void drawBiomes(const BiomesOptions& options, const Viewport& viewport, const FileOpened& opened,
                const Workers& workers) {
  Timings timings;
  std::vector<std::filesystem::path> inputs;
  Assets assets(listAssets(options.structure, options.assets, [&](const std::filesystem::path& file) {
    if (opened) opened(file);
    inputs.push_back(file);
  }));
  GraphContext context{assets, options.seed};
  const WorldStructure structure = readWorldStructure(context);
  for (const std::string& warning : assets.warnings()) logWarning(warning);
  timings.done("read");

  std::optional<BiomePicture> picture;
  std::optional<BiomeExport> layers;
  if (!options.picture.empty()) {
    refuseToOverwrite(options.picture, inputs);
    picture.emplace(structure, viewport, options.bare);
  }
  if (!options.exportFolder.empty()) {
    checkPlanOutputs({options.exportFolder}, {options.structure});
    layers.emplace(options.exportFolder, structure, viewport.box);
  }
  const RangeReport report = mapBiomes(structure, viewport.box, picture, layers, workers);
  timings.done("map");
  if (picture) {
    const std::string name = std::filesystem::path(options.structure).filename().string();
    const Image image = picture->finish(report, fmt::format("{}  ·  seed {}", name, options.seed));
    timings.done("draw");
    writePng(options.picture, image, workers);
  }
  if (layers) layers->commit();
  timings.done("write");

  if (options.json) return printResult(biomesJson(structure, report, options.seed));
  summariseBiomes(structure, report);
  for (const std::string& output : {options.picture, options.exportFolder}) {
    if (!output.empty()) printSummary(fmt::format("wrote {}", output));
  }
}
}  // namespace

void runBiomes(BiomesOptions options, const Workers& workers) {
  const Viewport viewport = biomeViewport(options);
  if (options.picture.empty() && !options.json && options.exportFolder.empty())
    options.picture = "biomes.png";
  checkPictureName(options.picture);
  if (!options.watch) return drawBiomes(options, viewport, {}, workers);

  FileWatch watch;
  const FileOpened opened = [&](const std::filesystem::path& file) {
    if (file.filename() != "meta.json" || file == options.structure) watch.add(file);  // not our own export
  };
  try {
    drawBiomes(options, viewport, opened, workers);
  } catch (const InputError& error) {
    std::error_code unknown;
    const std::filesystem::path file = error.place().file;
    if (!watch.has(file) || !exists(file, unknown)) throw;
    logError(error.what());
  }
  redoOnEachSave(
      watch, options.picture.empty() ? "the output" : options.picture,
      [&](const std::set<std::filesystem::path>&) { drawBiomes(options, viewport, opened, workers); });
}
}  // namespace seam
