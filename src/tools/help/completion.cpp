#include <fmt/format.h>

#include "tools/help/command.hpp"
#include "tools/help/text.hpp"

namespace tactus::help {
namespace {

/// One word for any of the three shells.
std::string shell_word(const std::string& text) {
  return '"' + with_backslashes(text, "\\\"$") + '"';
}

/// Backquotes cannot be escaped in the same way in all three, and read as well as plain quotes.
std::string hint(const std::string& description) {
  std::string text = first_line(description);
  for (char& character : text) {
    if (character == '`') character = '\'';
  }
  return text;
}

Completion positional_completion(const Command& command) {
  return command.positionals.empty() ? Completion::kNothing : command.positionals[0].completion;
}

// bash

std::string bash_offer(Completion completion, const std::vector<std::string>& choices) {
  switch (completion) {
    case Completion::kChoices:
      return fmt::format("offer=(-W '{}')", fmt::join(choices, " "));
    case Completion::kFile:
      return "offer=(); compopt -o default";
    case Completion::kCommand:
      return "offer=(-c); compopt -o default";
    default:
      return "offer=()";
  }
}

std::string bash_case(const Command& command) {
  std::string text = "      case $previous,$current in\n";
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    names.insert(names.end(), option.names.begin(), option.names.end());
    if (option.value.empty()) continue;
    text += fmt::format("        {},*) {} ;;\n", fmt::join(option.names, ",*|"),
                        bash_offer(option.completion, option.choices));
  }
  std::vector<std::string> words;
  words.reserve(command.verbs.size());
  for (const Command& verb : command.verbs) words.push_back(verb.name);
  if (!command.positionals.empty()) words = command.positionals[0].choices;
  return text + fmt::format("        *,-*) {} ;;\n        *) {} ;;\n      esac\n      ;;\n",
                            bash_offer(Completion::kChoices, names),
                            bash_offer(words.empty() ? positional_completion(command)
                                                     : Completion::kChoices,
                                       words));
}

// zsh

std::string zsh_value(const Option& option) {
  const std::string label = with_backslashes(option.value, ":");
  switch (option.completion) {
    case Completion::kChoices:
      return fmt::format(":{}:({})", label, fmt::join(option.choices, " "));
    case Completion::kFile:
      return ":" + label + ":_files";
    case Completion::kCommand:
      return ":" + label + ":_command_names -e";
    default:
      return ":" + label + ": ";
  }
}

std::string zsh_arguments(const Command& command) {
  std::string text = "_arguments -S";
  const auto add = [&text](const std::string& spec) { text += " \\\n    " + shell_word(spec); };
  for (const Option& option : command.options) {
    for (const std::string& name : option.names) {
      add(fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", name,
                      option.value.empty() ? "" : "=",
                      with_backslashes(hint(option.description), "[]\\"),
                      option.value.empty() ? "" : zsh_value(option)));
    }
  }
  for (const Option& argument : command.positionals) {
    add((argument.repeats ? "*" : "") + zsh_value(argument));
    if (argument.completion == Completion::kCommand) add("*:argument:_files");
  }
  if (!command.verbs.empty()) add(":command:{_describe command verbs}");
  return text;
}

// fish

std::string fish_value(const Option& option) {
  switch (option.completion) {
    case Completion::kChoices:
      return fmt::format(" -a '{}'", fmt::join(option.choices, " "));
    case Completion::kFile:
      return " -F";
    case Completion::kCommand:
      return " -F -a '(__fish_complete_command)'";
    default:
      return "";
  }
}

std::string fish_lines(const std::string& start, const Command& command) {
  std::string text;
  for (const Option& option : command.options) {
    text += start;
    for (const std::string& name : option.names) {
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (!option.value.empty()) text += option.completion == Completion::kFile ? " -r" : " -x";
    text += fmt::format("{} -d {}\n", fish_value(option), shell_word(hint(option.description)));
  }
  for (const Option& argument : command.positionals) {
    if (argument.completion != Completion::kNothing) text += start + fish_value(argument) + "\n";
  }
  for (const Command& verb : command.verbs) {
    text += fmt::format("{} -a {} -d {}\n", start, verb.name, shell_word(hint(verb.description)));
  }
  return text;
}

}  // namespace

std::string bash_completion(const Command& program) {
  std::string cases;
  for (const Command& verb : program.verbs) cases += "    " + verb.name + ")\n" + bash_case(verb);
  return fmt::format(R"(_{0}() {{
  local current=$2 previous=$3 verb= offer
  ((COMP_CWORD > 1)) && verb=${{COMP_WORDS[1]}}
  # Bash splits --name=value into three words.
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case $verb in
{1}    *)
{2}  esac
  COMPREPLY=()
  ((${{#offer[@]}} == 0)) || mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$current")
}}
complete -F _{0} {0}
)",
                     program.name, cases, bash_case(program));
}

std::string zsh_completion(const Command& program) {
  std::string verbs;
  std::string cases;
  for (const Command& verb : program.verbs) {
    verbs += "  " + shell_word(verb.name + ":" + hint(verb.description)) + "\n";
    cases += fmt::format("  {}:1)\n    shift words\n    ((CURRENT--))\n    {}\n    ;;\n", verb.name,
                         zsh_arguments(verb));
  }
  return fmt::format(
      "#compdef {}\nlocal -a verbs=(\n{})\ncase $words[2]:$((CURRENT > 2)) in\n{}  *)\n    {}\n    "
      ";;\nesac\n",
      program.name, verbs, cases, zsh_arguments(program));
}

std::string fish_completion(const Command& program) {
  const std::string start = "complete -c " + program.name;
  std::string text = start + " -f\n";
  text += fish_lines(program.verbs.empty() ? start : start + " -n __fish_use_subcommand", program);
  for (const Command& verb : program.verbs) {
    text +=
        fish_lines(fmt::format("{} -n '__fish_seen_subcommand_from {}'", start, verb.name), verb);
  }
  return text;
}

}  // namespace tactus::help
