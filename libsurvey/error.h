#pragma once
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace seam {
/// Where in the user's input a fault lies. Either part may be empty.
struct Place {
  std::string file;    // a path, or a flag such as "--set"
  std::string within;  // "line 3", "at /ground/7", "chunk 4,-2"
};

/// Bad usage, bad input or an I/O failure. Libraries describe it; only a program prints it, and exits with 2.
class InputError : public std::runtime_error {
 public:
  InputError(Place place, std::string cause, std::string remedy);

  /// The same error, naming `file` if it named none.
  [[nodiscard]] InputError inFile(const std::string& file) const;

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  [[nodiscard]] const std::string& remedy() const { return remedy_; }

 private:
  Place place_;
  std::string cause_;
  std::string remedy_;
};

/// The known word that is most like a misspelt one; empty if none is close.
[[nodiscard]] std::string_view closestTo(std::string_view word, std::span<const std::string_view> known);
/// Whether `given` is `wanted` in another letter case, or for a long word, with one slip before its last
/// letter.
[[nodiscard]] bool isSlipFor(std::string_view given, std::string_view wanted);

/// A remedy for an unknown word: `did you mean "x"?` if a known one is close, else the list of them.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> known);
}  // namespace seam
