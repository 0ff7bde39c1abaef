#include <memory>

#include "capture/capture.hpp"
#include "cli/output.hpp"
#include "cli/verbs.hpp"

namespace tactus::cli {
namespace {

struct AnalyzeOptions {
  std::vector<std::string> files;
  Output output;
};

void analyze(const AnalyzeOptions& options) {
  options.output.check(options.files);
  report::Document document;
  for (const std::string& file : options.files) {
    document.add(std::move(capture::read_capture(file, {}).front()), file);
  }
  options.output.emit(std::move(document));
}

}  // namespace

void add_analyze(CLI::App& app) {
  const auto options = std::make_shared<AnalyzeOptions>();
  CLI::App& verb = *app.add_subcommand("analyze", "Measure, diagnose and compare captures");
  verb.add_option("CAPTURE", options->files, "Captures to read")->required();
  options->output.add_options(verb);
  verb.callback([options] { analyze(*options); });
}

}  // namespace tactus::cli
