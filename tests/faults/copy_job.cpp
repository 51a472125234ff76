// copy_job WORLD SOURCE fold|port NAME [--redo]
// A job that makes WORLD's records and datapacks those of SOURCE, so that a test chooses every byte it
// commits.
#include <iostream>

#include "apps/jobs/console.h"
#include "apps/jobs/world_job.h"
#include "libsurvey/files.h"

int main(int argc, char** argv) try {
  using namespace seam;
  namespace fs = std::filesystem;
  const std::vector<std::string> words(argv + 1, argv + argc);
  cleanUpOnInterrupt();
  setUpConsole(Verbosity::Normal);
  const Workers workers(1);
  const World source = openWorld(words.at(1));
  WorldJob job(words.at(2) == "port" ? JobKind::Port : JobKind::Fold, words.at(0), {},
               {.name = words.at(3), .redo = words.size() > 4}, workers);
  for (const RecordKind kind : kRecordKinds) {
    for (const ChunkPos at : job.world().records(kind).list(kWholeWorld)) job.staged().erase(kind, at);
    for (const ChunkPos at : source.records(kind).list(kWholeWorld)) {
      if (ChunkRecord record; source.records(kind).read(at, record)) job.staged().put(kind, at, record);
    }
  }
  std::error_code none;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source.root / "datapacks", none)) {
    if (!entry.is_regular_file()) continue;
    job.staged().putFile(entry.path().lexically_relative(source.root).generic_string(),
                         readFile(entry.path(), kMostNbtBytes));
  }
  job.commit("a copy of " + words.at(1));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
