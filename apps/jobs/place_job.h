#pragma once
#include <string>

#include "apps/jobs/world_job.h"

namespace seam {
struct PlaceOptions {
  std::string input;
  std::string script;
  std::string area;
  std::string picture;
  std::string plans;
  std::string seed;
  std::string dimension;
  bool json = false;
  bool apply = false;
  JobOptions job;
};

/// Exit::No if the case is rejected.
[[nodiscard]] Exit placeCase(const PlaceOptions& options);
/// Exit::No if no site is accepted.
[[nodiscard]] Exit placeOverArea(const PlaceOptions& options, const Workers& workers);
}  // namespace seam
