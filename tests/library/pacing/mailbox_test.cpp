#include "library/pacing/rig.hpp"
#include "tools/sim/drive/driver.hpp"

namespace tactus::test {
namespace {

/// A game on a 60 Hz swap chain in which a newer frame replaces the one that is waiting.
class MailboxGame {
 public:
  static constexpr Ns kPeriod = kSecond / 60;

  MailboxGame(const tactus_pacer_config& config, Ns latch) : pacer_(config), latch_(latch) {}

  bool reports_flips = true;

  /// Returns how many frames were discarded.
  int run(int frames, Ns work) {
    int discards = 0;
    for (int count = 0; count < frames; ++count) {
      const tactus_frame frame = driver_.wait_frame(now_);
      if (frame.id > 1) game_time_ahead_ += frame.delta_ns - (frame.start_ns - start_);
      start_ = frame.start_ns;
      now_ = start_ + work;
      driver_.post(now_, {Report::kStage, frame.id, now_, start_, TACTUS_STAGE_GPU});
      const Ns vblank = ((now_ + latch_) / kPeriod + 1) * kPeriod;
      if (vblank == waiting_for_) {
        driver_.post(now_, {Report::kDiscarded, frame.id - 1});
        ++discards;
      } else if (known(waiting_for_) && reports_flips) {
        driver_.post(std::max(now_, waiting_for_),
                     {Report::kDisplayed, frame.id - 1, waiting_for_});
      }
      waiting_for_ = vblank;
    }
    return discards;
  }

  [[nodiscard]] Ns game_time_ahead() const { return game_time_ahead_; }
  tactus_status status() { return tactus_pacer_status(pacer_.pacer()); }

 private:
  sim::PacerThrottle pacer_;
  sim::Driver driver_{pacer_};
  Ns latch_;
  Ns now_ = 0;
  Ns start_ = 0;
  Ns waiting_for_ = kUnknown;
  Ns game_time_ahead_ = 0;
};

class Mailbox : public Paced {};

// The frame after a late one takes its place, so only a discard shows the miss.
TEST_P(Mailbox, ItsLatchIsLearned) {
  MailboxGame game(config(k60Hz), 2 * kMillisecond);
  game.run(300, 5 * kMillisecond);
  EXPECT_LT(game.run(2700, 5 * kMillisecond), 6);
  EXPECT_NEAR(game.status().latch_ns, 2 * kMillisecond, kMillisecond);
}

TEST_P(Mailbox, AFlipThatFollowsManyDiscardsStillCounts) {
  MailboxGame game(config(k60Hz), 9 * kMillisecond);
  game.run(1500, 300 * kMicrosecond);
  EXPECT_LT(game.run(1000, 300 * kMicrosecond), 10);
  EXPECT_EQ(game.status().state, TACTUS_STATE_DISPLAY);
}

TEST_P(Mailbox, SlackNeverMakesAFrameReplaceTheOneBefore) {
  tactus_pacer_config settings = config(k60Hz);
  settings.resilience = 1;
  MailboxGame game(settings, 0);
  game.run(300, 3 * kMillisecond);
  EXPECT_LT(game.run(6000, 3 * kMillisecond), 30);
}

TEST_P(Mailbox, GameTimeKeepsToRealTimeWhenFlipsStop) {
  MailboxGame game(config(k60Hz), 0);
  game.run(600, 2 * kMillisecond);
  const Ns before = game.game_time_ahead();
  game.reports_flips = false;
  game.run(600, 2 * kMillisecond);
  EXPECT_LT(std::abs(game.game_time_ahead() - before), 50 * kMillisecond);
}

TEST_P(Mailbox, IsNotSuspectedOfAFrameThatTheEngineGaveUp) {
  tactus_pacer_config settings = config(k60Hz);
  settings.resilience = 1;
  Rig game(k60Hz, settings, seed());
  game.run(300);
  const std::uint64_t given_up = tactus_pacer_stats(game.pacer()).latest.id + 10;
  game.filter = [=](Ns&, Report& report) {
    if (report.frame_id == given_up) report.kind = Report::kDiscarded;
    return true;
  };
  game.run(100);
  EXPECT_EQ(tactus_pacer_stats(game.pacer()).discarded_frames, 1U);
  EXPECT_GT(game.status().slack_ns, 30 * kMillisecond);
}

INSTANTIATE_TEST_SUITE_P(, Mailbox, Paced::variants(), Paced::name);

}  // namespace
}  // namespace tactus::test
