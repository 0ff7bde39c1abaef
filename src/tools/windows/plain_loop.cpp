#include "tools/windows/plain_loop.hpp"

#include "adapters/common/window_feedback.hpp"
#include "tools/windows/watched_pacer.hpp"

namespace tactus::adapters {

PlainLoop run_plain_loop(tactus_mode mode, Ns duration, Ns work) {
  WatchedPacer pacer(mode);
  const std::unique_ptr<PlainWindow> window = open_plain_window("Tactus");
  WindowFeedback adapter(pacer.get(), window->native());
  PlainLoop loop;
  for (const Ns end = tactus_now() + duration; tactus_now() < end;) {
    loop.status = adapter.status();
    if (loop.status.display_problem != TACTUS_OK) {
      throw std::runtime_error(tactus_result_message(loop.status.display_problem));
    }
    const tactus_frame frame = tactus_wait_frame(pacer.get());
    work_for(work);
    const Ns worked = tactus_now();
    tactus_report_stage(pacer.get(), frame.id, TACTUS_STAGE_GAME, frame.start_ns, worked);
    adapter.before_present(frame.id);
    window->present();
    tactus_report_present(pacer.get(), frame.id, worked, tactus_now());
  }
  const auto period = static_cast<double>(loop.status.refresh_period_ns);
  loop.advertised_hz = period > 0 ? 1e9 / period : window->mode_hz();
  loop.frames = pacer.finish();
  return loop;
}

}  // namespace tactus::adapters
