#include <tactus/recorder.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <system_error>

#include "library/api/create.hpp"
#include "library/api/held_pacer.hpp"
#include "library/api/sinks.hpp"
#include "library/platform/process.hpp"
#include "library/record/recorder.hpp"

struct tactus_recorder {
  static constexpr std::uint32_t kFromDefaults = 0x54526563;

  explicit tactus_recorder(tactus_pacer* recorded) : pacer(recorded) {}

  tactus_result start(const char* path, const tactus_recorder_config& config) {
    const char* name = config.application;
    std::string application(name, std::find(name, std::end(config.application), '\0'));
    if (application.empty()) application = tactus::platform::program_name();
    const auto process =
        config.process_id != 0 ? config.process_id : tactus::platform::process_id();
    try {
      file.emplace(pacer.get(), path, tactus::record::CsvFormatter(application, process));
    } catch (const std::system_error&) {
      return TACTUS_ERROR_IO;
    }
    add_sink(*pacer.get(), sink());
    return TACTUS_OK;
  }

  tactus::api::Sink sink() { return {push, this}; }

  static void push(void* self, const tactus_frame_times* frame) {
    static_cast<tactus_recorder*>(self)->file->push(*frame, tactus::record::StartKind::kEngine);
  }

  tactus::api::HeldPacer pacer;
  std::optional<tactus::record::Recorder> file;
};

tactus_recorder_config tactus_recorder_default_config() {
  return {.from_defaults = tactus_recorder::kFromDefaults};
}

tactus_result tactus_recorder_create(tactus_pacer* pacer, const char* path,
                                     const tactus_recorder_config* config,
                                     tactus_recorder** recorder) {
  tactus_result checked = TACTUS_OK;
  if (pacer == nullptr || path == nullptr || config == nullptr) {
    checked = TACTUS_ERROR_NULL_ARGUMENT;
  } else if (config->from_defaults != tactus_recorder::kFromDefaults) {
    checked = TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS;
  }
  return tactus::api::create(
      recorder, checked, [=] { return new tactus_recorder(pacer); },
      [=](tactus_recorder& made) { return made.start(path, *config); });
}

tactus_recorder_status tactus_recorder_get_status(tactus_recorder* recorder) {
  return recorder != nullptr ? recorder->file->status() : tactus_recorder_status{};
}

tactus_result tactus_recorder_destroy(tactus_recorder* recorder) {
  if (recorder == nullptr) return TACTUS_OK;
  remove_sink(*recorder->pacer.get(), recorder->sink());
  recorder->file->close();
  const tactus_recorder_status status = recorder->file->status();
  delete recorder;
  return status.lost_frames > 0 ? TACTUS_ERROR_IO : status.result;
}
