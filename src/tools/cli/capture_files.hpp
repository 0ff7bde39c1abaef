#pragma once

#include <string>
#include <vector>

namespace tactus::cli {

bool is_folder(const std::string& path);

/// The files that these paths stand for. A folder stands for the captures at any depth in it, in
/// order of name; what it leaves out is named on standard error. Throws if a folder has none.
std::vector<std::string> capture_files(const std::vector<std::string>& paths);

}  // namespace tactus::cli
