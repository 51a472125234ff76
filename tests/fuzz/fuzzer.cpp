// libFuzzer's entry points. The first argument is the corpus, a folder that has the name of a target.
#include <iostream>

#include "libsurvey/files.h"
#include "tests/fuzz/targets.h"

namespace {
const seam::test::FuzzTarget* chosen = nullptr;
std::filesystem::path scratch;
}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::filesystem::path corpus = *argc > 1 ? (*argv)[1] : "";
  for (const seam::test::FuzzTarget& target : seam::test::fuzzTargets()) {
    if (*argc == 1) std::cout << target.name << '\n';
    if (corpus.filename() == target.name) chosen = &target;
  }
  if (chosen == nullptr) std::exit(*argc == 1 ? 0 : 2);
  scratch = corpus.string() + "-scratch";
  std::filesystem::create_directories(scratch);
  int number = 0;
  for (const std::string& seed : chosen->seeds(scratch))
    seam::writeFile(corpus / ("seed-" + std::to_string(++number)), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  std::ignore = chosen->accepts({bytes, size}, scratch);
  return 0;
}
