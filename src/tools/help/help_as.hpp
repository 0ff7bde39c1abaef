#pragma once

// The option --help-as, which prints a program's man page or its shell completion.

#include <CLI/App.hpp>
#include <cstdio>
#include <string>
#include <vector>

#include "tools/help/command.hpp"

namespace tactus::help {

/// CLI11 gives "TEXT:{a,b}" for a set that it checks. Our own names for sets look like "a|b".
inline std::vector<std::string> choices_in(const std::string& type) {
  const auto open = type.find(":{");
  if (open != std::string::npos) {
    return CLI::detail::split(type.substr(open + 2, type.find('}', open) - open - 2), ',');
  }
  if (type.find('|') == std::string::npos) return {};
  return CLI::detail::split(type.substr(0, type.find(':')), '|');
}

/// What to complete follows from the name that the help gives the value.
inline Completion completion_for(const std::string& value) {
  if (value == "PROGRAM") return Completion::kCommand;
  for (const char* name : {"FILE", "FOLDER", "CAPTURE", "SCENARIO"}) {
    if (value == name) return Completion::kFile;
  }
  return Completion::kNothing;
}

inline Option describe(const CLI::Option& option) {
  Option described{.description = option.get_description(),
                   .required = option.get_required(),
                   .repeats = option.get_expected_max() > 1};
  for (const std::string& name : option.get_snames()) described.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) described.names.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return described;

  const std::string type = option.get_type_name();
  described.value = described.names.empty() ? option.get_name() : type.substr(0, type.find(':'));
  described.choices = choices_in(type);
  described.completion = completion_for(described.value);
  if (!described.choices.empty()) {
    described.value = CLI::detail::join(described.choices, "|");
    described.completion = Completion::kChoices;
  }
  return described;
}

inline Command describe(const CLI::App& app) {
  Command command{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;  // That is how CLI11 hides one.
    (option->nonpositional() ? command.options : command.positionals).push_back(describe(*option));
  }
  for (const CLI::App* child : app.get_subcommands({})) {
    if (child->get_group().empty()) continue;
    Command described = describe(*child);
    if (const bool only_groups_options = described.name.empty(); only_groups_options) {
      for (Option& option : described.options) command.options.push_back(std::move(option));
    } else {
      command.verbs.push_back(std::move(described));
    }
  }
  return command;
}

/// The build runs each program with this option, so it is left out of the help.
inline void add_help_as(CLI::App& app, const char* version) {
  const auto print = [&app, version](const std::string& format) {
    const Command program = describe(app);
    const std::string text = format == "man"    ? man_page(program, version)
                             : format == "bash" ? bash_completion(program)
                             : format == "zsh"  ? zsh_completion(program)
                                                : fish_completion(program);
    std::fputs(text.c_str(), stdout);
    throw CLI::Success();
  };
  app.add_option_function<std::string>("--help-as", print)
      ->check(CLI::IsMember({"man", "bash", "zsh", "fish"}))
      ->group("");
}

}  // namespace tactus::help
