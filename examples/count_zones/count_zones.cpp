// Plans the seam for a saved survey, and prints how many columns each zone has.
#include <iostream>

#include "libplanner/seam/planner.h"
#include "libsurvey/error.h"
#include "libsurvey/survey_file.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw seam::InputError({}, "no survey was named", "usage: count_zones SURVEY");
  const seam::Workers workers;
  seam::Config config = seam::defaultConfig(seam::Style::Calm);
  config.lagoonWidth = 60;

  std::array<std::size_t, seam::kZoneNames.size()> columns{};
  for (const seam::Land& land : seam::readSurvey(argv[1], workers).lands) {
    const seam::Plan plan = seam::planSeam(land, config, workers);
    for (const seam::Zone zone : plan.zone.values()) ++columns[static_cast<std::size_t>(zone)];
  }
  for (std::size_t zone = 1; zone < columns.size(); ++zone)
    std::cout << seam::kZoneNames[zone] << ' ' << columns[zone] << '\n';
} catch (const seam::InputError& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
