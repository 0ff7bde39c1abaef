#include "cli/verbs.hpp"

namespace tactus::cli {

void add_simulate(CLI::App& /*app*/) {}

}  // namespace tactus::cli
