// A paced Direct3D 11 program. Usage: example_d3d11 [FRAMES]
#include <d3d11.h>

#include <cmath>

#include "common.hpp"

int main(int argc, char** argv) {
  const uint64_t frames = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : UINT64_MAX;
  ComPtr<ID3D11Device> device;
  ComPtr<ID3D11DeviceContext> context;
  check(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                          D3D11_SDK_VERSION, &device, nullptr, &context));
  const ComPtr<IDXGISwapChain1> swap_chain = open_window(device.Get());
  ComPtr<ID3D11Texture2D> back_buffer;
  ComPtr<ID3D11RenderTargetView> target;
  check(swap_chain->GetBuffer(0, IID_PPV_ARGS(&back_buffer)));
  check(device->CreateRenderTargetView(back_buffer.Get(), nullptr, &target));

  // If either cannot be created it is null, and the loop runs unpaced.
  const tactus_pacer_config config = tactus_pacer_default_config();
  tactus_pacer* pacer = nullptr;
  tactus_dxgi* adapter = nullptr;
  tactus_pacer_create(&config, &pacer);
  tactus_dxgi_create(pacer, swap_chain.Get(), &adapter);

  double seconds = 0;
  for (uint64_t i = 0; i < frames; ++i) {
    const tactus_frame frame = tactus_wait_frame(pacer);
    if (!read_input()) break;  // Input is read after the wait, so it is fresh.
    seconds += static_cast<double>(frame.delta_ns) / 1e9;

    tactus_dxgi_begin_frame(adapter, frame.id);
    const float colour[] = {0.1F, static_cast<float>(0.4 + 0.2 * std::sin(seconds)), 0.5F, 1};
    context->ClearRenderTargetView(target.Get(), colour);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());

    tactus_dxgi_before_present(adapter, frame.id);
    check(swap_chain->Present(1, 0));
    tactus_dxgi_after_present(adapter);
  }

  print_report(pacer, adapter);
  tactus_dxgi_destroy(adapter);
  tactus_pacer_destroy(pacer);
}
