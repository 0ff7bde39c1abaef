#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// Words from a file or a command line, made safe to show: valid UTF-8, short, and without control
/// characters.
std::string printable(std::string_view words);

/// Whether a file's name stands for standard input or a pipe, and so says nothing of its contents.
bool is_piped(const std::string& file);

/// A short name for a file: "runs/game.csv.gz" is "game", and "-" is "standard input".
std::string file_label(const std::string& file);

}  // namespace tactus
