#include <tactus/clock.h>
#include <tactus/dxgi.h>

#include <atomic>

#include "adapters/common/create.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/dxgi/present_history.hpp"
#include "library/api/held_pacer.hpp"
#include "library/platform/performance_counter.hpp"

// After the header above, which keeps windows.h from defining min and max.
#include <dxgi.h>
#include <wrl/client.h>

struct tactus_dxgi {
  explicit tactus_dxgi(tactus_pacer* reported_to) : pacer(reported_to) {}

  tactus_result start(IDXGISwapChain* followed) {
    if (followed == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
    swap_chain = followed;
    tactus_dxgi_poll(this);
    return TACTUS_OK;
  }

  tactus::api::HeldPacer pacer;
  Microsoft::WRL::ComPtr<IDXGISwapChain> swap_chain;
  tactus::adapters::dxgi::PresentHistory history;
  std::atomic<tactus_result> problem{TACTUS_OK};
};

tactus_result tactus_dxgi_create(tactus_pacer* pacer, IDXGISwapChain* swap_chain,
                                 tactus_dxgi** adapter) {
  return tactus::adapters::create(pacer, &swap_chain, adapter);
}

void tactus_dxgi_destroy(tactus_dxgi* adapter) {
  delete adapter;
}

void tactus_dxgi_before_present(tactus_dxgi* adapter, uint64_t frame_id) {
  if (adapter == nullptr) return;
  tactus_dxgi_poll(adapter);
  // Asked each time, because an overlay or the program may present without telling us.
  UINT presents = 0;
  if (SUCCEEDED(adapter->swap_chain->GetLastPresentCount(&presents))) {
    adapter->history.expect(presents + 1, frame_id, tactus_now());
  }
}

void tactus_dxgi_poll(tactus_dxgi* adapter) {
  if (adapter == nullptr) return;
  DXGI_FRAME_STATISTICS statistics{};
  const HRESULT result = adapter->swap_chain->GetFrameStatistics(&statistics);
  if (FAILED(result)) {
    adapter->history.forget_refreshes();
    if (result == DXGI_ERROR_FRAME_STATISTICS_DISJOINT) return;  // Normal after a mode change.
    const bool lost = result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET;
    adapter->problem = lost ? TACTUS_ERROR_GRAPHICS_API : TACTUS_ERROR_NO_FRAME_STATISTICS;
    return;
  }
  adapter->problem = TACTUS_OK;

  const auto news = adapter->history.read(
      {statistics.PresentCount, statistics.PresentRefreshCount, statistics.SyncRefreshCount,
       tactus_dxgi_counter_to_ns(statistics.SyncQPCTime.QuadPart)});
  if (tactus::known(news.displayed)) {
    const tactus_presentation presentation{.frame_id = news.frame_id,
                                           .display_ns = news.displayed,
                                           .vblank_count = statistics.PresentRefreshCount};
    tactus_report_presentation(adapter->pacer.get(), &presentation);
  }
  if (tactus::known(news.vblank)) tactus_report_vblank(adapter->pacer.get(), news.vblank);
}

tactus_adapter_status tactus_dxgi_status(const tactus_dxgi* adapter) {
  tactus_adapter_status status = tactus::adapters::no_source(
      adapter != nullptr ? adapter->problem.load() : TACTUS_ERROR_NO_DISPLAY);
  if (status.display_problem == TACTUS_OK) status.source = TACTUS_SOURCE_DXGI;
  return status;
}

int64_t tactus_dxgi_counter_to_ns(int64_t ticks) {
  return tactus::platform::from_performance_counter(ticks);
}
