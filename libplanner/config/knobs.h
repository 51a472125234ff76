#pragma once
#include <array>
#include <span>
#include <string_view>
#include <variant>

#include "libplanner/config/config.h"

namespace seam {
inline constexpr std::array<std::string_view, 3> kStyleNames{"calm", "gorge", "slope"};

/// One row declares a knob. Defaults, parsing, range checks, help, the schema and the docs all read it.
struct Knob {
  using Table = std::map<std::string, std::string>;
  using Field = std::variant<int Config::*, double Config::*, bool Config::*, std::int64_t Config::*,
                             Style Config::*, Table Config::*, std::string Config::*>;

  std::string_view key;
  Field field;
  std::array<double, kStyleNames.size()> initial{};  // by style; for numbers and switches
  double min = 0;                                    // for int and double
  double max = 0;
  std::string_view unit;
  std::string_view doc;
  bool foldOnly = false;  // it changes blocks that no picture of a plan shows
};

[[nodiscard]] std::span<const Knob> knobs();
}  // namespace seam
