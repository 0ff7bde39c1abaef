#include "cli/output.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "capture/capture.hpp"
#include "cli/verbs.hpp"
#include "report/budget.hpp"
#include "report/exports.hpp"
#include "report/json.hpp"
#include "report/output_file.hpp"
#include "report/text.hpp"

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStandardOutput = "-";

bool same_file(const fs::path& one, const fs::path& other) {
  std::error_code absent;
  return fs::equivalent(one, other, absent) ||
         fs::weakly_canonical(fs::absolute(one), absent) ==
             fs::weakly_canonical(fs::absolute(other), absent);
}

/// As after `--csv *.csv`, where the first capture is taken for the name of the export.
bool holds_a_capture(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  std::string start(16, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const auto starts_so = [&](std::string_view own) { return own.starts_with(start); };
  if (std::ranges::any_of(std::array{report::kCsvHeader, report::kTraceStart}, starts_so))
    return false;
  try {
    capture::read_capture(path);
    return true;
  } catch (const capture::Error&) {
    return false;
  }
}

std::string budget_problem(const std::string& text) {
  try {
    const report::Budget budget(text);
    return {};
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

}  // namespace

void Output::add_options(CLI::App& verb) {
  const auto named = [](const std::string& file) {
    return file.empty() ? "needs a file name" : "";
  };
  verb.add_flag("--json", json_, "Print JSON instead of the table");
  verb.add_option("--html", html_, "Write a self-contained report with charts")
      ->type_name("FILE")
      ->check(named);
  verb.add_option("--trace", trace_, "Write a trace for Perfetto")->type_name("FILE")->check(named);
  verb.add_option("--csv", csv_, "Write a row for each frame; - for standard output")
      ->type_name("FILE")
      ->check(named);
  verb.add_option(
          "--require", budgets_,
          "Exit with 3 unless every run meets this, such as 'latency_ms.p99<40'; repeatable")
      ->type_name("BUDGET")
      ->allow_extra_args(false)
      ->check(budget_problem);
}

void Output::check(const std::vector<std::string>& inputs) const {
  std::vector<std::string> outputs;
  for (const std::string& file : {html_, trace_, csv_}) {
    if (file.empty()) continue;
    const auto refuse = [&](const char* why) {
      throw std::runtime_error(fmt::format("cannot write {}: {}", report::printable(file), why));
    };
    const auto is_this = [&](const std::string& other) {
      return !other.empty() && same_file(file, other);
    };
    if (std::ranges::any_of(inputs, is_this)) refuse("it is one of the inputs");
    if (std::ranges::any_of(outputs, is_this) || (json_ && file == kStandardOutput))
      refuse("it is named for two outputs");
    if (fs::is_directory(file)) refuse("it is a folder");
    if (!fs::is_directory(fs::absolute(file).parent_path())) refuse("its folder does not exist");
    if (holds_a_capture(file))
      refuse("it holds a capture; remove it first if you mean to replace it");
    outputs.push_back(file);
  }
}

void Output::emit(report::Document document) const {
  std::vector<std::string> breaches;
  if (!budgets_.empty()) {
    const std::vector<report::Budget> budgets(budgets_.begin(), budgets_.end());
    report::BudgetResults results = report::check_budgets(budgets, document);
    document.sections.push_back(std::move(results.section));
    breaches = std::move(results.breaches);
  }

  // First, so that a file that cannot be written does not cost the user the result.
  if (std::ranges::count(std::array{html_, trace_, csv_}, kStandardOutput) == 0) {
    std::cout << (json_ ? report::dump(report::to_json(document)) + '\n'
                        : report::to_text(document))
              << std::flush;
  }
  const auto write = [&](const std::string& file, const char* what, auto writer) {
    if (file == kStandardOutput) writer(document, std::cout);
    if (file.empty() || file == kStandardOutput) return;
    report::write_atomically(file, [&](std::ostream& out) { writer(document, out); });
    std::cerr << "Wrote the " << what << " to " << report::printable(file) << '\n';
  };
  write(csv_, "frames", report::write_csv);
  write(trace_, "trace", report::write_trace);
  write(html_, "report", report::write_html);
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");

  for (const std::string& breach : breaches) std::cerr << "tactus: " << breach << '\n';
  if (!breaches.empty()) throw CLI::RuntimeError(kExitBrokenBudget);
}

}  // namespace tactus::cli
