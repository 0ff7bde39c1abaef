#include <array>
#include <cstring>

#include "adapters/dxgi/com.hpp"
#include "adapters/dxgi/queries.hpp"

namespace tactus::adapters::dxgi {
namespace {

// Longer than the two seconds after which Windows resets a GPU that has hung.
constexpr DWORD kLongestWaitAtExitMs = 3000;

/// Each timestamp is a command list of its own, recorded once and run on the game's queue.
class Direct3D12Queries final : public Queries {
 public:
  explicit Direct3D12Queries(ID3D12CommandQueue* queue) : queue_(queue) {}

  /// Direct3D 12 keeps nothing alive for the GPU. If that never finishes, a leak is the safe way
  /// out.
  ~Direct3D12Queries() override {
    if (!wait_for_gpu())
      static_cast<void>(objects_.release());  // NOLINT(bugprone-unused-return-value)
  }

  bool create() {
    ComPtr<ID3D12Device> device;
    return SUCCEEDED(queue_->GetTimestampFrequency(&frequency_)) &&
           SUCCEEDED(queue_->GetDevice(IID_PPV_ARGS(&device))) && create_objects(device.Get()) &&
           record_lists(device.Get());
  }

  // The list goes to the GPU at once, so it is its own probe.
  void begin(std::size_t slot, bool /*probe*/) override { execute(2 * slot); }

  void end(std::size_t slot) override {
    execute(2 * slot + 1);
    done_at_[slot] = signal();
  }

  void flush() override {}

  std::optional<Timestamps> read(std::size_t slot) override {
    const UINT64 completed = objects_->fence->GetCompletedValue();
    if (completed < done_at_[slot]) return std::nullopt;
    std::array<UINT64, 2> ticks{};
    const D3D12_RANGE range{slot * sizeof ticks, (slot + 1) * sizeof ticks};
    void* results = nullptr;
    const bool device_removed = completed == UINT64_MAX;
    if (device_removed || FAILED(objects_->results->Map(0, &range, &results))) return Timestamps{};
    std::memcpy(ticks.data(), static_cast<const char*>(results) + range.Begin, sizeof ticks);
    const D3D12_RANGE nothing_written{};
    objects_->results->Unmap(0, &nothing_written);
    return Timestamps{frequency_, ticks[0], ticks[0], ticks[1]};
  }

  std::optional<Calibration> calibrate() override {
    UINT64 ticks = 0;
    UINT64 counter = 0;
    // Wine answers with zeros when the Vulkan driver cannot read the clock.
    if (FAILED(queue_->GetClockCalibration(&ticks, &counter)) || counter == 0) return std::nullopt;
    return Calibration{ticks, platform::from_performance_counter(static_cast<Ns>(counter))};
  }

 private:
  static constexpr UINT kQueries = 2 * kSlots;

  struct GpuObjects {
    ComPtr<ID3D12Fence> fence;
    ComPtr<ID3D12QueryHeap> heap;
    ComPtr<ID3D12Resource> results;
    ComPtr<ID3D12CommandAllocator> allocator;
    std::array<ComPtr<ID3D12GraphicsCommandList>, kQueries> lists;
  };

  bool create_objects(ID3D12Device* device) {
    const UINT node = queue_->GetDesc().NodeMask;
    const D3D12_QUERY_HEAP_DESC heap{D3D12_QUERY_HEAP_TYPE_TIMESTAMP, kQueries, node};
    const D3D12_HEAP_PROPERTIES memory{
        .Type = D3D12_HEAP_TYPE_READBACK, .CreationNodeMask = node, .VisibleNodeMask = node};
    const D3D12_RESOURCE_DESC buffer{.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                     .Width = kQueries * sizeof(UINT64),
                                     .Height = 1,
                                     .DepthOrArraySize = 1,
                                     .MipLevels = 1,
                                     .SampleDesc = {1, 0},
                                     .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    GpuObjects& made = *objects_;
    return SUCCEEDED(device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&made.fence))) &&
           SUCCEEDED(device->CreateQueryHeap(&heap, IID_PPV_ARGS(&made.heap))) &&
           SUCCEEDED(device->CreateCommittedResource(&memory, D3D12_HEAP_FLAG_NONE, &buffer,
                                                     D3D12_RESOURCE_STATE_COPY_DEST, nullptr,
                                                     IID_PPV_ARGS(&made.results))) &&
           SUCCEEDED(device->CreateCommandAllocator(queue_->GetDesc().Type,
                                                    IID_PPV_ARGS(&made.allocator)));
  }

  bool record_lists(ID3D12Device* device) {
    const D3D12_COMMAND_QUEUE_DESC queue = queue_->GetDesc();
    for (UINT query = 0; query < kQueries; ++query) {
      ComPtr<ID3D12GraphicsCommandList>& list = objects_->lists[query];
      if (FAILED(device->CreateCommandList(queue.NodeMask, queue.Type, objects_->allocator.Get(),
                                           nullptr, IID_PPV_ARGS(&list)))) {
        return false;
      }
      list->EndQuery(objects_->heap.Get(), D3D12_QUERY_TYPE_TIMESTAMP, query);
      if (const bool ends_frame = query % 2 == 1; ends_frame) {
        list->ResolveQueryData(objects_->heap.Get(), D3D12_QUERY_TYPE_TIMESTAMP, query - 1, 2,
                               objects_->results.Get(), (query - 1) * sizeof(UINT64));
      }
      if (FAILED(list->Close())) return false;
    }
    return true;
  }

  void execute(std::size_t query) {
    ID3D12CommandList* const list = objects_->lists[query].Get();
    queue_->ExecuteCommandLists(1, &list);
    used_ = true;
  }

  UINT64 signal() {
    queue_->Signal(objects_->fence.Get(), ++signals_);
    return signals_;
  }

  bool wait_for_gpu() {
    if (!used_) return true;
    HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    const bool done = event != nullptr &&
                      SUCCEEDED(objects_->fence->SetEventOnCompletion(signal(), event)) &&
                      WaitForSingleObject(event, kLongestWaitAtExitMs) == WAIT_OBJECT_0;
    if (done) CloseHandle(event);
    return done;
  }

  ComPtr<ID3D12CommandQueue> queue_;
  std::unique_ptr<GpuObjects> objects_ = std::make_unique<GpuObjects>();
  UINT64 frequency_ = 0;
  UINT64 signals_ = 0;
  std::array<UINT64, kSlots> done_at_{};  ///< The fence's value once each slot has its results.
  bool used_ = false;
};

}  // namespace

std::unique_ptr<Queries> make_d3d12_queries(ID3D12CommandQueue* queue) {
  auto queries = std::make_unique<Direct3D12Queries>(queue);
  return queries->create() ? std::move(queries) : nullptr;
}

}  // namespace tactus::adapters::dxgi
