#include <tactus/clock.h>
#include <tactus/dxgi.h>

#include <atomic>
#include <optional>

#include "adapters/common/create.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/common/silence.hpp"
#include "adapters/dxgi/com.hpp"
#include "adapters/dxgi/gpu_timer.hpp"
#include "adapters/dxgi/present_history.hpp"
#include "library/api/held_pacer.hpp"

namespace tactus::adapters::dxgi {

struct Settings {
  IDXGISwapChain* swap_chain;
  ID3D12CommandQueue* queue;  ///< Null unless the program named one.
};

class Adapter {
 public:
  explicit Adapter(tactus_pacer* pacer) : pacer_(pacer) {}

  tactus_result start(const Settings& settings) {
    if (settings.swap_chain == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
    swap_chain_ = settings.swap_chain;
    auto queries = settings.queue != nullptr ? make_d3d12_queries(settings.queue)
                                             : make_d3d11_queries(settings.swap_chain);
    if (queries) timer_.emplace(std::move(queries), tactus_now);
    gpu_is_timed_ = timer_.has_value();
    poll();
    return TACTUS_OK;
  }

  void begin_frame(std::uint64_t frame) {
    poll();
    if (!timer_) return;
    timer_->begin(frame);
    marks_frames_ = true;
  }

  void before_present(std::uint64_t frame_id) {
    const Image image = images_.next(pacer_.get(), frame_id);
    presenting_ = image.index == 0 ? image.frame : 0;
    if (timer_ && presenting_ != 0) timer_->end(presenting_);
    gpu_is_timed_ = marks_frames_;
    present_begin_ = tactus_now();
    silent_ = unanswered_.presented(present_begin_);
    poll();
    hold(image);
    // Asked each time, because an overlay or the program may present without telling us.
    UINT presents = 0;
    if (SUCCEEDED(swap_chain_->GetLastPresentCount(&presents))) {
      history_.expect(presents + 1, image.packed(), tactus_now());
    }
  }

  void after_present() {
    if (presenting_ != 0) {
      tactus_report_present(pacer_.get(), presenting_, present_begin_, tactus_now());
    }
    presenting_ = 0;
    poll();
  }

  void poll() {
    while (const auto span = timer_ ? timer_->next_finished() : std::nullopt) {
      tactus_report_stage(pacer_.get(), span->frame, TACTUS_STAGE_GPU, span->begin, span->end);
    }
    read_statistics();
  }

  [[nodiscard]] tactus_adapter_status status() const {
    tactus_adapter_status status = no_source(failure_);
    if (status.display_problem == TACTUS_ERROR_GRAPHICS_API) {
      status.gpu_problem = TACTUS_ERROR_GRAPHICS_API;
      return status;
    }
    if (silent_) status.display_problem = TACTUS_ERROR_NO_FRAME_STATISTICS;
    if (status.display_problem == TACTUS_OK) status.source = TACTUS_SOURCE_DXGI;
    if (gpu_is_timed_) status.gpu_problem = TACTUS_OK;
    return status;
  }

 private:
  void hold(const Image& image) {
    const Ns now = tactus_now();
    if (tactus_next_present(pacer_.get(), image.frame, image.index, now) <= now) return;
    if (timer_) timer_->flush();  // Or the GPU would not begin until the present.
    tactus_wait_present(pacer_.get(), image.frame, image.index);
  }

  void read_statistics() {
    DXGI_FRAME_STATISTICS statistics{};
    const HRESULT result = swap_chain_->GetFrameStatistics(&statistics);
    if (FAILED(result)) {
      history_.forget_refreshes();
      if (result == DXGI_ERROR_FRAME_STATISTICS_DISJOINT) return;  // Normal after a mode change.
      const bool lost = result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET;
      failure_ = lost ? TACTUS_ERROR_GRAPHICS_API : TACTUS_ERROR_NO_FRAME_STATISTICS;
      return;
    }
    failure_ = TACTUS_OK;

    const News news = history_.read({statistics.PresentCount, statistics.PresentRefreshCount,
                                     statistics.SyncRefreshCount,
                                     tactus_dxgi_counter_to_ns(statistics.SyncQPCTime.QuadPart)});
    if (news.present_is_new) {
      unanswered_ = {};
      silent_ = false;
    }
    if (known(news.displayed)) {
      const Image image = Image::unpack(news.frame_id);
      const tactus_presentation presentation{.frame_id = image.frame,
                                             .image = image.generated ? image.index : 0,
                                             .display_ns = news.displayed,
                                             .vblank_count = statistics.PresentRefreshCount,
                                             .generated = image.generated ? 1U : 0U};
      tactus_report_presentation(pacer_.get(), &presentation);
    }
    if (known(news.vblank)) tactus_report_vblank(pacer_.get(), news.vblank);
  }

  api::HeldPacer pacer_;
  ComPtr<IDXGISwapChain> swap_chain_;
  std::optional<GpuTimer> timer_;
  PresentHistory history_;
  ImageCounter images_;
  Silence unanswered_;
  std::uint64_t presenting_ = 0;
  Ns present_begin_ = 0;
  bool marks_frames_ = false;  ///< A program that does not may be reporting GPU times of its own.
  std::atomic<tactus_result> failure_ = TACTUS_OK;
  std::atomic<bool> silent_ = false;
  std::atomic<bool> gpu_is_timed_ = false;
};

}  // namespace tactus::adapters::dxgi

struct tactus_dxgi : tactus::adapters::dxgi::Adapter {
  using Adapter::Adapter;
};

tactus_result tactus_dxgi_create(tactus_pacer* pacer, IDXGISwapChain* swap_chain,
                                 tactus_dxgi** adapter) {
  const tactus::adapters::dxgi::Settings settings{swap_chain, nullptr};
  return tactus::adapters::create(pacer, &settings, adapter);
}

tactus_result tactus_dxgi_create_d3d12(tactus_pacer* pacer, IDXGISwapChain* swap_chain,
                                       ID3D12CommandQueue* queue, tactus_dxgi** adapter) {
  const tactus::adapters::dxgi::Settings settings{swap_chain, queue};
  return tactus::adapters::create(pacer, queue != nullptr ? &settings : nullptr, adapter);
}

void tactus_dxgi_destroy(tactus_dxgi* adapter) {
  delete adapter;
}

void tactus_dxgi_begin_frame(tactus_dxgi* adapter, uint64_t frame_id) {
  if (adapter != nullptr) adapter->begin_frame(frame_id);
}

void tactus_dxgi_before_present(tactus_dxgi* adapter, uint64_t frame_id) {
  if (adapter != nullptr) adapter->before_present(frame_id);
}

void tactus_dxgi_after_present(tactus_dxgi* adapter) {
  if (adapter != nullptr) adapter->after_present();
}

void tactus_dxgi_poll(tactus_dxgi* adapter) {
  if (adapter != nullptr) adapter->poll();
}

tactus_adapter_status tactus_dxgi_status(const tactus_dxgi* adapter) {
  return adapter != nullptr ? adapter->status()
                            : tactus::adapters::no_source(TACTUS_ERROR_NO_DISPLAY);
}

int64_t tactus_dxgi_counter_to_ns(int64_t ticks) {
  return tactus::platform::from_performance_counter(ticks);
}
