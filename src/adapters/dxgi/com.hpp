#pragma once

#include "library/platform/performance_counter.hpp"

// After the header above, which keeps windows.h from defining min and max.
#include <d3d11.h>
#include <d3d12.h>
#include <dxgi.h>
#include <wrl/client.h>

namespace tactus::adapters::dxgi {

using Microsoft::WRL::ComPtr;

}  // namespace tactus::adapters::dxgi
