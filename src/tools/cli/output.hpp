#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "tools/report/document.hpp"

namespace tactus::cli {

/// Whether a file was written by --csv.
bool is_export(const std::string& file);

/// The options of every verb that ends in a report.
class Output {
 public:
  /// Adds them to a verb. This object must last as long as the verb does.
  void add_options(CLI::App& verb);

  /// Throws if a file could not be written or is one of the inputs. Call it before the slow part.
  void check(const std::vector<std::string>& inputs = {}) const;

  /// Whether Run::waits would be shown.
  [[nodiscard]] bool wants_waits() const { return !html_.empty() || !trace_.empty(); }

  /// As the user gave it; empty if they did not.
  [[nodiscard]] const std::string& baseline() const { return baseline_; }

  /// Writes the files that were asked for, and prints the table or the JSON. If a budget is broken
  /// it then ends the verb, with that exit status.
  void emit(report::Document document) const;

 private:
  bool json_ = false;
  std::string html_;
  std::string trace_;
  std::string csv_;
  std::string baseline_;
  std::vector<std::string> budgets_;
};

}  // namespace tactus::cli
