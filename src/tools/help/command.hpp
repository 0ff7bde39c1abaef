#pragma once

// A program's verbs and options, and the help files that are written from them.

#include <string>
#include <vector>

namespace tactus::help {

/// What a shell should offer for a value.
enum class Completion { kNothing, kChoices, kFile, kCommand };

struct Option {
  std::vector<std::string> names;  ///< With their dashes. A positional argument has none.
  std::string value;               ///< Such as FILE; empty for a flag.
  std::string description;
  Completion completion = Completion::kNothing;
  std::vector<std::string> choices;
  bool required = false;
  bool repeats = false;
};

struct Command {
  std::string name;
  std::string description;
  std::string footer;
  std::vector<Option> options;
  std::vector<Option> positionals;
  std::vector<Command> verbs;  ///< Only a program has these; a verb has none of its own.
};

std::string man_page(const Command& program, const std::string& version);
std::string bash_completion(const Command& program);
std::string zsh_completion(const Command& program);
std::string fish_completion(const Command& program);

}  // namespace tactus::help
