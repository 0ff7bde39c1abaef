#include "cli/verbs.hpp"

namespace tactus::cli {

void add_run(CLI::App& /*app*/) {}

}  // namespace tactus::cli
