#include <d3d11.h>
#include <gtest/gtest.h>
#include <tactus/dxgi.h>
#include <tactus/tactus.h>
#include <wrl/client.h>

#include <cstdlib>

#include "adapters/dxgi/fake_swap_chain.hpp"
#include "library/base/time.hpp"

namespace tactus::adapters::dxgi {
namespace {

class Dxgi : public testing::Test {
 protected:
  Dxgi() {
    const tactus_pacer_config config = tactus_pacer_default_config();
    EXPECT_EQ(tactus_pacer_create(&config, &pacer), TACTUS_OK);
    attach(&fake);
  }

  ~Dxgi() override {
    tactus_dxgi_destroy(adapter);
    tactus_pacer_destroy(pacer);
  }

  void attach(IDXGISwapChain* next) {
    tactus_dxgi_destroy(adapter);
    swap_chain = next;
    EXPECT_EQ(tactus_dxgi_create(pacer, swap_chain, &adapter), TACTUS_OK);
  }

  std::uint64_t present_frame() {
    const tactus_frame frame = tactus_wait_frame(pacer);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());
    tactus_dxgi_before_present(adapter, frame.id);
    present_result = swap_chain->Present(1, 0);
    return frame.id;
  }

  /// Puts the latest present on screen, and returns when that was.
  Ns flip() {
    tactus_wait_until(tactus_now() + 2 * kMillisecond);
    fake.statistics.PresentCount = fake.presents;
    fake.statistics.PresentRefreshCount = ++fake.statistics.SyncRefreshCount;
    QueryPerformanceCounter(&fake.statistics.SyncQPCTime);
    return tactus_dxgi_counter_to_ns(fake.statistics.SyncQPCTime.QuadPart);
  }

  Ns displayed(std::uint64_t frame_id) {
    tactus_frame_times times;
    EXPECT_EQ(tactus_pacer_frame_times(pacer, frame_id, &times), TACTUS_OK);
    EXPECT_EQ(times.discarded, 0U);
    return times.display_ns;
  }

  FakeSwapChain fake;
  IDXGISwapChain* swap_chain = nullptr;
  tactus_pacer* pacer = nullptr;
  tactus_dxgi* adapter = nullptr;
  HRESULT present_result = S_OK;
};

TEST_F(Dxgi, EachFrameGetsItsDisplayTimeByTheNextPresent) {
  std::uint64_t frame = present_frame();
  for (int i = 0; i < 80; ++i) {
    const Ns flipped = flip();
    const std::uint64_t next = present_frame();
    EXPECT_EQ(displayed(frame), flipped);
    frame = next;
  }
  EXPECT_EQ(tactus_pacer_status(pacer).ignored_reports, 0U);
  EXPECT_EQ(tactus_dxgi_status(adapter).source, TACTUS_SOURCE_DXGI);
}

TEST_F(Dxgi, GapsFailedPresentsAndOtherPeoplesPresentsMisleadNoFrame) {
  const std::uint64_t in_gap = present_frame();
  fake.Present(1, 0);
  fake.present_result = DXGI_ERROR_WAS_STILL_DRAWING;
  const std::uint64_t failed = present_frame();
  fake.present_result = S_OK;
  const std::uint64_t shown = present_frame();
  const Ns flipped = flip();
  tactus_dxgi_poll(adapter);
  EXPECT_EQ(displayed(in_gap), kUnknown);
  EXPECT_EQ(displayed(failed), kUnknown);
  EXPECT_EQ(displayed(shown), flipped);
}

TEST_F(Dxgi, TheStatusNamesEachProblemAndReportsResumeAfterIt) {
  const std::pair<HRESULT, tactus_result> cases[] = {
      {DXGI_ERROR_FRAME_STATISTICS_DISJOINT, TACTUS_OK},
      {DXGI_ERROR_INVALID_CALL, TACTUS_ERROR_NO_FRAME_STATISTICS},
      {DXGI_ERROR_DEVICE_REMOVED, TACTUS_ERROR_GRAPHICS_API}};
  for (const auto& [failure, problem] : cases) {
    const std::uint64_t frame = present_frame();
    const Ns flipped = flip();
    fake.statistics_result = failure;
    tactus_dxgi_poll(adapter);
    EXPECT_EQ(tactus_dxgi_status(adapter).display_problem, problem);
    EXPECT_EQ(displayed(frame), kUnknown);
    fake.statistics_result = S_OK;
    tactus_dxgi_poll(adapter);
    EXPECT_EQ(tactus_dxgi_status(adapter).display_problem, TACTUS_OK);
    EXPECT_EQ(displayed(frame), flipped);
  }
}

TEST_F(Dxgi, StatisticsThatAreEmptyOrStuckAreSilentUntilTheyMove) {
  const auto problem_after_a_while = [this] {
    for (int i = 0; i < 21; ++i) present_frame();
    tactus_wait_until(tactus_now() + 510 * kMillisecond);
    present_frame();
    return tactus_dxgi_status(adapter).display_problem;
  };
  for (const char* statistics : {"all zero", "stuck"}) {
    present_frame();
    EXPECT_EQ(tactus_dxgi_status(adapter).display_problem, TACTUS_OK) << statistics;
    EXPECT_EQ(problem_after_a_while(), TACTUS_ERROR_NO_FRAME_STATISTICS) << statistics;
    EXPECT_EQ(tactus_dxgi_status(adapter).source, TACTUS_SOURCE_NONE);
    flip();
  }
}

TEST_F(Dxgi, ThePresentCallAndEachImageOfAFrameAreReported) {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.generated_frames = 1;
  tactus_pacer_configure(pacer, &config);
  const Ns before = tactus_now();
  const std::uint64_t frame = present_frame();
  const Ns generated = flip();
  tactus_dxgi_after_present(adapter);
  tactus_dxgi_before_present(adapter, frame);
  fake.Present(1, 0);
  const Ns rendered = flip();
  tactus_dxgi_after_present(adapter);

  tactus_frame_times times;
  tactus_pacer_frame_times(pacer, frame, &times);
  EXPECT_TRUE(before <= times.present_begin_ns && times.present_begin_ns < generated);
  EXPECT_TRUE(generated <= times.present_end_ns && times.present_end_ns < rendered);
  EXPECT_EQ(times.display_ns, rendered);
  EXPECT_EQ(times.generated_lead_ns[0], rendered - generated);
  EXPECT_EQ(tactus_pacer_status(pacer).ignored_reports, 0U);
}

TEST_F(Dxgi, HoldsTheSwapChainUntilDestroyedAndAcceptsNull) {
  EXPECT_EQ(fake.references, 2U);
  tactus_dxgi_destroy(adapter);
  EXPECT_EQ(fake.references, 1U);
  EXPECT_EQ(tactus_dxgi_create(pacer, nullptr, &adapter), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(tactus_dxgi_create_d3d12(pacer, &fake, nullptr, &adapter), TACTUS_ERROR_NULL_ARGUMENT);
  EXPECT_EQ(adapter, nullptr);
  tactus_dxgi_begin_frame(adapter, 1);
  tactus_dxgi_after_present(adapter);
  present_frame();
  EXPECT_EQ(tactus_dxgi_status(adapter).source, TACTUS_SOURCE_NONE);
}

TEST_F(Dxgi, RealDirect3D11RunsOnThroughResizingHidingAndANewSwapChain) {
  HWND window = CreateWindowW(L"STATIC", L"Tactus", WS_POPUP | WS_VISIBLE, 0, 0, 64, 64, nullptr,
                              nullptr, nullptr, nullptr);
  DXGI_SWAP_CHAIN_DESC description{};
  description.BufferDesc.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
  description.SampleDesc.Count = 1;
  description.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
  description.BufferCount = 2;
  description.OutputWindow = window;
  description.Windowed = TRUE;
  description.SwapEffect = DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL;

  for (const int visibility : {SW_HIDE, SW_SHOW}) {
    Microsoft::WRL::ComPtr<IDXGISwapChain> real;
    if (FAILED(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr,
                                             0, D3D11_SDK_VERSION, &description, &real, nullptr,
                                             nullptr, nullptr))) {
      ASSERT_EQ(std::getenv("TACTUS_REQUIRE_DIRECT3D"), nullptr);
      GTEST_SKIP() << "No Direct3D 11 device could be made.";
    }
    attach(real.Get());
    for (int frame = 0; frame < 9; ++frame) {
      if (frame == 3) {
        EXPECT_EQ(real->ResizeBuffers(0, 32, 32, DXGI_FORMAT_UNKNOWN, 0), S_OK);
      }
      if (frame == 6) ShowWindow(window, visibility);
      present_frame();
      EXPECT_TRUE(SUCCEEDED(present_result));
    }
    // The adapter relies on this count. Wine keeps it, but has no frame statistics.
    UINT presents = 0;
    EXPECT_EQ(real->GetLastPresentCount(&presents), S_OK);
    EXPECT_GT(presents, 0U);
    DXGI_FRAME_STATISTICS statistics;
    if (real->GetFrameStatistics(&statistics) == E_NOTIMPL) {
      EXPECT_EQ(tactus_dxgi_status(adapter).display_problem, TACTUS_ERROR_NO_FRAME_STATISTICS);
    }
    attach(&fake);
  }
  DestroyWindow(window);
}

}  // namespace
}  // namespace tactus::adapters::dxgi
