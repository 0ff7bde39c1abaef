#include "cli/verbs.hpp"

namespace tactus::cli {

void add_display(CLI::App& /*app*/) {}

}  // namespace tactus::cli
