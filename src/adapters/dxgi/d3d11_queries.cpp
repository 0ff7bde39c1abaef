#include <array>

#include "adapters/dxgi/com.hpp"
#include "adapters/dxgi/queries.hpp"

namespace tactus::adapters::dxgi {
namespace {

class Direct3D11Queries final : public Queries {
 public:
  bool create(ID3D11Device* device) {
    device->GetImmediateContext(&context_);
    const auto make = [device](D3D11_QUERY kind, ComPtr<ID3D11Query>& query) {
      const D3D11_QUERY_DESC description{kind, 0};
      return SUCCEEDED(device->CreateQuery(&description, &query));
    };
    for (Slot& slot : slots_) {
      const bool made = make(D3D11_QUERY_TIMESTAMP_DISJOINT, slot.clock) &&
                        make(D3D11_QUERY_TIMESTAMP, slot.probe) &&
                        make(D3D11_QUERY_TIMESTAMP, slot.begin) &&
                        make(D3D11_QUERY_TIMESTAMP, slot.end);
      if (!made) return false;
    }
    return true;
  }

  void begin(std::size_t index, bool probe) override {
    Slot& slot = slots_[index];
    context_->Begin(slot.clock.Get());
    slot.probed = probe;
    if (probe) {
      context_->End(slot.probe.Get());
      flush();
    }
    // Not flushed: it travels with the frame's first commands, so it marks when those start.
    context_->End(slot.begin.Get());
  }

  void end(std::size_t index) override {
    context_->End(slots_[index].end.Get());
    context_->End(slots_[index].clock.Get());
  }

  void flush() override { context_->Flush(); }

  std::optional<Timestamps> read(std::size_t index) override {
    const Slot& slot = slots_[index];
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock{};
    Timestamps stamps;
    HRESULT result = get(slot.end, stamps.end);
    if (result == S_OK) result = get(slot.begin, stamps.begin);
    if (result == S_OK) result = get(slot.probed ? slot.probe : slot.begin, stamps.first);
    if (result == S_OK) result = get(slot.clock, clock);
    if (result == S_FALSE) return std::nullopt;
    if (result == S_OK && clock.Disjoint == FALSE) stamps.ticks_per_second = clock.Frequency;
    return stamps;
  }

  std::optional<Calibration> calibrate() override { return std::nullopt; }

 private:
  struct Slot {
    ComPtr<ID3D11Query> clock;  ///< Gives the frequency, and whether the clock ran steadily.
    ComPtr<ID3D11Query> probe;
    ComPtr<ID3D11Query> begin;
    ComPtr<ID3D11Query> end;
    bool probed = false;
  };

  template <typename Value>
  HRESULT get(const ComPtr<ID3D11Query>& query, Value& value) {
    return context_->GetData(query.Get(), &value, sizeof value, D3D11_ASYNC_GETDATA_DONOTFLUSH);
  }

  ComPtr<ID3D11DeviceContext> context_;
  std::array<Slot, kSlots> slots_;
};

}  // namespace

std::unique_ptr<Queries> make_d3d11_queries(IDXGISwapChain* swap_chain) {
  ComPtr<ID3D11Device> device;
  if (FAILED(swap_chain->GetDevice(IID_PPV_ARGS(&device)))) return nullptr;
  auto queries = std::make_unique<Direct3D11Queries>();
  return queries->create(device.Get()) ? std::move(queries) : nullptr;
}

}  // namespace tactus::adapters::dxgi
