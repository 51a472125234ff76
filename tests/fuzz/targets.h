// Each parser that we wrote, as a function of bytes. One may refuse its input, but never crash on it.
#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seam::test {
struct FuzzTarget {
  std::string_view name;
  /// Valid inputs, made by the project's own code.
  std::vector<std::string> (*seeds)(const std::filesystem::path& scratch);
  /// Restores the checksums and compression that would hide the parser from a fuzzer, then parses and uses
  /// it.
  void (*parse)(std::string_view input, const std::filesystem::path& scratch);

  /// False if the input was refused in the proper way.
  [[nodiscard]] bool accepts(std::string_view input, const std::filesystem::path& scratch) const;
};

[[nodiscard]] std::span<const FuzzTarget> fuzzTargets();
}  // namespace seam::test
