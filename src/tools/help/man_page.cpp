#include <fmt/format.h>

#include <sstream>

#include "tools/help/command.hpp"
#include "tools/help/text.hpp"

namespace tactus::help {
namespace {

/// Each line stays a line. "\&" keeps a leading dot or quote from being read as a request.
std::string roff(const std::string& text) {
  std::istringstream lines(with_backslashes(text, "\\-"));
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) continue;
    if (!result.empty()) result += "\n.br\n";
    if (line.starts_with('.') || line.starts_with('\'')) result += "\\&";
    result += line;
  }
  return result;
}

std::string synopsis(const std::string& words, const Command& command) {
  std::string text = fmt::format("\\fB{}\\fR [\\fIOPTIONS\\fR]", roff(words));
  for (const Option& argument : command.positionals) {
    const std::string value =
        fmt::format("\\fI{}\\fR{}", roff(argument.value), argument.repeats ? "..." : "");
    text += argument.required ? " " + value : " [" + value + "]";
  }
  return text + "\n";
}

std::string entries(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    text += ".TP\n";
    if (!option.names.empty()) {
      text += fmt::format("\\fB{}\\fR", roff(fmt::format("{}", fmt::join(option.names, ", "))));
      if (!option.value.empty()) text += ' ';
    }
    if (!option.value.empty()) text += fmt::format("\\fI{}\\fR", roff(option.value));
    text += fmt::format("\n{}\n", roff(option.description));
  }
  return text;
}

std::string options_and_footer(const Command& command) {
  const std::string footer = command.footer.empty() ? "" : ".PP\n" + roff(command.footer) + "\n";
  return entries(command.positionals) + entries(command.options) + footer;
}

}  // namespace

std::string man_page(const Command& program, const std::string& version) {
  std::string page = fmt::format(
      ".TH \"{}\" 1 \"\" \"Tactus {}\"\n.nh\n.ad l\n.SH NAME\n{} \\- {}\n.SH SYNOPSIS\n",
      program.name, version, roff(program.name), roff(first_line(program.description)));
  if (program.verbs.empty()) page += synopsis(program.name, program);
  for (const Command& verb : program.verbs) {
    if (&verb != &program.verbs.front()) page += ".br\n";
    page += synopsis(program.name + " " + verb.name, verb);
  }
  page += fmt::format(".SH DESCRIPTION\n{}\n{}", roff(program.description),
                      options_and_footer(program));

  if (!program.verbs.empty()) page += ".SH COMMANDS\n";
  for (const Command& verb : program.verbs) {
    page += fmt::format(".SS {} {}\n{}\n{}", roff(program.name), roff(verb.name),
                        roff(verb.description), options_and_footer(verb));
  }
  return page +
         ".SH SEE ALSO\nThe whole manual is in \\fIshare/doc/tactus\\fR, under \\fI/usr\\fR or "
         "wherever "
         "else\nTactus is installed.\n";
}

}  // namespace tactus::help
