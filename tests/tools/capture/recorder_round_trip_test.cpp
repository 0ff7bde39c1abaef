#include "library/record/recorder_csv.hpp"
#include "samples.hpp"

namespace tactus::capture {
namespace {

std::string recording_of_true_frames() {
  record::CsvFormatter formatter("engine", 12);
  std::string text(record::CsvFormatter::header());
  tactus_status status{};
  status.display_kind = TACTUS_DISPLAY_VARIABLE;
  std::uint64_t id = 0;
  for (const TrueFrame& truth : true_frames()) {
    const auto at = [&](double ms) { return from_ms(truth.start + ms); };
    tactus_frame_times times{};
    for (auto& stage : times.stages) stage.begin_ns = stage.end_ns = stage.work_ns = kUnknown;
    times.id = ++id;
    times.start_ns = times.stages[TACTUS_STAGE_GAME].begin_ns = at(0);
    times.present_begin_ns = times.stages[TACTUS_STAGE_GAME].end_ns = at(truth.busy);
    times.stages[TACTUS_STAGE_GAME].work_ns = from_ms(truth.busy);
    times.present_end_ns = at(truth.busy + truth.wait);
    times.delta_ns = 9'123'457;
    times.display_ns = truth.latency == 0 ? kUnknown : at(truth.latency);
    times.discarded = truth.latency == 0 ? 1 : 0;
    formatter.append_row(text, times, record::StartKind::kEngine, status);
  }
  return text;
}

TEST(Recorder, WritesWhatIsReadBack) {
  const auto run = game_in(recording_of_true_frames());
  expect_true_frames(run);
  EXPECT_EQ(run.origin, "Tactus recording");
  EXPECT_EQ(run.display_kind, TACTUS_DISPLAY_VARIABLE);
  EXPECT_EQ(run.frames[5].delta, 9'123'457);
}

TEST(Recorder, WritesPresentMonsColumnsWithPresentMonsMeanings) {
  const auto run = game_in(replaced(recording_of_true_frames(), "Tactus", "Other"));
  expect_true_frames(run);
  EXPECT_EQ(run.origin, "PresentMon 2.x");
}

}  // namespace
}  // namespace tactus::capture
