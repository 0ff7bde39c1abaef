#include "library/record/recorder.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <sstream>
#include <tactus/tactus.hpp>
#include <utility>

#include "support/files.hpp"

namespace tactus::record {
namespace {

using Row = std::map<std::string, std::string>;
using testing::IsSupersetOf;

std::vector<Row> parse(const std::string& text) {
  std::vector<std::vector<std::string>> lines;
  std::istringstream all(text);
  for (std::string line; std::getline(all, line);) {
    std::istringstream cells(line);
    lines.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) lines.back().push_back(cell);
  }
  std::vector<Row> rows;
  for (std::size_t line = 1; line < lines.size(); ++line) {
    EXPECT_EQ(lines[line].size(), lines[0].size());
    Row& row = rows.emplace_back();
    for (std::size_t at = 0; at < lines[0].size(); ++at) row[lines[0][at]] = lines[line].at(at);
  }
  return rows;
}

class Recording : public testing::Test {
 protected:
  Recording() {
    const tactus_pacer_config defaults = tactus_pacer_default_config();
    tactus_pacer_create(&defaults, &pacer);
  }
  ~Recording() override { tactus_pacer_destroy(pacer); }

  tactus_result create(const std::string& where) {
    return tactus_recorder_create(pacer, where.c_str(), &config, &recorder);
  }

  /// A frame with 2 ms of game, a present of 0.25 ms, and 3 ms of GPU.
  void play(double start_ms, bool shown = true) {
    const Ns start = kSecond + from_ms(start_ms);
    const auto at = [start](double ms) { return start + from_ms(ms); };
    const std::uint64_t id = tactus_begin_frame(pacer, start).id;
    tactus_report_stage(pacer, id, TACTUS_STAGE_GAME, start, at(2));
    tactus_report_present(pacer, id, at(2), at(2.25));
    tactus_report_stage(pacer, id, TACTUS_STAGE_GPU, at(2.5), at(5.5));
    shown ? tactus_report_displayed(pacer, id, at(7)) : tactus_report_discarded(pacer, id);
  }

  std::vector<Row> finish() {
    EXPECT_EQ(tactus_recorder_destroy(recorder), TACTUS_OK);
    return parse(test::read_file(path));
  }

  test::TempDir folder;
  const std::string path = (folder / "frames.csv").string();
  tactus_pacer* pacer = nullptr;
  tactus_recorder_config config = tactus_recorder_default_config();
  tactus_recorder* recorder = nullptr;
};

TEST_F(Recording, ColumnsHavePresentMonsMeaningsAndOurOwnTimes) {
  ASSERT_EQ(create(path), TACTUS_OK);
  play(0);
  play(10, false);
  play(20.000001);
  const std::vector<Row> rows = finish();
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_THAT(rows[0],
              IsSupersetOf(Row{{"MsBetweenPresents", "NA"}, {"TactusStartMs", "0.000000"}}));
  EXPECT_THAT(rows[1], IsSupersetOf(Row{{"MsUntilDisplayed", "NA"}, {"TactusDiscarded", "1"}}));
  EXPECT_THAT(rows[2], IsSupersetOf(Row{{"FrameId", "3"},
                                        {"TimeInMs", "22.000001"},
                                        {"MsBetweenPresents", "10.000001"},
                                        {"MsBetweenDisplayChange", "20.000001"},
                                        {"MsInPresentAPI", "0.250000"},
                                        {"MsRenderPresentLatency", "3.500000"},
                                        {"MsUntilDisplayed", "5.000000"},
                                        {"CPUStartTimeInMs", "12.250000"},
                                        {"MsCPUBusy", "9.750001"},
                                        {"MsGPULatency", "10.250001"},
                                        {"MsGPUBusy", "3.000000"},
                                        {"MsInstrumentedLatency", "7.000000"},
                                        {"TactusStartKind", "input"},
                                        {"TactusGameWorkMs", "2.000000"},
                                        {"TactusRenderWorkMs", "NA"},
                                        {"TactusDisplayMs", "27.000001"}}));
  EXPECT_NEAR(std::stod(rows[2].at("MsAnimationError")),
              std::stod(rows[1].at("TactusDeltaMs")) + std::stod(rows[2].at("TactusDeltaMs")) - 20,
              1e-5);
}

TEST_F(Recording, RowsReachTheFileBeforeItIsClosed) {
  ASSERT_EQ(create(path), TACTUS_OK);
  for (int frame = 0; frame < 300; ++frame) play(10.0 * frame);
  while (tactus_recorder_get_status(recorder).written_frames < 100) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  EXPECT_GT(std::ranges::count(test::read_file(path), '\n'), 100);
  EXPECT_EQ(finish().size(), 300U);
}

TEST_F(Recording, AnApplicationsNameStaysOneCellOfText) {
  std::ranges::fill(config.application, 'x');  // With no terminator.
  std::ranges::copy(std::string_view("=a,\"b\n"), config.application);
  config.process_id = 77;
  ASSERT_EQ(create(path), TACTUS_OK);
  play(0);
  EXPECT_THAT(finish().at(0), IsSupersetOf(Row{{"Application", "_a__b_" + std::string(122, 'x')},
                                               {"ProcessID", "77"}}));
}

TEST_F(Recording, NamesThisProgramByDefault) {
  ASSERT_EQ(create(path), TACTUS_OK);
  play(0);
  const Row row = finish().at(0);
  EXPECT_THAT(row.at("Application"), testing::StartsWith("record_test"));
  EXPECT_NE(row.at("ProcessID"), "0");
}

TEST_F(Recording, RefusalsHaveNames) {
  EXPECT_EQ(create((folder / "absent" / "frames.csv").string()), TACTUS_ERROR_IO);
  EXPECT_EQ(recorder, nullptr);
  EXPECT_EQ(tactus_recorder_create(nullptr, "x", &config, &recorder), TACTUS_ERROR_NULL_ARGUMENT);
  config = {};
  EXPECT_EQ(create(path), TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS);
  EXPECT_EQ(tactus_recorder_destroy(nullptr), TACTUS_OK);
}

TEST_F(Recording, CanEndAfterItsPacer) {
  ASSERT_EQ(create(path), TACTUS_OK);
  for (int frame = 0; frame < 30; ++frame) play(10.0 * frame);
  tactus_pacer_destroy(std::exchange(pacer, nullptr));
  EXPECT_EQ(finish().size(), 30U);
}

TEST_F(Recording, GoesOnWhenAnEarlierRecorderEnds) {
  ASSERT_EQ(create((folder / "earlier.csv").string()), TACTUS_OK);
  tactus_recorder* earlier = recorder;
  play(0);
  ASSERT_EQ(create(path), TACTUS_OK);
  EXPECT_EQ(tactus_recorder_destroy(earlier), TACTUS_OK);
  for (int frame = 1; frame < 30; ++frame) play(10.0 * frame);
  EXPECT_EQ(finish().size(), 30U);
}

TEST_F(Recording, WorksBesideTheProgramsSink) {
  int sunk = 0;
  const auto count = [](void* total, const tactus_frame_times*) { ++*static_cast<int*>(total); };
  tactus_pacer_set_sink(pacer, count, &sunk);
  ASSERT_EQ(create(path), TACTUS_OK);
  for (int frame = 0; frame < 30; ++frame) play(10.0 * frame);
  tactus_pacer_set_sink(pacer, nullptr, nullptr);
  play(300);
  EXPECT_EQ(finish().size(), 31U);
  EXPECT_EQ(sunk, 30);
}

TEST_F(Recording, EndingOneLeavesTheOthersFramesInFlight) {
  std::vector<tactus_frame_times> sunk;
  const auto keep = [](void* frames, const tactus_frame_times* frame) {
    static_cast<std::vector<tactus_frame_times>*>(frames)->push_back(*frame);
  };
  tactus_pacer_set_sink(pacer, keep, &sunk);
  ASSERT_EQ(create((folder / "ended.csv").string()), TACTUS_OK);
  tactus_recorder* ended = recorder;
  ASSERT_EQ(create(path), TACTUS_OK);
  for (int frame = 0; frame < 30; ++frame) play(10.0 * frame);
  const std::uint64_t in_flight = tactus_begin_frame(pacer, kSecond + from_ms(300)).id;

  EXPECT_EQ(tactus_recorder_destroy(ended), TACTUS_OK);
  EXPECT_EQ(parse(test::read_file(folder / "ended.csv")).size(), 31U);
  EXPECT_EQ(sunk.size(), 30U);
  tactus_report_displayed(pacer, in_flight, kSecond + from_ms(307));
  tactus_pacer_set_sink(pacer, nullptr, nullptr);
  ASSERT_EQ(sunk.size(), 31U);
  EXPECT_EQ(sunk.back().display_ns, kSecond + from_ms(307));
  EXPECT_EQ(finish().back().at("TactusDisplayMs"), "307.000000");
}

TEST_F(Recording, SaysWhyAFrameStartedAndHowItWasPresented) {
  ASSERT_EQ(create(path), TACTUS_OK);
  const tactus_presentation torn{.frame_id = tactus_begin_frame(pacer, 0).id,
                                 .display_ns = kMillisecond,
                                 .mode = TACTUS_PRESENT_MODE_IMMEDIATE,
                                 .sync = TACTUS_SYNC_TORN};
  tactus_report_presentation(pacer, &torn);
  EXPECT_THAT(finish().at(0), IsSupersetOf(Row{{"TactusStartReason", "no-reports"},
                                               {"TactusPresentMode", "immediate"},
                                               {"TactusTorn", "1"}}));
}

TEST_F(Recording, TheWrapperSaysWhetherTheFileIsWhole) {
  Pacer wrapped;
  tactus::Recorder file(wrapped, path.c_str());
  wrapped.begin_frame(0);
  EXPECT_EQ(file.close(), TACTUS_OK);
  EXPECT_EQ(parse(test::read_file(path)).size(), 1U);
  tactus::Recorder refused(wrapped, (folder / "absent" / "frames.csv").string().c_str());
  EXPECT_FALSE(refused);
  EXPECT_EQ(refused.close(), TACTUS_ERROR_IO);
}

#ifdef __linux__
// A program that takes its signals with sigwait would die of one that reached another thread.
TEST_F(Recording, ItsThreadTakesNoneOfTheProgramsSignals) {
  ASSERT_EQ(create(path), TACTUS_OK);
  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &wanted, nullptr);
  kill(getpid(), SIGUSR1);
  finish();
  int taken = 0;
  sigwait(&wanted, &taken);
  pthread_sigmask(SIG_UNBLOCK, &wanted, nullptr);
  EXPECT_EQ(taken, SIGUSR1);
}
#endif

TEST_F(Recording, EveryFrameIsWrittenOrCountedAsLost) {
  Recorder file(pacer, path.c_str(), {"game", 1});
  constexpr std::size_t kFrames = 3 * Recorder::kBacklog;
  for (std::size_t frame = 0; frame < kFrames; ++frame) file.push({}, StartKind::kPresent);
  file.close();
  const tactus_recorder_status status = file.status();
  EXPECT_GE(status.written_frames, Recorder::kBacklog);
  EXPECT_EQ(status.written_frames + status.lost_frames, kFrames);
  EXPECT_EQ(std::ranges::count(test::read_file(path), '\n'), status.written_frames + 1);
}

TEST(RecorderStructs, KeepTheirSizes) {
  EXPECT_EQ(sizeof(tactus_recorder_config), 192U);
  EXPECT_EQ(sizeof(tactus_recorder_status), 64U);
}

}  // namespace
}  // namespace tactus::record
