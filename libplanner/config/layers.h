// A config is built up from layers, one for each file or flag. The later one wins.
#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libplanner/config/knobs.h"

namespace seam {
/// A written config lists under this key the defaults that it was written with, as "warp=12 islets=1".
inline constexpr std::string_view kUntouchedKey = "$untouched";

enum class Choice : std::uint8_t {
  Unset,      // the layer does not name the knob
  Untouched,  // it holds a default that nobody chose, and so stands for the default of the style in use
  Chosen,
};

struct ConfigLayer {
  enum class Kind : std::uint8_t {
    File,
    Picture,  // a record of a whole config: exact as long as its style is kept
    Flag,
  };
  std::string source;  // the file or flag
  Kind kind = Kind::File;
  Config values{};
  std::vector<Choice> choices = std::vector<Choice>(knobs().size());  // for each row of knobs()

  /// Sets a knob from text as on a command line. Throws InputError, naming `within` the source.
  void choose(std::string_view key, std::string_view text, const std::string& within = {});
};

/// Throws InputError.
[[nodiscard]] ConfigLayer parseJsonLayer(std::string_view text, const std::string& source);

struct MergedConfig {
  Config config;
  std::vector<std::string> sources;   // for each row of knobs()
  std::vector<std::string> warnings;  // values that the user changed and that a later file overrides
};

/// Lays the layers over the defaults of the style that the last of them names.
[[nodiscard]] MergedConfig mergeLayers(std::span<const ConfigLayer> layers);
}  // namespace seam
