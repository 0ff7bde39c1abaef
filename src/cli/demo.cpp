#include "cli/verbs.hpp"

namespace tactus::cli {

void add_demo(CLI::App& /*app*/) {}

}  // namespace tactus::cli
