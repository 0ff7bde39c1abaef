#include <tactus/recorder.h>
#include <tactus/stats.h>

#include <algorithm>
#include <exception>
#include <iterator>
#include <new>

#include "record/recorder.hpp"

struct tactus_recorder {
  static constexpr std::uint32_t kFromDefaults = 0x54526563;

  tactus_pacer* pacer;
  tactus::record::Recorder file;
};

tactus_recorder_config tactus_recorder_default_config() {
  tactus_recorder_config config{};
  config.from_defaults = tactus_recorder::kFromDefaults;
  return config;
}

tactus_result tactus_recorder_create(tactus_pacer* pacer, const char* path,
                                     const tactus_recorder_config* config,
                                     tactus_recorder** recorder) {
  using tactus::record::Recorder;
  if (recorder == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  *recorder = nullptr;
  if (pacer == nullptr || path == nullptr || config == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  if (config->from_defaults != tactus_recorder::kFromDefaults) {
    return TACTUS_ERROR_CONFIG_NOT_FROM_DEFAULTS;
  }
  const char* name = config->application;
  const std::string_view application(name, std::find(name, std::end(config->application), '\0'));
  try {
    *recorder =
        new tactus_recorder{pacer, Recorder(pacer, path, {application, config->process_id})};
  } catch (const std::bad_alloc&) {
    return TACTUS_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception&) {
    return TACTUS_ERROR_IO;
  }
  const auto sink = [](void* file, const tactus_frame_times* frame) {
    static_cast<Recorder*>(file)->push(*frame, tactus::record::StartKind::kEngine);
  };
  tactus_pacer_set_sink(pacer, sink, &(*recorder)->file);
  return TACTUS_OK;
}

tactus_recorder_status tactus_recorder_get_status(tactus_recorder* recorder) {
  return recorder != nullptr ? recorder->file.status() : tactus_recorder_status{};
}

tactus_result tactus_recorder_destroy(tactus_recorder* recorder) {
  if (recorder == nullptr) return TACTUS_OK;
  tactus_pacer_set_sink(recorder->pacer, nullptr, nullptr);
  recorder->file.close();
  const tactus_recorder_status status = recorder->file.status();
  delete recorder;
  return status.lost_frames > 0 ? TACTUS_ERROR_IO : status.result;
}
