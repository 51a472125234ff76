// From a world to its walls, their map, and the side of them to keep.
#pragma once
#include <string>

#include "apps/jobs/plan_options.h"

namespace seam {
struct FindOptions {
  std::string world;
  std::string dimension;
  std::string picture;
  std::string selection;
  int leastHeight = 4;
  bool json = false;
  PlanOptions plan{.mayWriteDefaultFile = false};
};

/// All that `seam find` does. Throws InputError.
void runFind(const FindOptions& options, const Workers& workers);
}  // namespace seam
