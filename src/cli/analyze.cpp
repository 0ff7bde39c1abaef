#include "cli/verbs.hpp"

namespace tactus::cli {

void add_analyze(CLI::App& /*app*/) {}

}  // namespace tactus::cli
