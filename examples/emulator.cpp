// An emulator of a 60.0988 Hz console on a 59.95 Hz display, with the C++ wrapper. A virtual
// display stands in for the GPU and the screen. Usage: example_emulator [FRAMES [RECORDING.csv]]

#include <tactus/virtual_display.h>

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <tactus/tactus.hpp>

int main(int argc, char** argv) {
  const long frames = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 180;
  tactus_pacer_config config = tactus_pacer_default_config();
  config.content_fps = 60.0988;
  tactus::Pacer pacer(config);

  std::optional<tactus::Recorder> recorder;
  if (argc > 2) recorder.emplace(pacer, argv[2]);

  tactus_virtual_display_config screen = tactus_virtual_display_default_config();
  screen.refresh_hz = 59.95;
  tactus_virtual_display* display = nullptr;
  tactus_virtual_display_create(&screen, pacer.get(), &display);

  double emulated_seconds = 0;
  double console_sample_rate = 48'000;
  for (long i = 0; i < frames; ++i) {
    tactus_virtual_display_acquire(display);
    const tactus_frame frame = pacer.wait_frame();
    {
      // Read input, then run the console for one of its frames. This one takes 2 ms.
      const tactus::StageScope game(pacer, frame.id, TACTUS_STAGE_GAME);
      emulated_seconds += static_cast<double>(frame.delta_ns) / 1e9;
      tactus_wait_until(frame.start_ns + 2'000'000);
      // Locked to the display, the console runs a little slow, and so makes its samples slowly.
      console_sample_rate = 48'000 * frame.speed_ratio;
    }
    tactus_virtual_display_present(display, frame.id, 1'000'000);
  }
  tactus_virtual_display_finish(display);
  tactus_virtual_display_destroy(display);

  std::printf("%ld frames, %.3f s emulated; resample audio from %.0f Hz\n", frames,
              emulated_seconds, console_sample_rate);
  if (recorder && recorder->close() != TACTUS_OK) {
    std::fprintf(stderr, "%s: %s\n", argv[2], tactus_result_message(recorder->result()));
    return 1;
  }
}
