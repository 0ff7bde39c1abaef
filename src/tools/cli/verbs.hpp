#pragma once

#include <CLI/App.hpp>

namespace tactus::cli {

inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitBrokenBudget = 3;

// Each adds its subcommand, whose callback does the work. To fail, it throws a std::exception
// whose message is for the user; to exit quietly with a status, CLI::RuntimeError(status).
void add_demo(CLI::App& app);
void add_simulate(CLI::App& app);
void add_analyze(CLI::App& app);
void add_display(CLI::App& app);
void add_run(CLI::App& app);
void add_status(CLI::App& app);
void add_set(CLI::App& app);
void add_compare(CLI::App& app);

}  // namespace tactus::cli
