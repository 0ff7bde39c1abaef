#include "tools/cli/output.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include "tools/capture/capture.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/report/budget.hpp"
#include "tools/report/exports.hpp"
#include "tools/report/json.hpp"
#include "tools/report/output_file.hpp"
#include "tools/report/standard_output.hpp"
#include "tools/report/text.hpp"
#include "tools/text/printable.hpp"

namespace tactus::cli {
namespace {

/// As after `--csv *.csv`, where the first capture is taken for the name of the export. An earlier
/// export may be replaced, though it can be read as a capture too.
bool holds_a_capture(const std::string& file) {
  return std::filesystem::is_regular_file(file) && !is_export(file) && capture::is_capture(file);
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

bool is_export(const std::string& file) {
  std::string start(report::kCsvHeader.size(), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == report::kCsvHeader;
}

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
  std::vector<std::string> files;
  bool printing = json_;
  for (const std::string& file : {html_, trace_, csv_}) {
    if (file.empty()) continue;
    const auto refuse = [&](const char* why) {
      throw std::runtime_error(fmt::format("cannot write {}: {}", printable(file), why));
    };
    const auto is_this = [&](const std::string& other) {
      return !other.empty() && report::same_file(file, other == "-" ? "/dev/stdin" : other);
    };
    if (file != "-" && std::ranges::any_of(inputs, is_this)) refuse("it is one of the inputs");
    if (report::is_standard_output(file)) {
      if (std::exchange(printing, true)) refuse("it is named for two outputs");
      continue;
    }
    if (std::ranges::any_of(files, is_this)) refuse("it is named for two outputs");
    if (const char* why = report::why_not_writable(file)) refuse(why);
    if (holds_a_capture(file))
      refuse("it holds a capture; remove it first if you mean to replace it");
    files.push_back(file);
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
  if (std::ranges::none_of(std::array{html_, trace_, csv_}, report::is_standard_output)) {
    report::print([&](std::ostream& out) {
      out << (json_ ? report::dump(report::to_json(document)) + '\n'
                    : report::to_text(document, report::output_width()));
    });
  }
  const auto write = [&](const std::string& file, const char* what, auto writer) {
    if (file.empty()) return;
    const auto contents = [&](std::ostream& out) { writer(document, out); };
    if (report::is_standard_output(file)) return report::print(contents);
    report::write_atomically(file, contents);
    std::cerr << "Wrote the " << what << " to " << printable(file) << '\n';
  };
  write(csv_, "frames", report::write_csv);
  write(trace_, "trace", report::write_trace);
  write(html_, "report", report::write_html);

  for (const std::string& breach : breaches) std::cerr << "tactus: " << breach << '\n';
  if (!breaches.empty()) throw CLI::RuntimeError(kExitBrokenBudget);
}

}  // namespace tactus::cli
