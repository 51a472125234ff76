#include "apps/jobs/check_case.h"

#include <fmt/core.h>

#include <chrono>

#include "apps/jobs/reproduce.h"
#include "libsurvey/files.h"
#include "libsurvey/survey_file.h"
#include "preview/diff_picture.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

constexpr const char* kExpected = "expected.png";
constexpr const char* kActual = "actual.png";
constexpr const char* kDiff = "diff.png";
constexpr std::array kPictures{kExpected, kActual, kDiff};

class CaseCheck {
 public:
  CaseCheck(const CaseRun& run, const Workers& workers, CaseResult& result)
      : run_(run), workers_(workers), result_(result) {}

  void check() {
    removeOldPictures();
    const PreviewOptions& options = run_.test.preview;
    const LoadedConfig loaded = loadConfig(options.plan);
    const Look look = chooseLook(options.view, loaded);
    checkPlanOutputs(options.outputs, loaded.files);
    const Survey survey = readSurvey(options.survey, workers_);
    Timings timings;
    const Scene scene = planScene(survey, loaded.config, workers_, timings);
    const std::vector<Image> images = drawScene(scene, look, workers_);
    const PictureRecord record = recordOf(survey, loaded.config, look, workers_);
    for (std::size_t i = 0; i < images.size(); ++i) {
      const PicturePlace golden{numbered(options.picture, i, images.size()), i, images.size()};
      const std::size_t first = result_.reasons.size();
      compare(images[i], pictureChunks(record, scene, golden, PlanDetail::Everything, workers_), golden.file);
      if (images.size() > 1 && first < result_.reasons.size())
        result_.reasons[first].insert(0, fmt::format("grid {}: ", i + 1));
    }
    // A golden past the last picture is a grid that has gone.
    if (const fs::path stray = numbered(options.picture, images.size(), images.size() + 1);
        images.size() > 1 && fs::exists(stray)) {
      conclude(Verdict::Failed,
               {fmt::format("there is no grid for {}; remove it if that is right", stray.string())});
    }
    writePlanOutputs(scene, options.outputs, workers_, timings);
  }

 private:
  void removeOldPictures() const {
    std::error_code ignored;
    for (const char* name : kPictures) fs::remove(run_.out / run_.folder / name, ignored);
    if (fs::is_directory(fs::symlink_status(run_.out / run_.folder, ignored)))
      fs::remove(run_.out / run_.folder, ignored);
  }

  void conclude(Verdict verdict, const std::vector<std::string>& reasons) {
    result_.verdict = std::max(result_.verdict, verdict);
    result_.reasons.append_range(reasons);
  }

  void keep(const char* name, std::string_view bytes) {
    result_.pictures.push_back(fmt::format("{}/{}", run_.folder, name));
    writeFile(run_.out / result_.pictures.back(), bytes);
  }

  void compare(const Image& image, const std::vector<PngChunk>& chunks, const fs::path& path) {
    // Named as the golden, as the paths in its config are relative to there.
    const PngFile actual(encodePng(image, workers_, chunks), path.string());
    std::optional<PngFile> golden;
    std::optional<Comparison> comparison;
    std::vector<std::string> reasons{fmt::format("there was no golden at {}", path.string())};
    try {
      if (fs::exists(path))
        comparison.emplace(golden.emplace(PngFile::read(path)), actual, run_.test.allowance,
                           Comparison::Need::Picture, workers_);
    } catch (const InputError& error) {
      if (!run_.update) throw;
      reasons = {error.cause()};
    }
    if (comparison && comparison->pixelsMatch && !comparison->planChanged()) return;
    if (comparison) reasons = describe(*comparison);
    if (run_.update) {
      writeFile(path, encodePng(image, workers_, chunks, Packing::Small));
      return conclude(Verdict::Updated, reasons);
    }
    conclude(Verdict::Failed, reasons);
    if (!result_.pictures.empty()) return;
    if (golden) keep(kExpected, golden->bytes());
    keep(kActual, actual.bytes());
    if (comparison)
      keep(kDiff, encodePng(drawDiff(comparison->before(), comparison->after(), comparison->pixels, workers_),
                            workers_));
  }

  const CaseRun& run_;
  const Workers& workers_;
  CaseResult& result_;
};
}  // namespace

std::vector<fs::path> outputsOf(const CaseRun& run) {
  const std::vector<std::string>& reports = run.test.preview.outputs.reports;
  std::vector<fs::path> outputs(reports.begin(), reports.end());
  for (const char* name : kPictures) outputs.push_back(run.out / run.folder / name);
  return outputs;
}

CaseResult checkCase(const CaseRun& run, const Workers& workers) {
  const auto start = std::chrono::steady_clock::now();
  CaseResult result{run.test.name};
  try {
    CaseCheck(run, workers, result).check();
  } catch (const InputError& error) {
    result.verdict = Verdict::Error;
    result.reasons = {error.what()};
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}
}  // namespace seam
