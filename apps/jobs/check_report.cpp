#include "apps/jobs/check_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>

#include "preview/markup.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, 4> kVerdictNames{"passed", "updated", "failed", "could not run"};

constexpr std::string_view kStyle = R"(
body { margin: 2rem; background: #151a1f; color: #eee9dd; font: 15px/1.5 system-ui, sans-serif }
h2 { margin: 2rem 0 0; font-size: 1.1rem }
h2 span, figcaption, li + li { color: #96a0a8; font-weight: normal }
.bad span { color: #e9bd62 }
.pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1rem }
figure { margin: 0 }
img { max-width: 100% }
)";

std::ptrdiff_t countOf(std::span<const CaseResult> results, Verdict verdict) {
  return std::ranges::count(results, verdict, &CaseResult::verdict);
}

std::vector<CaseResult> worstFirst(std::span<const CaseResult> results) {
  std::vector<CaseResult> sorted;
  for (const Verdict verdict : {Verdict::Error, Verdict::Failed, Verdict::Updated, Verdict::Passed}) {
    std::ranges::copy_if(results, std::back_inserter(sorted),
                         [&](const CaseResult& result) { return result.verdict == verdict; });
  }
  return sorted;
}

std::string headline(const CaseResult& result) {
  return result.reasons.empty() ? "" : result.reasons.front();
}

/// Text that Markdown shows as it is, on one line.
std::string plainMarkdown(std::string_view text) {
  std::string plain;
  for (const char letter : text) {
    if (std::string_view("\\`*_[]<>|&~$!#@").contains(letter)) plain += '\\';
    plain += letter == '\n' || letter == '\r' ? ' ' : letter;
  }
  return plain;
}

std::string htmlSection(const CaseResult& result) {
  std::string html = fmt::format("<h2{}>{} <span>{}</span></h2>\n<ul>\n",
                                 result.verdict >= Verdict::Failed ? " class=\"bad\"" : "",
                                 escapeMarkup(result.name), verdictName(result.verdict));
  for (const std::string& reason : result.reasons) html += fmt::format("<li>{}</li>\n", escapeMarkup(reason));
  html += "</ul>\n<div class=\"pictures\">\n";
  for (const std::string& picture : result.pictures) {
    html += fmt::format(
        "<figure><figcaption>{1}</figcaption><a href=\"{0}\"><img src=\"{0}\" alt=\"{1}\"></a></figure>\n",
        picture, std::filesystem::path(picture).stem().string());
  }
  return html + "</div>\n";
}

std::string junitCase(std::string_view suite, const CaseResult& result) {
  const std::string opening = fmt::format(R"(  <testcase classname="{}" name="{}" time="{:.3f}")",
                                          escapeMarkup(suite), escapeMarkup(result.name), result.seconds);
  if (result.verdict < Verdict::Failed) return opening + "/>\n";
  return fmt::format("{0}>\n    <{1} message=\"{2}\">{3}</{1}>\n  </testcase>\n", opening,
                     result.verdict == Verdict::Failed ? "failure" : "error", escapeMarkup(headline(result)),
                     escapeMarkup(fmt::to_string(fmt::join(result.reasons, "\n"))));
}
}  // namespace

std::string_view verdictName(Verdict verdict) { return kVerdictNames[static_cast<std::size_t>(verdict)]; }

std::string tally(std::span<const CaseResult> results) {
  std::vector<std::string> parts;
  for (const Verdict verdict : {Verdict::Passed, Verdict::Updated, Verdict::Failed, Verdict::Error}) {
    if (const auto count = countOf(results, verdict))
      parts.push_back(fmt::format("{} {}", count, verdictName(verdict)));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string htmlIndex(std::string_view suite, std::span<const CaseResult> results) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta "
      "charset=\"utf-8\">\n<title>{0}</title>\n<style>{1}</style>\n<h1>{0}: {2}</h1>\n",
      escapeMarkup(suite), kStyle, tally(results));
  for (const CaseResult& result : worstFirst(results)) html += htmlSection(result);
  return html + "</html>\n";
}

std::string junitXml(std::string_view suite, std::span<const CaseResult> results) {
  const std::string counts =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}")", escapeMarkup(suite), results.size(),
                  countOf(results, Verdict::Failed), countOf(results, Verdict::Error));
  std::string xml =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n<testsuite {0}>\n", counts);
  for (const CaseResult& result : results) xml += junitCase(suite, result);
  return xml + "</testsuite>\n</testsuites>\n";
}

std::string markdownSummary(std::string_view suite, std::span<const CaseResult> results) {
  std::string table = fmt::format("## {}: {}\n\n| case | result | why |\n|---|---|---|\n",
                                  plainMarkdown(suite), tally(results));
  std::string details;
  for (const CaseResult& result : worstFirst(results)) {
    table += fmt::format("| {} | {} | {} |\n", plainMarkdown(result.name), verdictName(result.verdict),
                         plainMarkdown(headline(result)));
    if (result.reasons.size() < 2) continue;
    details += fmt::format("\n### {}\n\n", plainMarkdown(result.name));
    for (const std::string& reason : result.reasons) details += fmt::format("- {}\n", plainMarkdown(reason));
  }
  return table + details;
}
}  // namespace seam
