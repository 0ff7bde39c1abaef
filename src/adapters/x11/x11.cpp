#include <tactus/clock.h>
#include <tactus/x11.h>
#include <xcb/present.h>
#include <xcb/xcb.h>

#include <cstdlib>
#include <mutex>

#include "adapters/common/create.hpp"
#include "adapters/common/library.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/common/socket_thread.hpp"
#include "adapters/x11/present_queue.hpp"
#include "adapters/x11/xwayland.hpp"

namespace tactus::adapters::x11 {

struct Client {
  Library core{"libxcb.so.1"};
  TACTUS_IMPORT(core, xcb_connect);
  TACTUS_IMPORT(core, xcb_connection_has_error);
  TACTUS_IMPORT(core, xcb_disconnect);
  TACTUS_IMPORT(core, xcb_generate_id);
  TACTUS_IMPORT(core, xcb_get_extension_data);
  TACTUS_IMPORT(core, xcb_get_file_descriptor);
  TACTUS_IMPORT(core, xcb_poll_for_event);
  TACTUS_IMPORT(core, xcb_request_check);
  Library present{"libxcb-present.so.0"};
  TACTUS_IMPORT(present, xcb_present_id);
  TACTUS_IMPORT(present, xcb_present_select_input_checked);
};

class Adapter {
 public:
  explicit Adapter(tactus_pacer* pacer)
      : reporter_(pacer, TACTUS_SOURCE_X11, TACTUS_ERROR_NO_X11_PRESENT) {}

  ~Adapter() {
    thread_.stop();
    if (connection_ != nullptr) client_.xcb_disconnect(connection_);
  }

  tactus_result start(const tactus_window& window) {
    if (window.x11_window == 0 || !client_.core.complete()) return TACTUS_ERROR_NO_DISPLAY;
    connection_ = client_.xcb_connect(window.x11_display_name, nullptr);
    if (broken()) return TACTUS_ERROR_NO_DISPLAY;
    if (!client_.present.complete()) return TACTUS_ERROR_NO_X11_PRESENT;
    const auto* extension = client_.xcb_get_extension_data(connection_, client_.xcb_present_id);
    if (extension == nullptr) return TACTUS_ERROR_NO_DISPLAY;
    if (extension->present == 0) return TACTUS_ERROR_NO_X11_PRESENT;
    opcode_ = extension->major_opcode;

    xcb_generic_error_t* error = client_.xcb_request_check(
        connection_, client_.xcb_present_select_input_checked(
                         connection_, client_.xcb_generate_id(connection_), window.x11_window,
                         XCB_PRESENT_EVENT_MASK_COMPLETE_NOTIFY));
    const bool refused = error != nullptr;
    std::free(error);
    if (refused || broken()) return TACTUS_ERROR_NO_DISPLAY;
    on_xwayland_ = is_xwayland(connection_);
    thread_.start([this] { return read(); });
    return TACTUS_OK;
  }

  void before_present(std::uint64_t frame) {
    const Ns now = tactus_now();
    reporter_.presented(now);
    const std::scoped_lock lock(mutex_);
    presents_.push({reporter_.count_image(frame), now});
  }

  void present_failed() {
    const std::scoped_lock lock(mutex_);
    presents_.drop_latest();
  }

  void set_present_mode(tactus_present_mode mode) { reporter_.set_mode(mode); }

  [[nodiscard]] tactus_adapter_status status() const {
    tactus_adapter_status status = reporter_.status();
    status.times_are_early = on_xwayland_ && status.source != TACTUS_SOURCE_NONE ? 1 : 0;
    return status;
  }

 private:
  /// A timestamp further than this before its present is on another clock, not a torn flip's.
  static constexpr Ns kLongestVblankAge = 50 * kMillisecond;

  [[nodiscard]] bool broken() const { return client_.xcb_connection_has_error(connection_) != 0; }

  bool read() {
    while (xcb_generic_event_t* event = client_.xcb_poll_for_event(connection_)) {
      const auto* notice = reinterpret_cast<const xcb_present_complete_notify_event_t*>(event);
      if (notice->response_type == XCB_GE_GENERIC && notice->extension == opcode_ &&
          notice->event_type == XCB_PRESENT_COMPLETE_NOTIFY &&
          notice->kind == XCB_PRESENT_COMPLETE_KIND_PIXMAP) {
        completed(*notice);
      }
      std::free(event);
    }
    if (broken()) {
      reporter_.lost_display();
      return false;
    }
    static_cast<void>(thread_.wait_readable(client_.xcb_get_file_descriptor(connection_), -1));
    return true;
  }

  void completed(const xcb_present_complete_notify_event_t& notice) {
    const Ns now = tactus_now();
    const std::scoped_lock lock(mutex_);
    const bool skipped = notice.mode == XCB_PRESENT_COMPLETE_MODE_SKIP;
    const std::optional<Present> present = presents_.complete(notice.serial, skipped, now);
    if (!present) return;
    if (skipped) {
      reporter_.discarded(present->frame);
      return;
    }
    // A torn flip carries the time of the vblank before it, and a remote server has its own clock.
    // Some drivers announce a vblank just before its timestamp, the start of scan-out.
    const auto stamped = static_cast<Ns>(notice.ust * kMicrosecond);
    const bool plausible = stamped >= present->time && stamped <= now + 2 * kMillisecond;
    const bool flipped = notice.mode == XCB_PRESENT_COMPLETE_MODE_FLIP;
    const bool torn =
        flipped && stamped < present->time && stamped > present->time - kLongestVblankAge;
    // The server does not say whether its times come from the display or from a timer. Xwayland
    // reads a clock and counts when the compositor asks for the next frame, and cannot see the
    // flip.
    const bool exact = plausible && !on_xwayland_;
    tactus_route route = flipped ? TACTUS_ROUTE_DIRECT : TACTUS_ROUTE_COPIED;
    if (on_xwayland_) route = TACTUS_ROUTE_UNKNOWN;
    reporter_.report({.frame_id = present->frame,
                      .display_ns = plausible ? stamped : now,
                      .time_quality = exact ? TACTUS_TIME_UNKNOWN : TACTUS_TIME_APPROXIMATE,
                      .sync = torn && !on_xwayland_ ? TACTUS_SYNC_TORN : TACTUS_SYNC_UNKNOWN,
                      .route = route,
                      .vblank_count = exact ? notice.msc : 0});
  }

  const Client client_;
  Reporter reporter_;
  xcb_connection_t* connection_ = nullptr;
  std::uint8_t opcode_ = 0;
  bool on_xwayland_ = false;
  std::mutex mutex_;
  PresentQueue presents_;
  SocketThread thread_;
};

}  // namespace tactus::adapters::x11

struct tactus_x11 : tactus::adapters::x11::Adapter {
  using Adapter::Adapter;
};

tactus_result tactus_x11_create(tactus_pacer* pacer, const tactus_window* window,
                                tactus_x11** adapter) {
  return tactus::adapters::create(pacer, window, adapter);
}

void tactus_x11_destroy(tactus_x11* adapter) {
  delete adapter;
}

void tactus_x11_set_present_mode(tactus_x11* adapter, tactus_present_mode mode) {
  if (adapter != nullptr) adapter->set_present_mode(mode);
}

void tactus_x11_before_present(tactus_x11* adapter, uint64_t frame_id) {
  if (adapter != nullptr) adapter->before_present(frame_id);
}

void tactus_x11_present_failed(tactus_x11* adapter) {
  if (adapter != nullptr) adapter->present_failed();
}

tactus_adapter_status tactus_x11_status(const tactus_x11* adapter) {
  return adapter != nullptr ? adapter->status()
                            : tactus::adapters::no_source(TACTUS_ERROR_NO_DISPLAY);
}
