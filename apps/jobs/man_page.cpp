#include <fmt/format.h>

#include "apps/jobs/command_line.h"

namespace seam {
namespace {
/// Lines of text that roff shows as they are.
std::string roffText(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    escaped += letter == '\\'   ? "\\e"
               : letter == '-'  ? "\\-"
               : letter == '\n' ? "\n\\&"
                                : std::string(1, letter);
  }
  return escaped + "\n";
}

std::string roffEntry(std::string_view name, std::string_view value, std::string_view text) {
  return fmt::format(".TP\n\\fB{}", roffText(fmt::format("{}{}{}", name, value.empty() ? "" : " ", value))) +
         "\\fR" + roffText(text);
}

std::string roffOptions(std::span<const Option> options) {
  std::string entries;
  for (const Option& option : options) {
    entries += roffEntry(fmt::format("{}", fmt::join(option.spellings(), ", ")),
                         option.positional() ? "" : option.value, option.help);
  }
  return entries;
}
}  // namespace

std::string manPage(const CommandLine& line, std::string_view version) {
  std::string page = fmt::format(R"(.TH SEAM 1 "" "seam {}"
.SH NAME
seam, seamPreview \- mend the cliff where a Minecraft base meets new land
.SH SYNOPSIS
\fBseam\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.br
\fBseamPreview\fR \fISURVEY\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
seam surveys the land round a base, plans a river forest there, draws the plan, and can fold it into the world and
undo it. \fBseamPreview\fR is \fBseam preview\fR.
.SH OPTIONS OF EVERY COMMAND
{}.SH COMMANDS
)",
                                 version, roffOptions(line.common));
  for (const Command& command : line.commands) {
    page += fmt::format(".SS seam {}\n{}{}", command.name, roffText(command.summary),
                        roffOptions(command.options));
    if (!command.examples.empty()) page += fmt::format(".PP\n.nf\n{}.fi\n", roffText(command.examples));
  }

  return page + ".SH EXIT STATUS\n" + roffEntry("0", "", "Done, or there is no difference.") +
         roffEntry("1", "", "The answer is no: pictures differ, a suite fails, or a placement is rejected.") +
         roffEntry("2", "", "Bad usage, bad input, or a failure to read or write.");
}
}  // namespace seam
