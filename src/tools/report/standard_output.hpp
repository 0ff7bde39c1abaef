#pragma once

#include <functional>
#include <ostream>
#include <string>

namespace tactus::report {

/// "-", or another name for the file or pipe that standard output goes to, such as /dev/stdout.
bool is_standard_output(const std::string& file);

/// In columns: $COLUMNS, else the terminal's, else kAnyWidth.
std::size_t output_width();

/// Throws if it cannot write. A reader that has had enough, such as `head`, is no failure.
void print(const std::function<void(std::ostream&)>& write);

}  // namespace tactus::report
