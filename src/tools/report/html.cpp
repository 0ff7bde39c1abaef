// The page draws itself from one JSON value, which web/data.js describes.

#include <openssl/evp.h>

#include <algorithm>
#include <bit>

#include "report/page.hpp"
#include "tools/report/compare/standings.hpp"
#include "tools/report/comparison.hpp"
#include "tools/report/exports.hpp"
#include "tools/report/json.hpp"
#include "tools/report/names.hpp"
#include "tools/report/slices.hpp"
#include "tools/report/verdict.hpp"

namespace tactus::report {
namespace {

using analysis::Column;
using FrameList = std::vector<std::uint32_t>;

/// Long arrays go beside the JSON as base64, which a browser reads many times faster.
class Blobs {
 public:
  explicit Blobs(std::ostream& out) : out_(out) {}

  /// Writes the values, and returns the id of their element; null if none of them is known.
  Json add(const Column& values) {
    return std::ranges::any_of(values, analysis::present) ? write(std::as_bytes(std::span(values)))
                                                          : Json();
  }

  Json add(const FrameList& frames) {
    return frames.empty() ? Json() : write(std::as_bytes(std::span(frames)));
  }

 private:
  Json write(std::span<const std::byte> bytes) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t kAtOnce = 3 << 12;  // A multiple of 3 needs no padding.
    std::array<unsigned char, kAtOnce / 3 * 4 + 1> text{};
    std::string id = "blob" + std::to_string(count_++);
    out_ << R"(<script type="application/octet-stream" id=")" << id << "\">";
    for (std::size_t at = 0; at < bytes.size(); at += kAtOnce) {
      const int length =
          EVP_EncodeBlock(text.data(), reinterpret_cast<const unsigned char*>(&bytes[at]),
                          static_cast<int>(std::min(kAtOnce, bytes.size() - at)));
      out_.write(reinterpret_cast<const char*>(text.data()), length);
    }
    out_ << "</script>\n";
    return id;
  }

  std::ostream& out_;
  int count_ = 0;
};

/// Differences in milliseconds, each making up for the rounding of those before it.
Column time_steps(const std::vector<double>& times_s) {
  Column steps;
  steps.reserve(times_s.size());
  double reached = 0;
  for (const double time : times_s) {
    reached += steps.emplace_back(static_cast<float>(std::max(0.0, time * 1e3 - reached)));
  }
  return steps;
}

/// The frames that get swim lanes: all of a short run, and the telling parts of a long one.
std::vector<bool> frames_with_lanes(const Entry& entry) {
  constexpr std::size_t kAllUpTo = 12'000;
  constexpr std::size_t kStretch = 1000;
  constexpr std::size_t kAroundEvent = 24;
  constexpr std::size_t kHitches = 150;
  const std::size_t count = entry.run.frames.size();
  std::vector<bool> chosen(count, count <= kAllUpTo);
  const auto choose = [&](std::size_t frame, std::size_t around) {
    for (std::size_t near = frame - std::min(frame, around); near < std::min(frame + around, count);
         ++near) {
      chosen[near] = true;
    }
  };
  for (const std::size_t frame : {std::size_t{0}, count / 2, count}) choose(frame, kStretch);
  for (const analysis::Finding& finding : entry.findings) {
    if (finding.worst_frame) choose(*finding.worst_frame, kAroundEvent);
  }
  if (entry.metrics.hitches) {
    for (const analysis::Hitch& hitch : analysis::longest(*entry.metrics.hitches, kHitches))
      choose(hitch.frame, kAroundEvent);
  }
  return chosen;
}

Json lanes_json(const Entry& entry, const std::vector<bool>& chosen, Blobs& blobs) {
  std::vector<std::string_view> labels;
  Column packed;
  Slicer slicer(entry, [&](const Slice& slice) {
    if (slice.lane == Lane::kFrames) return;
    auto label = std::ranges::find(labels, slice.label);
    if (label == labels.end()) label = labels.insert(label, slice.label);
    const Ns frame_at = to_ns(entry.series.time_s[slice.frame] * 1e9);
    const auto number = [](auto value) { return static_cast<float>(value); };
    packed.insert(packed.end(),
                  {number(slice.frame), analysis::ms_between(frame_at, slice.begin),
                   analysis::ms_between(frame_at, slice.end), number(slice.lane), number(slice.row),
                   number(slice.kind), number(label - labels.begin()), number(slice.cause.lane),
                   number(slice.cause.frame), analysis::ms_between(frame_at, slice.cause.time)});
  });
  for (std::size_t frame = 0; frame < chosen.size(); ++frame) {
    if (chosen[frame]) slicer.slice(frame);
  }
  return {{"names", kLaneNames}, {"labels", labels}, {"slices", blobs.add(packed)}};
}

Json sections_json(const std::vector<Section>& sections) {
  Json json = Json::array();
  for (const Section& section : sections) {
    if (section.paragraphs.empty() && section.table.empty()) continue;
    json.push_back(
        {{"title", section.title}, {"paragraphs", section.paragraphs}, {"table", section.table}});
  }
  return json;
}

/// Every hitch, where the JSON lists only the longest.
Json hitch_frames_json(const Entry& entry, Blobs& blobs) {
  FrameList seen;
  FrameList absorbed;
  if (entry.metrics.hitches) {
    for (const analysis::Hitch& hitch : *entry.metrics.hitches) {
      (hitch.seen().value_or(true) ? seen : absorbed).push_back(hitch.frame);
    }
  }
  return {{"seen", blobs.add(seen)}, {"absorbed", blobs.add(absorbed)}};
}

Json run_json(const Entry& entry, Blobs& blobs) {
  const analysis::Series& series = entry.series;
  Json columns = {{"frameTime", blobs.add(series.frame_time)},
                  {"displayInterval", blobs.add(series.display_interval)},
                  {"latency", blobs.add(series.latency)},
                  {"animationError", blobs.add(series.animation_error)}};
  for (std::size_t sensor = 0; sensor < kSensorCount; ++sensor) {
    columns[kSensorNames[sensor].key] = blobs.add(entry.run.telemetry.columns[sensor]);
  }
  Json faulty_frames = Json::array();
  for (const analysis::Finding& finding : entry.findings) {
    faulty_frames.push_back(blobs.add(finding.faulty_frames));
  }
  return {{"figures", to_json(entry)},
          {"verdict", to_json(verdict_on(entry))},
          {"healthy", looks_healthy(entry)},
          {"sampled", entry.run.sampled},
          {"judgedByFlips", entry.metrics.judged_by_flips()},
          {"limitedBy", limit_text(entry.metrics.limit)},
          {"sources",
           {{"latency", latency_source_of(entry)}, {"animationError", animation_source_of(entry)}}},
          {"blindSpots", blind_spots(entry)},
          {"sections", sections_json(entry.sections)},
          {"timeSteps", blobs.add(time_steps(series.time_s))},
          {"columns", columns},
          {"faultyFrames", faulty_frames},
          {"hitchFrames", hitch_frames_json(entry, blobs)},
          {"lanes", lanes_json(entry, frames_with_lanes(entry), blobs)}};
}

Json standings_json(const Document& document) {
  const Standings standings(document);
  Json rows = Json::array();
  for (const StandingsRow& row : standings.rows) {
    Json cells = Json::array();
    for (const Cell& cell : row.cells) {
      cells.push_back({{"value", cell.value_text}, {"difference", cell.difference_text}});
    }
    rows.push_back({{"key", row.measure->key},
                    {"title", row.title},
                    {"comparesAll", row.measure->compares(runs_of(document))},
                    {"cells", cells}});
  }
  return {{"groups", groups_json(document, standings)},
          {"outcomes", standings.outcomes},
          {"rows", rows},
          {"method", standings.method}};
}

Json sensors_json() {
  Json json = Json::array();
  for (const SensorName& name : kSensorNames) {
    json.push_back({{"key", name.key},
                    {"label", name.label},
                    {"unit", name.unit},
                    {"decimals", decimals_of(name)}});
  }
  return json;
}

}  // namespace

void write_html(const Document& document, std::ostream& out) {
  out << kPageBeforeData;
  Blobs blobs(out);
  Json data = {{"title", document.title},
               {"verdict", to_json(verdict_on(document))},
               {"breaches", document.breaches},
               {"standings", standings_json(document)},
               {"sensors", sensors_json()},
               {"cautions", document.cautions()},
               {"table", comparison_table(document)},
               {"sections", sections_json(document.sections)},
               {"runs", Json::array()}};
  for (const Entry& entry : document.entries) data["runs"].push_back(run_json(entry, blobs));

  // With no '<' in it, nothing in a name can end the element.
  out << R"(<script type="application/json" id="data">)";
  for (const char character : dump(data, -1)) {
    if (character == '<') {
      out << "\\u003c";
    } else {
      out << character;
    }
  }
  out << "</script>\n" << kPageAfterData;
}

}  // namespace tactus::report
