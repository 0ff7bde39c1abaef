#pragma once

#include <tactus/clock.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "adapters/common/reporter.hpp"
#include "adapters/vulkan/source.hpp"

namespace tactus::adapters::vulkan {

/// Display times that the program asked for itself, by its own present ids. Reading them takes them
/// from the driver's queue, so we can only look on. They may be passed on from any thread.
class ProgramReports final : public Source {
 public:
  ProgramReports(tactus_pacer* pacer, tactus_source source)
      : source_(source), reporter_(pacer, source, TACTUS_ERROR_NO_DISPLAY_TIMES) {}

  void before_present(Present& present) override {
    reporter_.set_mode(present.mode);
    reporter_.presented(tactus_now());
    const std::scoped_lock lock(mutex_);
    presents_[present.number % presents_.size()] = {id_of(present), present.frame};
  }
  void after_present(const Present& /*present*/, bool /*queued*/) override {}
  [[nodiscard]] tactus_adapter_status status() const override { return reporter_.status(); }

  void report(std::uint64_t id, Ns displayed, tactus_time_quality quality = TACTUS_TIME_UNKNOWN) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(presents_, id, &Presented::id);
    if (id == 0 || found == presents_.end() || !known(displayed)) return;
    reporter_.report({.frame_id = std::exchange(*found, {}).frame,
                      .display_ns = displayed,
                      .time_quality = quality});
  }

 private:
  struct Presented {
    std::uint64_t id = 0;
    std::uint64_t frame = 0;
  };

  [[nodiscard]] std::uint64_t id_of(const Present& present) const {
    if (source_ == TACTUS_SOURCE_DISPLAY_TIMING) {
      const auto* times = find_in_chain<VkPresentTimesInfoGOOGLE>(
          present.info.pNext, VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE);
      const bool has_id = times != nullptr && times->pTimes != nullptr;
      return has_id ? times->pTimes[present.index].presentID : 0;
    }
    // The two structures have the same layout.
    return std::max(present.program_id<VkPresentIdKHR>(VK_STRUCTURE_TYPE_PRESENT_ID_KHR),
                    present.program_id<VkPresentIdKHR>(kPresentId2Type));
  }

  tactus_source source_;
  Reporter reporter_;
  std::mutex mutex_;
  std::array<Presented, 64> presents_{};
};

/// Passes on a VkPastPresentationTimingPropertiesEXT. It does nothing with headers that lack that.
void report_present_timings(const Target& target, const void* properties, ProgramReports& reports);

}  // namespace tactus::adapters::vulkan
