#pragma once
#include <vector>

#include "apps/cli.h"

namespace seam {
[[nodiscard]] Command surveyCommand();
[[nodiscard]] Command findCommand();
[[nodiscard]] Command portCommand();
[[nodiscard]] Command previewCommand();
[[nodiscard]] Command configCommand();
[[nodiscard]] Command diffCommand();
[[nodiscard]] Command checkCommand();
[[nodiscard]] Command sweepCommand();
[[nodiscard]] Command placeCommand();
[[nodiscard]] Command undoCommand();
[[nodiscard]] Command historyCommand();
[[nodiscard]] Command biomesCommand();
[[nodiscard]] Command synthCommand();
[[nodiscard]] Command foldCommand();
[[nodiscard]] Command siteCommand();
[[nodiscard]] Command paletteCommand();
[[nodiscard]] Command generateCommand();

/// In the order that help lists them.
[[nodiscard]] inline std::vector<Command> allCommands() {
  // clang-format off
  return {
      findCommand(),
      portCommand(),
      surveyCommand(),
      previewCommand(),
      configCommand(),
      sweepCommand(),
      diffCommand(),
      checkCommand(),
      placeCommand(),
      foldCommand(),
      siteCommand(),
      paletteCommand(),
      undoCommand(),
      historyCommand(),
      biomesCommand(),
      synthCommand(),
      generateCommand(),
  };
  // clang-format on
}
}  // namespace seam
