#include "tools/cli/output.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include "tools/cli/verbs.hpp"
#include "tools/report/budget.hpp"
#include "tools/report/compare/groups.hpp"
#include "tools/report/exports.hpp"
#include "tools/report/json.hpp"
#include "tools/report/output_file.hpp"
#include "tools/report/standard_output.hpp"
#include "tools/report/text.hpp"
#include "tools/text/printable.hpp"

namespace tactus::cli {
namespace {

bool begins_with(const std::string& file, std::string_view text) {
  std::string beginning(text.size(), '\0');
  std::ifstream(file, std::ios::binary).read(beginning.data(), std::ssize(beginning));
  return beginning == text;
}

/// An output replaces only an earlier one of its own kind, so a slip such as `--csv *.csv` or
/// `--html my.toml` costs no file.
bool holds_something_else(const std::string& file, std::string_view own_beginning) {
  return std::filesystem::is_regular_file(file) && !std::filesystem::is_empty(file) &&
         !begins_with(file, own_beginning);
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
  return begins_with(file, report::kCsvHeader);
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
  verb.add_option("--baseline", baseline_,
                  "What the others are compared with; the first by default")
      ->type_name("NAME");
  verb.add_option("--require", budgets_,
                  "Exit with 3 unless every run meets this, such as 'latency_ms.p99<40' or "
                  "'displayed_fps>=baseline-3%'; repeatable")
      ->type_name("BUDGET")
      ->allow_extra_args(false)
      ->check(budget_problem);
}

void Output::check(const std::vector<std::string>& inputs) const {
  std::vector<std::string> files;
  bool printing = json_;
  for (const auto& output : {std::pair{html_, report::kHtmlBeginning},
                             {trace_, report::kTraceBeginning},
                             {csv_, report::kCsvHeader}}) {
    const std::string& file = output.first;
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
    if (holds_something_else(file, output.second)) {
      refuse("it is not an earlier output of this kind; remove it first if you mean to replace it");
    }
    files.push_back(file);
  }
}

void Output::emit(report::Document document) const {
  if (!baseline_.empty() && !report::set_baseline(document, baseline_)) {
    std::vector<std::string> labels;
    labels.reserve(document.groups.size());
    for (const report::Group& group : document.groups) labels.push_back(group.label);
    throw CLI::ValidationError(
        "--baseline",
        printable(fmt::format("there is no '{}'; choose a file, a folder or one of {}", baseline_,
                              fmt::join(labels, ", "))));
  }
  report::check_budgets({budgets_.begin(), budgets_.end()}, document);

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

  for (const std::string& breach : document.breaches) std::cerr << "tactus: " << breach << '\n';
  if (!document.breaches.empty()) throw CLI::RuntimeError(kExitBrokenBudget);
}

}  // namespace tactus::cli
