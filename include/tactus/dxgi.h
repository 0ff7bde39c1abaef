/* Display times from a Direct3D 10, 11 or 12 swap chain. CMake target tactus::dxgi.
 *
 * Call it from the thread that presents; the status may be read from any. */
#ifndef TACTUS_DXGI_H
#define TACTUS_DXGI_H

#include <tactus/window.h>

TACTUS_BEGIN_C

struct IDXGISwapChain;

typedef struct tactus_dxgi tactus_dxgi;

/* The adapter holds a reference to the swap chain: destroy it before making another swap chain for
 * the same window. ResizeBuffers needs nothing. On failure *adapter is null. */
TACTUS_API tactus_result tactus_dxgi_create(tactus_pacer* pacer, struct IDXGISwapChain* swap_chain,
                                            tactus_dxgi** adapter);
TACTUS_API void tactus_dxgi_destroy(tactus_dxgi* adapter);

/* Call it just before the frame's Present. It also polls. */
TACTUS_API void tactus_dxgi_before_present(tactus_dxgi* adapter, uint64_t frame_id);

/* Reports the frame now on screen. Optional: DXGI describes only the latest present, so more calls,
 * such as one after Present, mean earlier reports and fewer frames whose time stays unknown. */
TACTUS_API void tactus_dxgi_poll(tactus_dxgi* adapter);

/* The problem is TACTUS_ERROR_NO_FRAME_STATISTICS while the swap chain gives none, as a windowed
 * one does without the flip model, and TACTUS_ERROR_GRAPHICS_API once its device is lost. */
TACTUS_API tactus_adapter_status tactus_dxgi_status(const tactus_dxgi* adapter);

/* A reading of the performance counter, such as ID3D12CommandQueue::GetClockCalibration gives, on
 * the clock of tactus_now(). */
TACTUS_API int64_t tactus_dxgi_counter_to_ns(int64_t ticks);

TACTUS_END_C

#endif
