#pragma once

#include <cstdio>
#include <fstream>
#include <vector>

#include "tools/report/exports.hpp"
#include "tools/report/json.hpp"

namespace tactus::bench {

/// Prints a line of JSON about the frames after the first second, and can save them as CSV.
inline void print_figures(std::vector<Frame> frames, const char* csv = nullptr) {
  const Ns warm = frames.at(0).start + kSecond;
  std::erase_if(frames, [warm](const Frame& frame) { return frame.start < warm; });
  report::Document document;
  std::puts(report::dump(report::to_json(document.add({.frames = std::move(frames)})), -1).c_str());
  if (csv == nullptr) return;
  std::ofstream file(csv);
  report::write_csv(document, file);
}

}  // namespace tactus::bench
