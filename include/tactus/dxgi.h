/* GPU spans from Direct3D 11 or 12, and display times from a Direct3D 10, 11 or 12 swap chain.
 * CMake target tactus::dxgi.
 *
 * Call it from the thread that presents; the status may be read from any. */
#ifndef TACTUS_DXGI_H
#define TACTUS_DXGI_H

#include <tactus/window.h>

TACTUS_BEGIN_C

struct ID3D12CommandQueue;
struct IDXGISwapChain;

typedef struct tactus_dxgi tactus_dxgi;

/* The adapter holds a reference to the swap chain: destroy it before making another swap chain for
 * the same window. ResizeBuffers needs nothing. On failure *adapter is null. */
TACTUS_API tactus_result tactus_dxgi_create(tactus_pacer* pacer, struct IDXGISwapChain* swap_chain,
                                            tactus_dxgi** adapter);
/* The same for Direct3D 12, which is timed on the queue that the swap chain was made with. */
TACTUS_API tactus_result tactus_dxgi_create_d3d12(tactus_pacer* pacer,
                                                  struct IDXGISwapChain* swap_chain,
                                                  struct ID3D12CommandQueue* queue,
                                                  tactus_dxgi** adapter);
/* In Direct3D 12 it waits for the queue to finish. No other call waits for the GPU. */
TACTUS_API void tactus_dxgi_destroy(tactus_dxgi* adapter);

/* Just before the frame's first command on the immediate context, or its first
 * ExecuteCommandLists. The GPU is timed from here to the present. Leave it out if you report
 * TACTUS_STAGE_GPU yourself. */
TACTUS_API void tactus_dxgi_begin_frame(tactus_dxgi* adapter, uint64_t frame_id);
/* Around Present, which they report as the present call. The first sleeps if the image would be
 * shown early. */
TACTUS_API void tactus_dxgi_before_present(tactus_dxgi* adapter, uint64_t frame_id);
TACTUS_API void tactus_dxgi_after_present(tactus_dxgi* adapter);

/* Reports what the GPU has finished and the frame now on screen, as the three calls above also do.
 * Optional: DXGI describes only the latest present, so more calls mean earlier reports and fewer
 * frames whose time stays unknown. */
TACTUS_API void tactus_dxgi_poll(tactus_dxgi* adapter);

/* display_problem is TACTUS_ERROR_NO_FRAME_STATISTICS while the swap chain refuses statistics, or
 * has described no new present for 20 presents and half a second. gpu_problem is
 * TACTUS_ERROR_NO_GPU_TIMESTAMPS if the device has none, if a Direct3D 12 queue was not given, or
 * if frames are presented without tactus_dxgi_begin_frame. Both are TACTUS_ERROR_GRAPHICS_API once
 * the device is lost. */
TACTUS_API tactus_adapter_status tactus_dxgi_status(const tactus_dxgi* adapter);

/* A reading of the performance counter, such as ID3D12CommandQueue::GetClockCalibration gives, on
 * the clock of tactus_now(). */
TACTUS_API int64_t tactus_dxgi_counter_to_ns(int64_t ticks);

TACTUS_END_C

#endif
