#include "capture/capture.hpp"

#include <sstream>

#include "fuzz/target.hpp"
#include "report/exports.hpp"
#include "report/text.hpp"

// Whatever is read must also survive being analysed and shown.
void try_input(std::string_view bytes) {
  using namespace tactus;
  report::Document document;
  try {
    document.add(std::move(capture::parse_capture(bytes, "fuzz").front()));
  } catch (const capture::Error&) {
    return;
  }
  std::ostringstream out;
  out << report::to_text(document);
  report::write_csv(document, out);
  if (bytes.size() % 8 == 0) {  // These two are slow.
    report::write_html(document, out);
    report::write_trace(document, out);
  }
}
