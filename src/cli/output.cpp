#include "cli/output.hpp"

#include <iostream>

#include "report/json.hpp"
#include "report/text.hpp"

namespace tactus::cli {

void Output::add_options(CLI::App& verb) {
  verb.add_flag("--json", json_, "Print JSON instead of the table");
}

void Output::check(const std::vector<std::string>& /*inputs*/) const {}

void Output::emit(report::Document document) const {
  const report::Document shown = std::move(document);
  std::cout << (json_ ? report::dump(report::to_json(shown)) + '\n' : report::to_text(shown));
}

}  // namespace tactus::cli
