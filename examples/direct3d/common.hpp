// What the two Direct3D examples share: a window, its messages, and the closing report.
#pragma once

#include <dxgi1_4.h>
#include <tactus/dxgi.h>
#include <tactus/tactus.h>
#include <wrl/client.h>

#include <cstdio>
#include <cstdlib>

using Microsoft::WRL::ComPtr;

constexpr int kWidth = 640;
constexpr int kHeight = 360;
constexpr UINT kBuffers = 3;

inline void check(HRESULT result) {
  if (SUCCEEDED(result)) return;
  std::fprintf(stderr, "Direct3D failed with 0x%08lx.\n", static_cast<unsigned long>(result));
  std::exit(1);
}

inline LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message != WM_CLOSE) return DefWindowProcW(window, message, first, second);
  PostQuitMessage(0);
  return 0;
}

/// `device` is a Direct3D 11 device or a Direct3D 12 queue.
inline ComPtr<IDXGISwapChain1> open_window(IUnknown* device) {
  WNDCLASSW kind{};
  kind.lpfnWndProc = handle_message;
  kind.lpszClassName = L"Tactus";
  RegisterClassW(&kind);
  HWND window = CreateWindowW(kind.lpszClassName, L"Tactus", WS_CAPTION | WS_SYSMENU | WS_VISIBLE,
                              CW_USEDEFAULT, CW_USEDEFAULT, kWidth, kHeight, nullptr, nullptr,
                              nullptr, nullptr);

  DXGI_SWAP_CHAIN_DESC1 description{};
  description.Width = kWidth;
  description.Height = kHeight;
  description.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
  description.SampleDesc.Count = 1;
  description.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
  description.BufferCount = kBuffers;
  // In a window, only the flip model gives display times.
  description.SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD;
  ComPtr<IDXGIFactory2> factory;
  ComPtr<IDXGISwapChain1> swap_chain;
  check(CreateDXGIFactory1(IID_PPV_ARGS(&factory)));
  check(
      factory->CreateSwapChainForHwnd(device, window, &description, nullptr, nullptr, &swap_chain));
  return swap_chain;
}

/// Returns false once the window has been closed.
inline bool read_input() {
  for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) {
    if (message.message == WM_QUIT) return false;
    DispatchMessageW(&message);
  }
  return true;
}

inline void print_report(tactus_pacer* pacer, const tactus_dxgi* adapter) {
  const tactus_adapter_status status = tactus_dxgi_status(adapter);
  std::printf("Display times: %s\n", status.display_problem == TACTUS_OK
                                         ? tactus_source_name(status.source)
                                         : tactus_result_message(status.display_problem));
  const tactus_stat gpu = tactus_pacer_stats(pacer).stages[TACTUS_STAGE_GPU];
  if (gpu.raw_ns == TACTUS_UNKNOWN) {
    std::printf("GPU time: unknown (%s)\n", tactus_result_message(status.gpu_problem));
  } else {
    std::printf("GPU time: %.2f ms a frame\n", static_cast<double>(gpu.average_ns) / 1e6);
  }
}
