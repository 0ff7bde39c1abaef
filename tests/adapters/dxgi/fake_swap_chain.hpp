#pragma once

#include <dxgi.h>

namespace tactus::adapters::dxgi {

/// A swap chain whose frame statistics the test writes.
class FakeSwapChain final : public IDXGISwapChain {
 public:
  ULONG references = 1;
  UINT presents = 0;
  HRESULT present_result = S_OK;
  HRESULT statistics_result = S_OK;
  DXGI_FRAME_STATISTICS statistics{};

  STDMETHODIMP_(ULONG) AddRef() override { return ++references; }
  STDMETHODIMP_(ULONG) Release() override { return --references; }

  STDMETHODIMP Present(UINT, UINT) override {
    if (SUCCEEDED(present_result)) ++presents;
    return present_result;
  }

  STDMETHODIMP GetLastPresentCount(UINT* count) override {
    *count = presents;
    return S_OK;
  }

  STDMETHODIMP GetFrameStatistics(DXGI_FRAME_STATISTICS* out) override {
    *out = statistics;
    return statistics_result;
  }

  STDMETHODIMP QueryInterface(REFIID, void**) override { return E_NOINTERFACE; }
  STDMETHODIMP SetPrivateData(REFGUID, UINT, const void*) override { return E_NOTIMPL; }
  STDMETHODIMP SetPrivateDataInterface(REFGUID, const IUnknown*) override { return E_NOTIMPL; }
  STDMETHODIMP GetPrivateData(REFGUID, UINT*, void*) override { return E_NOTIMPL; }
  STDMETHODIMP GetParent(REFIID, void**) override { return E_NOTIMPL; }
  STDMETHODIMP GetDevice(REFIID, void**) override { return E_NOTIMPL; }
  STDMETHODIMP GetBuffer(UINT, REFIID, void**) override { return E_NOTIMPL; }
  STDMETHODIMP SetFullscreenState(BOOL, IDXGIOutput*) override { return E_NOTIMPL; }
  STDMETHODIMP GetFullscreenState(BOOL*, IDXGIOutput**) override { return E_NOTIMPL; }
  STDMETHODIMP GetDesc(DXGI_SWAP_CHAIN_DESC*) override { return E_NOTIMPL; }
  STDMETHODIMP ResizeBuffers(UINT, UINT, UINT, DXGI_FORMAT, UINT) override { return E_NOTIMPL; }
  STDMETHODIMP ResizeTarget(const DXGI_MODE_DESC*) override { return E_NOTIMPL; }
  STDMETHODIMP GetContainingOutput(IDXGIOutput**) override { return E_NOTIMPL; }
};

}  // namespace tactus::adapters::dxgi
