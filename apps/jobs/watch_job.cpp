#include "apps/jobs/watch_job.h"

#include <fmt/core.h>

#include <optional>

#include "libplanner/config/config_text.h"
#include "libsurvey/survey_file.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

class Session {
 public:
  Session(PreviewOptions options, const Workers& workers) : options_(std::move(options)), workers_(workers) {
    ensureDefaultFile(options_.plan);
    // While an editor swaps the file for its new copy, it must not be mistaken for missing and written over.
    options_.plan.mayWriteDefaultFile = false;
    for (const fs::path& file : configPaths(options_.plan)) watch_.add(file);
    watch_.add(options_.survey);
  }

  void start() {
    try {
      draw();
    } catch (const InputError& error) {
      const fs::path file = error.place().file;
      std::error_code unknown;
      const bool mendable = survey_ && watch_.has(file) && fs::exists(file, unknown) && !isOutput(file);
      if (!mendable) throw;
      logError(error.what());
    }
  }

  [[noreturn]] void drawOnEachSave() {
    redoOnEachSave(watch_, options_.picture, [&](const std::set<fs::path>& saved) {
      if (saved.contains(options_.survey)) survey_.reset();
      draw();
    });
  }

 private:
  [[nodiscard]] bool isOutput(const fs::path& file) const {
    return file == options_.picture || std::ranges::contains(options_.outputs.reports, file.string());
  }

  void draw() {
    Timings timings;
    if (!survey_) survey_ = readSurvey(options_.survey, workers_);
    timings.done("read");
    const LoadedConfig loaded = loadConfig(options_.plan);
    for (const fs::path& file : loaded.files) watch_.add(file);
    timings.done("config");
    if (drawn_) {
      for (const std::string& line : describeChanges(*drawn_, loaded.config)) printSummary("  " + line);
      if (*drawn_ == loaded.config) printSummary("  every knob is as it was");
    }
    runPreview(options_, *survey_, loaded, workers_, timings);
    drawn_ = loaded.config;
  }

  PreviewOptions options_;
  const Workers& workers_;
  FileWatch watch_;
  std::optional<Survey> survey_;  // kept from one picture to the next
  std::optional<Config> drawn_;   // that of the last picture
};
}  // namespace

void watchPreview(PreviewOptions options, const Workers& workers) {
  Session session(std::move(options), workers);
  session.start();
  session.drawOnEachSave();
}

void redoOnEachSave(FileWatch& watch, const std::string& output,
                    const std::function<void(const std::set<fs::path>&)>& redo) {
  printSummary("watching for saves; Ctrl-C stops");
  for (;;) {
    const std::set<fs::path> saved = watch.wait();
    for (const fs::path& file : saved) printSummary(fmt::format("\n{} changed", file.string()));
    try {
      redo(saved);
    } catch (const InputError& error) {
      logError(error.what());
      printSummary(fmt::format("left {} as it was", output));
    }
  }
}
}  // namespace seam
