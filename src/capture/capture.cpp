#include "capture/capture.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

namespace tactus::capture {
namespace {

std::vector<std::string> split(const std::string& line) {
  std::vector<std::string> fields;
  std::istringstream stream(line);
  for (std::string field; std::getline(stream, field, ',');) fields.push_back(field);
  return fields;
}

}  // namespace

std::vector<Run> parse_capture(std::string_view bytes, const std::string& name, const Options&) {
  std::istringstream lines{std::string(bytes)};
  std::string line;
  std::getline(lines, line);
  const auto header = split(line);
  std::map<std::string, Run> chains;
  while (std::getline(lines, line)) {
    const auto row = split(line);
    const auto get = [&](const char* column) {
      const std::size_t index = std::ranges::find(header, column) - header.begin();
      return index >= row.size() || row[index] == "NA" ? kUnknown
                                                       : from_ms(std::atof(row[index].c_str()));
    };
    Frame frame{.start = get("CPUStartTime"), .frame_time = get("FrameTime")};
    if (!known(frame.start) || !known(frame.frame_time)) continue;
    Run& run = chains[row[1] + row[2]];
    run.name = row[0];
    run.origin = "PresentMon 2.x";
    run.cpu_time_includes_waits = true;
    frame.present_begin = frame.start + get("CPUBusy");
    frame.present_end = frame.start + frame.frame_time;
    frame.stages[TACTUS_STAGE_GAME] = {frame.start, frame.present_begin, get("CPUBusy")};
    const Ns gpu = frame.start + get("GPULatency");
    frame.stages[TACTUS_STAGE_GPU] = {gpu, gpu + get("GPUTime"), get("GPUBusy")};
    frame.fate = known(get("DisplayLatency")) ? Fate::kDisplayed : Fate::kDiscarded;
    if (frame.fate == Fate::kDisplayed) frame.displayed = frame.start + get("DisplayLatency");
    if (!run.frames.empty()) frame.delta = frame.start - run.frames.back().start;
    run.frames.push_back(frame);
  }
  std::vector<Run> runs;
  for (auto& [key, run] : chains) runs.push_back(std::move(run));
  if (runs.empty()) throw Error(name + ": not a PresentMon 2.x capture");
  return runs;
}

std::vector<Run> read_capture(const std::filesystem::path& path, const Options& options) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(path.string() + ": cannot be opened");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return parse_capture(bytes.str(), path.string(), options);
}

}  // namespace tactus::capture
