// tactus display.

#include "tools/probe/probe.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "adapters/display_server.hpp"

namespace tactus::test {
namespace {

/// Four seconds of timestamps up to 1 ms late. One frame in `miss_every` misses, and shifts the
/// phase.
adapters::PlainLoop displayed_at(double hz, std::optional<double> advertised, int miss_every = 40) {
  std::mt19937 random(1);
  adapters::PlainLoop loop{.advertised_hz = advertised};
  for (double vblank = 0; vblank < 4e9; vblank += period_of(hz)) {
    if (random() % miss_every == 0) vblank += 1.4 * period_of(hz);
    loop.frames.push_back({.displayed = to_ns(vblank) + static_cast<Ns>(random() % kMillisecond)});
  }
  return loop;
}

Outcome display(Arguments options, const Environment& environment = {}) {
  options.insert(options.begin(), {TACTUS_BIN_DIR "/tactus", "display"});
  return run_program(options, environment);
}

TEST(Probe, MeasuresThroughLateTimestampsMissesAndShiftsOfPhase) {
  for (const double hz : {23.976, 59.94, 75.0, 143.86, 240.0}) {
    const probe::Probe probe = probe::probe_display(displayed_at(hz, std::round(hz)));
    EXPECT_NEAR(probe.measured_hz() / hz, 1, 0.0005) << hz;
    EXPECT_NEAR(probe.cadence.jitter_ns, 0.41e6, 0.08e6) << hz;
    EXPECT_THAT(probe.findings, testing::IsEmpty()) << hz;
  }
}

TEST(Probe, NamesARateThatIsNotTheAdvertisedOne) {
  for (const double hz : {45.0, 89.0, 120.0}) {
    const probe::Probe probe = probe::probe_display(displayed_at(hz, 90));
    ASSERT_EQ(probe.findings.size(), 1U) << hz;
    EXPECT_EQ(probe.findings[0].id, "rate-mismatch");
    EXPECT_THAT(to_text(probe), testing::HasSubstr(hz < 90 ? "% slow" : "% fast"));
  }
}

TEST(Probe, DoesNotBlameTheDisplayForABusyMachine) {
  EXPECT_THAT(probe::probe_display(displayed_at(60, 60, 2)).findings, testing::IsEmpty());
}

TEST(Probe, SaysWhenNothingIsAdvertisedOrDisplayed) {
  const auto json =
      nlohmann::json::parse(to_json(probe::probe_display(displayed_at(60, std::nullopt))));
  EXPECT_TRUE(json.at("advertised_hz").is_null());
  EXPECT_THROW(probe::probe_display({.frames = std::vector<Frame>(100)}), std::runtime_error);
}

TEST(DisplayCommand, ReportsWestonsShortfall) {
  const DisplayServer server(kWeston);
  Outcome outcome;
  // A starved machine may show too few frames in a second, and a longer run then does.
  for (const char* seconds : {"1", "5", "30"}) {
    outcome = display({"--seconds", seconds, "--json"});
    if (outcome.out.find("rate-mismatch") != std::string::npos) break;
  }
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto json = nlohmann::json::parse(outcome.out);
  EXPECT_NEAR(json.at("advertised_hz").get<double>(), 60, 0.01);
  EXPECT_LT(json.at("measured_hz").get<double>(), 55);
  EXPECT_EQ(json.at("findings").at(0).at("id"), "rate-mismatch");
}

TEST(DisplayCommand, NamesAMissingDisplayAndAWrongDuration) {
  Environment environment = kNoDisplay;
  const Outcome none = display({}, environment);
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.err, testing::HasSubstr("neither WAYLAND_DISPLAY nor DISPLAY"));

  const TempDir empty;
  environment["WAYLAND_DISPLAY"] = (empty / "gone").string();
  EXPECT_THAT(display({}, environment).err, testing::HasSubstr("cannot connect to the Wayland"));
  for (const char* seconds : {"0", "nan", "1e30"}) {
    EXPECT_EQ(display({"--seconds", seconds}, kNoDisplay).status, 2) << seconds;
  }
}

}  // namespace
}  // namespace tactus::test
