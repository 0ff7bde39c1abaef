// A paced Direct3D 12 program. Usage: example_d3d12 [FRAMES]
#include <d3d12.h>

#include <array>
#include <cmath>

#include "common.hpp"

namespace {

/// One of the swap chain's images, and what is needed to draw it.
struct Buffer {
  ComPtr<ID3D12Resource> image;
  D3D12_CPU_DESCRIPTOR_HANDLE view{};
  ComPtr<ID3D12CommandAllocator> allocator;
  ComPtr<ID3D12GraphicsCommandList> list;
  UINT64 free_at = 0;  ///< The fence's value once the GPU is done with these.
};

void transition(Buffer& buffer, D3D12_RESOURCE_STATES before, D3D12_RESOURCE_STATES after) {
  D3D12_RESOURCE_BARRIER barrier{};
  barrier.Transition = {buffer.image.Get(), D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, before, after};
  buffer.list->ResourceBarrier(1, &barrier);
}

ID3D12CommandList* record(Buffer& buffer, double seconds) {
  check(buffer.allocator->Reset());
  check(buffer.list->Reset(buffer.allocator.Get(), nullptr));
  transition(buffer, D3D12_RESOURCE_STATE_PRESENT, D3D12_RESOURCE_STATE_RENDER_TARGET);
  const float colour[] = {0.1F, static_cast<float>(0.4 + 0.2 * std::sin(seconds)), 0.5F, 1};
  buffer.list->ClearRenderTargetView(buffer.view, colour, 0, nullptr);
  transition(buffer, D3D12_RESOURCE_STATE_RENDER_TARGET, D3D12_RESOURCE_STATE_PRESENT);
  check(buffer.list->Close());
  return buffer.list.Get();
}

}  // namespace

int main(int argc, char** argv) {
  const uint64_t frames = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : UINT64_MAX;
  ComPtr<ID3D12Device> device;
  ComPtr<ID3D12CommandQueue> queue;
  ComPtr<ID3D12Fence> fence;
  ComPtr<ID3D12DescriptorHeap> views;
  ComPtr<IDXGISwapChain3> swap_chain;
  const D3D12_COMMAND_QUEUE_DESC queue_description{D3D12_COMMAND_LIST_TYPE_DIRECT};
  const D3D12_DESCRIPTOR_HEAP_DESC views_description{D3D12_DESCRIPTOR_HEAP_TYPE_RTV, kBuffers};
  check(D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&device)));
  check(device->CreateCommandQueue(&queue_description, IID_PPV_ARGS(&queue)));
  check(device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence)));
  check(device->CreateDescriptorHeap(&views_description, IID_PPV_ARGS(&views)));
  check(open_window(queue.Get()).As(&swap_chain));

  std::array<Buffer, kBuffers> buffers;
  for (UINT index = 0; index < kBuffers; ++index) {
    Buffer& buffer = buffers[index];
    check(swap_chain->GetBuffer(index, IID_PPV_ARGS(&buffer.image)));
    buffer.view = views->GetCPUDescriptorHandleForHeapStart();
    buffer.view.ptr += index * device->GetDescriptorHandleIncrementSize(views_description.Type);
    device->CreateRenderTargetView(buffer.image.Get(), nullptr, buffer.view);
    check(device->CreateCommandAllocator(queue_description.Type, IID_PPV_ARGS(&buffer.allocator)));
    check(device->CreateCommandList(0, queue_description.Type, buffer.allocator.Get(), nullptr,
                                    IID_PPV_ARGS(&buffer.list)));
    check(buffer.list->Close());
  }

  // If either cannot be created it is null, and the loop runs unpaced.
  const tactus_pacer_config config = tactus_pacer_default_config();
  tactus_pacer* pacer = nullptr;
  tactus_dxgi* adapter = nullptr;
  tactus_pacer_create(&config, &pacer);
  tactus_dxgi_create_d3d12(pacer, swap_chain.Get(), queue.Get(), &adapter);

  double seconds = 0;
  UINT64 submitted = 0;
  while (submitted < frames) {
    // The wait for a free buffer comes first, so that it is neither latency nor counted as work.
    Buffer& buffer = buffers[swap_chain->GetCurrentBackBufferIndex()];
    check(fence->SetEventOnCompletion(buffer.free_at, nullptr));

    const tactus_frame frame = tactus_wait_frame(pacer);
    if (!read_input()) break;  // Input is read after the wait, so it is fresh.
    seconds += static_cast<double>(frame.delta_ns) / 1e9;
    ID3D12CommandList* const list = record(buffer, seconds);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());

    tactus_dxgi_begin_frame(adapter, frame.id);
    queue->ExecuteCommandLists(1, &list);
    tactus_dxgi_before_present(adapter, frame.id);
    check(swap_chain->Present(1, 0));
    tactus_dxgi_after_present(adapter);
    buffer.free_at = ++submitted;
    check(queue->Signal(fence.Get(), submitted));
  }
  check(fence->SetEventOnCompletion(submitted, nullptr));

  print_report(pacer, adapter);
  tactus_dxgi_destroy(adapter);
  tactus_pacer_destroy(pacer);
}
