// A stamped Direct3D game with no low-latency option. It prints when it read input for each of
// $PIXELS_FRAMES frames. Its arguments are NAME=VALUE, as in main.

#include <d3d11.h>
#include <d3d9.h>
#include <windows.h>

#include <cstdio>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "stamp.h"

namespace {

using Settings = std::map<std::string, std::string>;
using Draw = std::function<void(int frame)>;

constexpr UINT kSize = 320;

long long now_us() {
  constexpr long long kMicrosecondsFrom1601To1970 = 11'644'473'600'000'000;
  FILETIME time;
  GetSystemTimePreciseAsFileTime(&time);
  return (static_cast<long long>(time.dwHighDateTime) << 32 | time.dwLowDateTime) / 10 -
         kMicrosecondsFrom1601To1970;
}

Draw start_direct3d_9(HWND window, const Settings& settings) {
  D3DPRESENT_PARAMETERS chain{};
  chain.Windowed = TRUE;
  chain.SwapEffect = D3DSWAPEFFECT_DISCARD;
  chain.PresentationInterval =
      settings.at("vsync") == "1" ? D3DPRESENT_INTERVAL_ONE : D3DPRESENT_INTERVAL_IMMEDIATE;
  IDirect3DDevice9* device = nullptr;
  Direct3DCreate9(D3D_SDK_VERSION)
      ->CreateDevice(0, D3DDEVTYPE_HAL, window, D3DCREATE_HARDWARE_VERTEXPROCESSING, &chain,
                     &device);
  return [=](int frame) {
    const auto level = [frame](int channel) {
      return int(255 * stamp_channel(frame, channel) + 0.5F);
    };
    device->Clear(0, nullptr, D3DCLEAR_TARGET, D3DCOLOR_XRGB(level(0), level(1), level(2)), 1, 0);
    device->Present(nullptr, nullptr, nullptr, nullptr);
  };
}

ID3D11Texture2D* create_texture(ID3D11Device* device, UINT size, bool readable) {
  D3D11_TEXTURE2D_DESC description{size, size, 1, 1, DXGI_FORMAT_R8G8B8A8_UNORM, {1, 0}};
  if (readable) {
    description.Usage = D3D11_USAGE_STAGING;
    description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
  }
  ID3D11Texture2D* texture = nullptr;
  device->CreateTexture2D(&description, nullptr, &texture);
  return texture;
}

Draw start_direct3d_11(HWND window, const Settings& settings) {
  DXGI_SWAP_CHAIN_DESC description{};
  description.BufferDesc.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
  description.SampleDesc.Count = 1;
  description.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
  description.BufferCount = std::stoi(settings.at("buffers"));
  description.OutputWindow = window;
  description.Windowed = TRUE;
  IDXGISwapChain* chain = nullptr;
  ID3D11Device* device = nullptr;
  ID3D11DeviceContext* context = nullptr;
  D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                                D3D11_SDK_VERSION, &description, &chain, &device, nullptr,
                                &context);
  ID3D11Texture2D* image = nullptr;
  chain->GetBuffer(0, IID_PPV_ARGS(&image));
  ID3D11RenderTargetView* target = nullptr;
  device->CreateRenderTargetView(image, nullptr, &target);
  const std::vector load{create_texture(device, 2048, false), create_texture(device, 2048, false)};
  const std::vector results{create_texture(device, kSize, true),
                            create_texture(device, kSize, true)};
  const int copies = std::stoi(settings.at("gpu_copies"));
  const int read_back_every = std::stoi(settings.at("read_back_every"));
  const UINT interval = std::stoi(settings.at("vsync"));
  return [=](int frame) {
    for (int copy = 0; copy < copies; ++copy)
      context->CopyResource(load[copy % 2], load[1 - copy % 2]);
    const float colour[] = {stamp_channel(frame, 0), stamp_channel(frame, 1),
                            stamp_channel(frame, 2), 1};
    context->ClearRenderTargetView(target, colour);
    if (read_back_every > 0)
      context->CopySubresourceRegion(results[frame % 2], 0, 0, 0, 0, image, 0, nullptr);
    if (read_back_every > 0 && frame % read_back_every == 0) {
      D3D11_MAPPED_SUBRESOURCE previous_frame;
      context->Map(results[1 - frame % 2], 0, D3D11_MAP_READ, 0, &previous_frame);
      context->Unmap(results[1 - frame % 2], 0);
    }
    chain->Present(interval, 0);
  };
}

}  // namespace

int main(int argc, char** argv) {
  // work_file lists each frame's milliseconds, in place of work_ms.
  Settings settings{{"api", "11"},           {"vsync", "1"},    {"buffers", "2"},
                    {"work_ms", "2"},        {"work_file", ""}, {"gpu_copies", "0"},
                    {"read_back_every", "0"}};
  for (const std::string argument : std::vector(argv + 1, argv + argc)) {
    settings.at(argument.substr(0, argument.find('='))) = argument.substr(argument.find('=') + 1);
  }
  std::ifstream file(settings["work_file"]);
  std::vector<double> work_ms(std::istream_iterator<double>(file), {});
  if (work_ms.empty()) work_ms = {std::stod(settings["work_ms"])};

  HWND window = CreateWindowA("static", "Game", WS_POPUP | WS_VISIBLE, 0, 0, kSize, kSize, nullptr,
                              nullptr, nullptr, nullptr);
  const Draw draw =
      (settings["api"] == "9" ? start_direct3d_9 : start_direct3d_11)(window, settings);
  std::vector<long long> inputs(std::stoi(getenv("PIXELS_FRAMES")));
  for (std::size_t frame = 0; frame < inputs.size(); ++frame) {
    for (MSG message; PeekMessageA(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageA(&message);
    inputs[frame] = now_us();
    while (now_us() < inputs[frame] + 1000 * work_ms[frame % work_ms.size()]) {
    }
    draw(static_cast<int>(frame + 1));
  }
  for (std::size_t frame = 0; frame < inputs.size(); ++frame) {
    std::printf("input %zu %lld\n", frame + 1, inputs[frame]);
  }
}
