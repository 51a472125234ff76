// What `seam check` found, for people and for CI.
#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seam {
enum class Verdict : std::uint8_t { Passed, Updated, Failed, Error };

struct CaseResult {
  std::string name;
  Verdict verdict = Verdict::Passed;
  std::vector<std::string> reasons;   // the first sums up the others
  std::vector<std::string> pictures;  // written for it, as paths from the report's folder; safe in a URL
  double seconds = 0;
};

[[nodiscard]] std::string_view verdictName(Verdict verdict);
/// "2 passed, 1 failed".
[[nodiscard]] std::string tally(std::span<const CaseResult> results);

[[nodiscard]] std::string htmlIndex(std::string_view suite, std::span<const CaseResult> results);
[[nodiscard]] std::string junitXml(std::string_view suite, std::span<const CaseResult> results);
[[nodiscard]] std::string markdownSummary(std::string_view suite, std::span<const CaseResult> results);
}  // namespace seam
