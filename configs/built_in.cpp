#include "configs/built_in.h"

#include <stdexcept>
#include <string>

namespace seam {
std::string_view builtInFile(std::string_view name) {
  for (const BuiltInFile& file : builtInFiles()) {
    if (file.name == name) return file.bytes;
  }
  throw std::logic_error("no built-in file is named " + std::string(name));
}
}  // namespace seam
