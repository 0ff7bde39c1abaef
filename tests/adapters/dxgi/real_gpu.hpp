#pragma once

#include <tactus/dxgi.h>

#include <array>

#include "adapters/dxgi/com.hpp"

// After the header above, which includes windows.h in the way that the project needs.
#include <dxgi1_2.h>

namespace tactus::adapters::dxgi {

/// A real device and swap chain, with work of a known size and a blocking wait to time it by.
class RealGpu {
 public:
  virtual ~RealGpu() {
    swap_chain.Reset();
    DestroyWindow(window_);
  }

  /// Null if there is no such device.
  virtual tactus_dxgi* start(tactus_pacer* pacer) = 0;
  /// Copies 16 MiB this many times.
  virtual void work(int times) = 0;
  virtual void wait() = 0;

  ComPtr<IDXGISwapChain1> swap_chain;

 protected:
  static constexpr UINT kSide = 2048;

  bool open_window(IUnknown* device) {
    const DXGI_SWAP_CHAIN_DESC1 description{.Width = 64,
                                            .Height = 64,
                                            .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                            .SampleDesc = {1, 0},
                                            .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                            .BufferCount = 3,
                                            .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
    ComPtr<IDXGIFactory2> factory;
    return SUCCEEDED(CreateDXGIFactory1(IID_PPV_ARGS(&factory))) &&
           SUCCEEDED(factory->CreateSwapChainForHwnd(device, window_, &description, nullptr,
                                                     nullptr, &swap_chain));
  }

 private:
  HWND window_ = CreateWindowW(L"STATIC", L"Tactus", WS_POPUP | WS_VISIBLE, 0, 0, 64, 64, nullptr,
                               nullptr, nullptr, nullptr);
};

class Direct3D11 final : public RealGpu {
 public:
  tactus_dxgi* start(tactus_pacer* pacer) override {
    ComPtr<ID3D11Device> device;
    if (FAILED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                                 D3D11_SDK_VERSION, &device, nullptr, &context_)) ||
        !open_window(device.Get())) {
      return nullptr;
    }
    D3D11_TEXTURE2D_DESC texture{kSide,
                                 kSide,
                                 1,
                                 1,
                                 DXGI_FORMAT_R8G8B8A8_UNORM,
                                 {1, 0},
                                 D3D11_USAGE_DEFAULT,
                                 D3D11_BIND_RENDER_TARGET};
    for (auto& each : textures_) device->CreateTexture2D(&texture, nullptr, &each);
    texture.Width = texture.Height = 1;
    device->CreateTexture2D(&texture, nullptr, &pixel_);
    device->CreateRenderTargetView(pixel_.Get(), nullptr, &target_);
    const D3D11_QUERY_DESC event{D3D11_QUERY_EVENT, 0};
    device->CreateQuery(&event, &done_);
    tactus_dxgi* adapter = nullptr;
    tactus_dxgi_create(pacer, swap_chain.Get(), &adapter);
    return adapter;
  }

  void work(int times) override {
    // llvmpipe copies at once, ahead of an earlier timestamp, unless it has to draw the source.
    const float colour[] = {1, 1, 1, 1};
    context_->ClearRenderTargetView(target_.Get(), colour);
    context_->CopySubresourceRegion(textures_[1].Get(), 0, 0, 0, 0, pixel_.Get(), 0, nullptr);
    for (int i = 0; i < times; ++i) {
      context_->CopyResource(textures_[i % 2].Get(), textures_[1 - i % 2].Get());
    }
  }

  void wait() override {
    context_->End(done_.Get());
    while (context_->GetData(done_.Get(), nullptr, 0, 0) == S_FALSE) SwitchToThread();
  }

 private:
  ComPtr<ID3D11DeviceContext> context_;
  std::array<ComPtr<ID3D11Texture2D>, 2> textures_;
  ComPtr<ID3D11Texture2D> pixel_;
  ComPtr<ID3D11RenderTargetView> target_;
  ComPtr<ID3D11Query> done_;
};

class Direct3D12 final : public RealGpu {
 public:
  tactus_dxgi* start(tactus_pacer* pacer) override {
    ComPtr<ID3D12Device> device;
    const D3D12_COMMAND_QUEUE_DESC queue{D3D12_COMMAND_LIST_TYPE_DIRECT};
    if (FAILED(D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&device))) ||
        FAILED(device->CreateCommandQueue(&queue, IID_PPV_ARGS(&queue_))) ||
        !open_window(queue_.Get())) {
      return nullptr;
    }
    const D3D12_HEAP_PROPERTIES memory{D3D12_HEAP_TYPE_DEFAULT};
    const D3D12_RESOURCE_DESC buffer{
        D3D12_RESOURCE_DIMENSION_BUFFER, 0, 4 * kSide * kSide, 1, 1, 1, DXGI_FORMAT_UNKNOWN, {1, 0},
        D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    for (auto& each : buffers_) {
      device->CreateCommittedResource(&memory, D3D12_HEAP_FLAG_NONE, &buffer,
                                      D3D12_RESOURCE_STATE_COMMON, nullptr, IID_PPV_ARGS(&each));
    }
    device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence_));
    device->CreateCommandAllocator(queue.Type, IID_PPV_ARGS(&allocator_));
    device->CreateCommandList(0, queue.Type, allocator_.Get(), nullptr, IID_PPV_ARGS(&list_));
    list_->Close();
    tactus_dxgi* adapter = nullptr;
    tactus_dxgi_create_d3d12(pacer, swap_chain.Get(), queue_.Get(), &adapter);
    return adapter;
  }

  void work(int times) override {
    list_->Reset(allocator_.Get(), nullptr);
    for (int i = 0; i < times; ++i) list_->CopyResource(buffers_[0].Get(), buffers_[1].Get());
    list_->Close();
    ID3D12CommandList* const list = list_.Get();
    queue_->ExecuteCommandLists(1, &list);
  }

  void wait() override {
    queue_->Signal(fence_.Get(), ++signals_);
    fence_->SetEventOnCompletion(signals_, nullptr);
  }

 private:
  ComPtr<ID3D12CommandQueue> queue_;
  std::array<ComPtr<ID3D12Resource>, 2> buffers_;
  ComPtr<ID3D12Fence> fence_;
  ComPtr<ID3D12CommandAllocator> allocator_;
  ComPtr<ID3D12GraphicsCommandList> list_;
  UINT64 signals_ = 0;
};

}  // namespace tactus::adapters::dxgi
