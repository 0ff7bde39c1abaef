#include <tactus/pacer.h>

namespace {

struct ResultText {
  const char* name;
  const char* message;
};

ResultText describe(tactus_result result) {
#define TACTUS_DESCRIBE(name, message) \
  case name:                           \
    return {                           \
      #name, message                   \
    }
  switch (result) {
    TACTUS_DESCRIBE(TACTUS_OK, "no error");
    TACTUS_DESCRIBE(TACTUS_ERROR_NULL_ARGUMENT, "a required argument is null");
    TACTUS_DESCRIBE(TACTUS_ERROR_OUT_OF_MEMORY, "out of memory");
    TACTUS_DESCRIBE(TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS,
                    "a config must start as a copy of its _default_config()");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_MODE, "mode must be one of the TACTUS_MODE_ values");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_DISPLAY_KIND,
                    "the display's kind must be one of the TACTUS_DISPLAY_ values");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_REFRESH_PERIOD,
                    "a refresh period must be from 1 ms to 1 s, in nanoseconds, or 0 if unknown; "
                    "a refresh rate, from 1 to 1,000 Hz");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_RESILIENCE, "resilience must be from 0 to 1");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_TARGET_SLACK, "the target slack must be from 0 to 1 s");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_LEAD, "the lead must be from 0 to 1 s");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_MAX_FPS,
                    "the frame-rate cap must be from 1 to 100,000, or 0 for none");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_SWAP_INTERVAL, "the swap interval must be from 1 to 16");
    TACTUS_DESCRIBE(
        TACTUS_ERROR_INVALID_CONTENT_RATE,
        "the content rate must be from 1 to 100,000 or 0, and its tolerance from 0 to 0.1");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_HITCH_RULES,
                    "the hitch thresholds must be in order, from 0 to 10 s, and max_catch_up from "
                    "0.001 to 0.5");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_STEP,
                    "step_ns must be from 10 us to 1 s, and max_delta_ns from step_ns to 10 s");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_ARGUMENT, "an argument is out of range");
    TACTUS_DESCRIBE(TACTUS_ERROR_UNKNOWN_FRAME, "that frame has not begun, or is no longer kept");
    TACTUS_DESCRIBE(TACTUS_ERROR_IO,
                    "the file cannot be written: check its folder, and the space on its disk");
    TACTUS_DESCRIBE(
        TACTUS_ERROR_NO_DISPLAY,
        "the display server has gone or cannot be reached, or its client library is missing");
    TACTUS_DESCRIBE(TACTUS_ERROR_NO_WAYLAND_PRESENTATION,
                    "the Wayland compositor has no wp_presentation protocol");
    TACTUS_DESCRIBE(
        TACTUS_ERROR_NO_X11_PRESENT,
        "the X server has no Present extension, or the driver does not present through it");
    TACTUS_DESCRIBE(
        TACTUS_ERROR_NO_DISPLAY_TIMES,
        "the driver gives no display times through VK_EXT_present_timing, VK_GOOGLE_display_timing "
        "or VK_KHR_present_wait, and no Wayland or X11 window was given");
    TACTUS_DESCRIBE(TACTUS_ERROR_NO_GPU_TIMESTAMPS, "the graphics driver has no timestamp queries");
    TACTUS_DESCRIBE(TACTUS_ERROR_NO_FRAME_STATISTICS, "the swap chain gives no frame statistics");
    TACTUS_DESCRIBE(TACTUS_ERROR_INVALID_GENERATED_FRAMES, "generated_frames must be from 0 to 5");
    TACTUS_DESCRIBE(TACTUS_ERROR_GRAPHICS_API, "a call to the graphics API failed");
  }
#undef TACTUS_DESCRIBE
  return {"TACTUS_ERROR_UNKNOWN", "not a result of this version of Tactus"};
}

}  // namespace

const char* tactus_result_name(tactus_result result) {
  return describe(result).name;
}

const char* tactus_result_message(tactus_result result) {
  return describe(result).message;
}

const char* tactus_state_name(tactus_state state) {
  switch (state) {
    case TACTUS_STATE_OFF:
      return "off";
    case TACTUS_STATE_NO_REPORTS:
      return "no reports to pace by";
    case TACTUS_STATE_STAGES:
      return "pacing by the stages";
    case TACTUS_STATE_DISPLAY:
      return "pacing by the display";
    case TACTUS_STATE_STANDING_ASIDE:
      return "standing aside";
  }
  return "unknown";
}

const char* tactus_limit_name(tactus_limit limit) {
  switch (limit) {
    case TACTUS_LIMIT_UNKNOWN:
      break;
    case TACTUS_LIMIT_GAME:
      return "game";
    case TACTUS_LIMIT_RENDER:
      return "render";
    case TACTUS_LIMIT_SUBMIT:
      return "submit";
    case TACTUS_LIMIT_GPU:
      return "GPU";
    case TACTUS_LIMIT_DISPLAY:
      return "display";
    case TACTUS_LIMIT_SWAP_INTERVAL:
      return "swap interval";
    case TACTUS_LIMIT_MAX_FPS:
      return "frame-rate cap";
    case TACTUS_LIMIT_CONTENT:
      return "content rate";
    case TACTUS_LIMIT_EVEN_RATE:
      return "even rate";
  }
  return "unknown";
}

const char* tactus_reason_name(tactus_reason reason) {
  switch (reason) {
    case TACTUS_REASON_UNKNOWN:
      break;
    case TACTUS_REASON_PACING_OFF:
      return "pacing-off";
    case TACTUS_REASON_NO_REPORTS:
      return "no-reports";
    case TACTUS_REASON_NO_QUEUE:
      return "no-queue";
    case TACTUS_REASON_MAILBOX:
      return "mailbox";
    case TACTUS_REASON_COSTS_FRAME_RATE:
      return "costs-frame-rate";
    case TACTUS_REASON_NO_LATENCY_GAIN:
      return "no-latency-gain";
    case TACTUS_REASON_UNPACED_TRIAL:
      return "unpaced-trial";
    case TACTUS_REASON_IDS_BEHIND:
      return "ids-behind";
    case TACTUS_REASON_VBLANK:
      return "vblank";
    case TACTUS_REASON_REFRESH_CEILING:
      return "refresh-ceiling";
    case TACTUS_REASON_BUSY_STAGE:
      return "busy-stage";
    case TACTUS_REASON_HEAVY_WORK_AHEAD:
      return "heavy-work-ahead";
    case TACTUS_REASON_REFRESH_PROBE:
      return "refresh-probe";
    case TACTUS_REASON_SPARING_FRAME_RATE:
      return "sparing-frame-rate";
    case TACTUS_REASON_DRAINING_QUEUE:
      return "draining-queue";
    case TACTUS_REASON_LONGEST_WAIT:
      return "longest-wait";
    case TACTUS_REASON_FIXED_LEAD:
      return "fixed-lead";
    case TACTUS_REASON_MAX_FPS:
      return "max-fps";
    case TACTUS_REASON_CONTENT:
      return "content";
    case TACTUS_REASON_BEGUN_EARLY:
      return "begun-early";
    case TACTUS_REASON_EVEN_CADENCE:
      return "even-cadence";
  }
  return "unknown";
}
