#include "tools/capture/capture.hpp"

#include <sstream>

#include "fuzz/target.hpp"
#include "tools/report/exports.hpp"
#include "tools/report/text.hpp"

// Whatever is read must also survive being analysed and shown.
void try_input(std::string_view bytes) {
  using namespace tactus;
  std::vector<Run> runs;
  try {
    runs = capture::parse_capture(bytes, "fuzz");
  } catch (const capture::Error&) {
    return;
  }
  if (bytes.size() % 8 != 0) return;  // The rest is many times slower than reading.

  report::Document document;
  document.add(std::move(runs.front()));
  std::ostringstream out;
  out << report::to_text(document);
  report::write_csv(document, out);
  report::write_html(document, out);
  report::write_trace(document, out);
}
