// The options that choose how a scene is drawn.
#pragma once
#include <string>
#include <vector>

#include "apps/cli.h"
#include "preview/look.h"

namespace seam {
/// As typed; empty means the default.
struct ViewOptions {
  std::string view;
  std::vector<std::string> overlays;  // each a list with commas
  std::string scale;
  bool bare = false;
  std::string crop;
  std::string from;
  std::string line;
  friend bool operator==(const ViewOptions&, const ViewOptions&) = default;
};

/// The rows for --view, --overlay, --scale, --bare, --crop, --from and --line, which point into `options`.
[[nodiscard]] std::vector<Option> viewOptionRows(ViewOptions& options);

/// Throws InputError, naming the flag.
[[nodiscard]] Look parseLook(const ViewOptions& options);

/// The flags that give this look, such as "--view zones --scale 2".
[[nodiscard]] std::string flagsOf(const Look& look);

/// The pixels a column that --scale gives. Throws InputError.
[[nodiscard]] double parseScale(const std::string& text);
}  // namespace seam
