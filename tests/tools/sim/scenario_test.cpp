#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/property.hpp"
#include "tools/sim/helpers.hpp"

namespace tactus::sim {
namespace {

using testing::HasSubstr;

std::string refusal(std::string_view toml) {
  try {
    parse_scenario(toml, "test.toml");
  } catch (const ScenarioError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Scenario, AWrongKeyGetsItsLineAndTheValidKeys) {
  EXPECT_EQ(refusal("\n[display]\nrefresh = 60"),
            "test.toml, line 3: unknown key \"display.refresh\"; the keys here are kind, "
            "refresh_hz, latch_ms, hold_refreshes, compositor, waits_for_late_frames");
  EXPECT_THAT(refusal("[[run]]\n[[run]]\nnmae = 'a'"), HasSubstr("line 3: unknown key \"run.nmae"));
}

TEST(Scenario, AWrongValueGetsItsLineAndTheValidChoices) {
  EXPECT_EQ(refusal("[display]\nkind = 'vrr'"),
            "test.toml, line 2: display.kind must be one of fixed, variable, immediate, not the "
            "text \"vrr\"");
  const std::pair<const char*, const char*> cases[] = {
      {"modes = [\n'slack',\n'fast']", "line 3: modes must be one of unpaced, sync1"},
      {"engine.buffers = 2.5", "a whole number from 2 to 4, not 2.5"},
      {"display.refresh_hz = nan", "a number from 1 to 1000, not nan"},
      {"display.refresh_hz = '60'", "a number from 1 to 1000, not the text \"60\""},
      {"display.refresh_hz = true", "a number from 1 to 1000, not true"},
      {"display.compositor = 1", "true or false, not 1"},
      {"display = 60", "a table, as in [display]"},
      {"engine.max_fps = 0.5", "1 or more, or 0"},
      {"frames = 9223372036854775807", "a whole number from 1 to 20000000"},
      {"\n[[workload.hitch]]\nframe = 3", "line 2: workload.hitch.ms is missing"},
      {"frames = 3\nseconds = 3", "line 2: seconds cannot be given as well"},
      {"engine.frames_in_flight = 2", "needs the kind \"two-stage\""},
      {"engine = {kind = 'two-stage', buffers = 2}", "needs the kind \"unreal\""},
      {"hitch_rules.absorb_below_ms = 500", "must not exceed pass_through_from_ms"},
      {"version = 2\nnew_key = 1", "a later release"},
      {"\n\nseconds = 2,5", "line 3: not valid TOML"},
      {"# nothing", "no settings"},
      {R"(delta = "\u001b[2J")", R"(not the text "\x1b[2J")"},
  };
  for (const auto& [toml, message] : cases) EXPECT_THAT(refusal(toml), HasSubstr(message));
}

TEST(Scenario, RefusesWhatIsTooLargeOrTooDeep) {
  const auto nested = [](int depth) {
    std::string key = "a";
    for (int level = 0; level < depth; ++level) key += ".a";
    return key + " = 1";
  };
  EXPECT_THAT(refusal(nested(8000)), HasSubstr("unknown key"));
  EXPECT_THAT(refusal(nested(100'000)), HasSubstr("too large"));
  EXPECT_THAT(refusal("a = " + std::string(100'000, '[')), HasSubstr("not valid TOML"));
  EXPECT_THAT(refusal(std::string(kMaxScenarioBytes + 1, ' ')), HasSubstr("too large"));
}

TEST(Scenario, ADamagedScenarioIsRefusedOrRuns) {
  test::expect_property([] {
    std::string text((*rc::gen::elementOf(shipped_scenarios())).text);
    const auto place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
    text[place] = *rc::gen::elementOf(std::string("019-.=[]\"e\n#"));
    if (refusal(text) != "accepted") return;
    Settings settings = settings_of(text);
    settings.frames = 5;
    settings.seconds = 0;
    RC_ASSERT(simulate(settings).run.frames.size() == 5U);
  });
}

TEST(Scenario, ARunChangesOnlyWhatItNamesAndAFlagChangesEveryRun) {
  Scenario scenario = parse_scenario(R"(
      display = {refresh_hz = 144, latch_ms = 1}
      [[run]]
      mode = "Adaptive"
      display.refresh_hz = 59.95
      [[run]]
      name = "plain")",
                                     "test.toml");
  scenario.set("engine.buffers = 2", "--set");
  const std::vector<Settings> runs = scenario.runs();
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].mode, Mode::kAdaptive);
  EXPECT_EQ(runs[0].display.refresh_hz, 59.95);
  EXPECT_EQ(runs[1].display.refresh_hz, 144);
  for (const Settings& run : runs) {
    EXPECT_EQ(run.display.latch_ms, 1);
    EXPECT_EQ(run.engine.buffers, 2);
  }
}

TEST(Scenario, EveryFileInTheFolderIsShippedAndDescribed) {
  std::size_t files = 0;
  for (const auto& file : std::filesystem::directory_iterator(TACTUS_SOURCE_DIR "/scenarios")) {
    const std::string name = file.path().stem().string();
    EXPECT_EQ(shipped_text(name), test::read_file(file));
    EXPECT_FALSE(load_scenario(name).description.empty());
    ++files;
  }
  EXPECT_EQ(files, shipped_scenarios().size());
}

TEST(Scenario, ReadsAFileAsWindowsSavesIt) {
  const test::TempDir folder;
  std::string utf16 = "\xff\xfe";
  for (const char letter : std::string("[display]\r\nrefresh_hz = 75\r\n")) utf16 += {letter, '\0'};
  EXPECT_EQ(load_scenario(test::write_file(folder / "a.toml", utf16)).base.display.refresh_hz, 75);
}

}  // namespace
}  // namespace tactus::sim
