#include <fmt/core.h>

#include <map>
#include <tuple>

#include "tools/capture/formats.hpp"
#include "tools/capture/sensors.hpp"
#include "tools/capture/swap_chain.hpp"
#include "tools/capture/table.hpp"

namespace tactus::capture {
namespace {

const Names kSincePresent = {"msbetweenpresents", "msbetweenapppresents"};
const Names kCpuBusy = {"cpubusy", "mscpubusy"};
const Names kPresentClock = {"timeinseconds", "timeinms", "timeinqpc", "timeindatetime", "qpctime"};
const Names kStartClock = {"cpustarttime",          "cpustarttimeinms", "cpustartqpc",
                           "cpustarttimeinseconds", "cpustartqpctime",  "cpustartqpctimeinms",
                           "cpustartdatetime"};

std::string tool_of(const Header& header, std::string_view head) {
  if (header.has({"renderqueuedepth", "resolution"})) return "FrameView";
  if (head.substr(0, head.find(header.text)).find("//") != std::string_view::npos)
    return "CapFrameX";
  if (header.has({"motherboard"})) return "OCAT";
  return header.has(kCpuBusy) ? "PresentMon 2.x" : "PresentMon 1.x";
}

/// Tools that write the mode as a number disagree on the numbering, so only names count.
Presentation presentation_of(std::string_view mode) {
  const std::string name = normalized(mode);
  if (name.starts_with("hardware")) return Presentation::kDirect;
  return name.starts_with("composed") ? Presentation::kComposed : Presentation::kNotKnown;
}

/// "Error" means that the tool lost track of the frame, so it is not known to have been dropped.
double dropped_of(std::string_view cell) {
  return parse_number(cell, false, 0);
}

bool is_generated(std::string_view frame_type) {
  if (frame_type.empty() || frame_type == "Application") return false;
  const std::string name = normalized(frame_type);
  for (const char* rendered :
       {"application", "notset", "unspecified", "unknown", "repeated", "na"}) {
    if (name == rendered) return false;
  }
  return name.find_first_not_of("0123456789") != std::string::npos;
}

class PresentMonReader {
 public:
  PresentMonReader(Text& text, const Header& header) : table_(text, header) {
    // OCAT describes the machine on its first row alone.
    if (const auto machine = header.find({"motherboard"})) table_.allow_ragged(*machine);
    clock_ = find_clock();
    sensors_.choose_gpu(table_.sample());
    for (const Row& row : table_.sample()) has_ids_ = has_ids_ || row[process_id_] >= 0;
  }

  Sources read(const std::string& tool) {
    table_.read([this](const Row& row) { return take(row); });
    for (auto& [key, chain] : chains_) {
      Run& run = sources_[chain.source].run;
      run.origin = tool;
      table_.report_damage(run);
      chain.builder.finish(run);
    }
    return std::move(sources_);
  }

 private:
  /// The process id and the swap chain's address; without an id, the program's name too.
  using Key = std::tuple<double, std::string, std::string>;
  using KeyView = std::tuple<double, std::string_view, std::string_view>;

  struct Chain {
    SwapChain builder;
    std::size_t source = 0;
    std::string mode;  // The last one, since it seldom changes.
    Presentation presentation = Presentation::kNotKnown;
  };

  [[nodiscard]] KeyView key_of(const Row& row) const {
    if (row[process_id_] >= 0) return {row[process_id_], row[address_], {}};
    return {-1, row[address_], row[application_]};
  }

  [[nodiscard]] Present present_of(const Row& row) const {
    return {.present_clock = row[present_clock_],
            .start_clock = row[start_clock_],
            .since_present = to_duration(row[since_present_]),
            .frame_time = to_duration(row[frame_time_]),
            .cpu_busy = to_duration(row[cpu_busy_]),
            .in_present = to_duration(row[in_present_]),
            .gpu_latency = to_duration(row[gpu_latency_]),
            .until_gpu = to_signed_time(row[until_gpu_]),
            .until_ready = to_signed_time(row[until_ready_]),
            .until_displayed = to_duration(row[until_displayed_]),
            .display_latency = to_duration(row[display_latency_]),
            .gpu_busy = to_duration(row[gpu_busy_]),
            .gpu_wait = to_duration(row[gpu_wait_]),
            .animation_error = to_signed_time(row[animation_error_]),
            .dropped = dropped_of(row[dropped_]),
            .sync_interval = row[sync_interval_],
            .allows_tearing = row[allows_tearing_],
            .multiplier = row[multiplier_],
            .since_simulation = row[since_simulation_],
            .generated = is_generated(row[frame_type_])};
  }

  Clock find_clock() {
    const NumberColumn column = since_present_ ? present_clock_ : start_clock_;
    struct Last {
      double reading = kNoValue;
      double frame_time = kNoValue;
    };
    std::map<KeyView, Last> chains;
    std::vector<Step> steps;
    double origin = kNoValue;
    for (const Row& row : table_.sample()) {
      Last& last = chains[key_of(row)];
      const double interval = since_present_ ? row[since_present_] : last.frame_time;
      const Step step{row[column] - last.reading, interval * kMillisecond};
      const bool shares_present = step.ticks == 0 && frame_type_;
      if (interval > 0 && !shares_present) steps.push_back(step);
      last.reading = row[column];
      const double frame_time = frame_time_ ? row[frame_time_] : row[cpu_busy_] + row[in_present_];
      if (frame_time > 0) last.frame_time = frame_time;
      if (std::isnan(origin)) origin = row[column];
    }
    refuse_if_shuffled(steps);
    const auto field = table_.header().find(since_present_ ? kPresentClock : kStartClock);
    const bool is_counter = field && table_.header().names[*field].find("qpc") != std::string::npos;
    return {find_clock_unit(steps, is_counter, 20 * kMicrosecond), origin};
  }

  Chain& chain_of(const Row& row) {
    const KeyView key = key_of(row);
    if (last_chain_ != chains_.end() && last_chain_->first == key) return last_chain_->second;
    last_chain_ = chains_.find(key);
    if (last_chain_ != chains_.end()) return last_chain_->second;

    if (chains_.size() == kMostRuns) {
      throw Error(fmt::format("has more than {} swap chains", kMostRuns));
    }
    const auto anchor = since_present_ ? SwapChain::Anchor::kPresent : SwapChain::Anchor::kStart;
    last_chain_ = chains_.emplace(Key(key), Chain{{anchor, clock_}, sources_.size()}).first;
    Source& source = sources_.emplace_back();
    if (has_ids_) source.process_id = fmt::format("{:.0f}", row[process_id_]);
    source.label = fmt::format("process {}, swap chain {}",
                               has_ids_ ? source.process_id : "unknown", printable(row[address_]));
    return last_chain_->second;
  }

  Fault take(const Row& row) {
    if (has_ids_ && !(row[process_id_] >= 0)) return "no process id";
    Chain& chain = chain_of(row);
    Run& run = sources_[chain.source].run;
    // The name is "<unknown>" or "<error>" until the tool has looked it up.
    if (run.name.empty() && !row[application_].empty() && !row[application_].starts_with('<')) {
      run.name = printable(row[application_]);
    }
    if (chain.mode != row[mode_]) {
      chain.mode = row[mode_];
      chain.presentation = presentation_of(chain.mode);
    }
    Present present = present_of(row);
    if (!known(present.frame_time) && !std::isnan(row[frame_time_])) return "no valid frame time";
    present.presentation = chain.presentation;
    const std::size_t index = run.frames.size();
    table_.add_frame(run.frames);
    const Fault fault = chain.builder.fill(run.frames, present, table_.skipped());
    if (run.frames.size() > index) sensors_.read(row, index, run.telemetry);
    return fault;
  }

  Table table_;
  TextColumn application_ = table_.text({"application"});
  TextColumn address_ = table_.text({"swapchainaddress"});
  TextColumn mode_ = table_.text({"presentmode"});
  TextColumn frame_type_ = table_.text({"frametype"});
  NumberColumn process_id_ = table_.number({"processid"});
  NumberColumn present_clock_ = table_.clock(kPresentClock);
  NumberColumn since_present_ = table_.number(kSincePresent);
  NumberColumn start_clock_ =
      since_present_ && !frame_type_ ? NumberColumn{} : table_.clock(kStartClock);
  NumberColumn frame_time_ = table_.number({"frametime", "msbetweenappstart"});
  NumberColumn cpu_busy_ = table_.number(kCpuBusy);
  NumberColumn in_present_ = table_.number({"cpuwait", "mscpuwait", "msinpresentapi"});
  NumberColumn gpu_latency_ = table_.number({"gpulatency", "msgpulatency"});
  NumberColumn until_gpu_ = table_.number({"msuntilrenderstart"});
  NumberColumn until_ready_ = table_.number({"msuntilrendercomplete", "msrenderpresentlatency"});
  NumberColumn until_displayed_ = table_.number({"msuntildisplayed"});
  NumberColumn display_latency_ = table_.number({"displaylatency"});
  NumberColumn gpu_busy_ = table_.number({"gpubusy", "msgpubusy", "msgpuactive"});
  NumberColumn gpu_wait_ = table_.number({"gpuwait", "msgpuwait"});
  NumberColumn animation_error_ = table_.number({"animationerror", "msanimationerror"});
  TextColumn dropped_ = table_.text({"dropped"});
  NumberColumn sync_interval_ = table_.number({"syncinterval"});
  NumberColumn allows_tearing_ = table_.number({"allowstearing"});
  NumberColumn multiplier_ = table_.optional_number({"framegenmultiplier"});
  NumberColumn since_simulation_ = table_.optional_number({"msbetweensimulationstart"});
  SensorColumns sensors_{table_};

  Clock clock_;
  bool has_ids_ = false;
  std::map<Key, Chain, std::less<>> chains_;
  decltype(chains_)::iterator last_chain_ = chains_.end();
  Sources sources_;
};

}  // namespace

bool is_presentmon(const Header& header) {
  return header.has(kSincePresent) ||
         (header.has(kCpuBusy) && header.has({"cpuwait", "mscpuwait"})) ||
         (header.has({"frametime"}) && header.has({"swapchainaddress"}));
}

Sources read_presentmon(Text& text, const Header& header) {
  return PresentMonReader(text, header).read(tool_of(header, text.head()));
}

}  // namespace tactus::capture
