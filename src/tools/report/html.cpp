// The page draws itself from one JSON value, which web/data.js describes.

#include <openssl/evp.h>

#include <algorithm>
#include <bit>

#include "report/page.hpp"
#include "tools/report/comparison.hpp"
#include "tools/report/exports.hpp"
#include "tools/report/json.hpp"
#include "tools/report/slices.hpp"
#include "tools/report/verdict.hpp"

namespace tactus::report {
namespace {

using analysis::Column;

/// Long arrays go beside the JSON as base64, which a browser reads many times faster.
class Blobs {
 public:
  explicit Blobs(std::ostream& out) : out_(out) {}

  /// Writes the values, and returns the id of their element; null if none of them is known.
  Json add(const Column& values) {
    static_assert(std::endian::native == std::endian::little);
    if (std::ranges::none_of(values, analysis::present)) return nullptr;
    std::string id = "blob" + std::to_string(count_++);
    out_ << R"(<script type="application/octet-stream" id=")" << id << "\">";
    write_base64(values);
    out_ << "</script>\n";
    return id;
  }

 private:
  void write_base64(const Column& values) {
    constexpr std::size_t kAtOnce = 3 << 10;  // A multiple of 3 needs no padding.
    std::array<unsigned char, kAtOnce * sizeof(float) / 3 * 4 + 1> text{};
    for (std::size_t at = 0; at < values.size(); at += kAtOnce) {
      const auto bytes = static_cast<int>(std::min(kAtOnce, values.size() - at) * sizeof(float));
      const int length =
          EVP_EncodeBlock(text.data(), reinterpret_cast<const unsigned char*>(&values[at]), bytes);
      out_.write(reinterpret_cast<const char*>(text.data()), length);
    }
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
  for (const analysis::Finding& finding : entry.findings)
    choose(finding.frames.first, kAroundEvent);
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

Json verdict_json(const Verdict& verdict) {
  return {{"headline", verdict.headline}, {"detail", verdict.detail}};
}

Json run_json(const Entry& entry, Blobs& blobs) {
  const analysis::Series& series = entry.series;
  return {{"figures", to_json(entry)},
          {"verdict", verdict_json(verdict_on(entry))},
          {"healthy", looks_healthy(entry)},
          {"blindSpots", blind_spots(entry)},
          {"sections", sections_json(entry.sections)},
          {"timeSteps", blobs.add(time_steps(series.time_s))},
          {"columns",
           {{"frameTime", blobs.add(series.frame_time)},
            {"displayInterval", blobs.add(series.display_interval)},
            {"latency", blobs.add(series.latency)},
            {"animationError", blobs.add(series.animation_error)}}},
          {"lanes", lanes_json(entry, frames_with_lanes(entry), blobs)}};
}

}  // namespace

void write_html(const Document& document, std::ostream& out) {
  out << kPageBeforeData;
  Blobs blobs(out);
  Json data = {{"title", document.title},
               {"verdict", verdict_json(verdict_on(document))},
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
