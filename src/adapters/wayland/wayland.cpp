#include <tactus/clock.h>
#include <tactus/wayland.h>

#include <condition_variable>
#include <mutex>
#include <string_view>

#include "adapters/common/create.hpp"
#include "adapters/common/fifo.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/common/socket_thread.hpp"
#include "adapters/wayland/connection_watch.hpp"
#include "adapters/wayland/flags.hpp"
#include "adapters/wayland/protocol.hpp"
#include "library/platform/other_clock.hpp"

namespace tactus::adapters::wayland {

class Adapter {
 public:
  explicit Adapter(tactus_pacer* pacer)
      : reporter_(pacer, TACTUS_SOURCE_WAYLAND, TACTUS_ERROR_NO_WAYLAND_PRESENTATION) {}

  ~Adapter() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    wanted_.notify_one();
    thread_.stop();
    if (queue_ == nullptr || !connection_.still_open()) return;
    dispatch();
    while (!requests_.empty()) forget(requests_.pop());
    if (presentation_ != nullptr) {
      client_.wl_proxy_marshal(presentation_, kPresentationDestroy);
      client_.wl_proxy_destroy(presentation_);
    }
    client_.wl_event_queue_destroy(queue_);
  }

  tactus_result start(const tactus_window& window) {
    display_ = window.wayland_display;
    surface_ = window.wayland_surface;
    if (display_ == nullptr || surface_ == nullptr || !client_.library.complete()) {
      return TACTUS_ERROR_NO_DISPLAY;
    }
    connection_.watch(client_.wl_display_get_fd(display_));
    queue_ = client_.wl_display_create_queue(display_);
    if (queue_ == nullptr) return TACTUS_ERROR_OUT_OF_MEMORY;
    if (!bind_presentation()) return TACTUS_ERROR_NO_DISPLAY;
    if (presentation_ == nullptr) return TACTUS_ERROR_NO_WAYLAND_PRESENTATION;
    if (window.wayland_own_thread != 0)
      thread_.start([this] { return wait_until_wanted() && read(); });
    return TACTUS_OK;
  }

  void before_present(std::uint64_t frame) {
    // Reading the socket here could take the event that the program is about to sleep for.
    if (!dispatch()) return;
    static constexpr FeedbackListener kListener{[](void*, wl_proxy*, wl_proxy*) {}, on_presented,
                                                on_discarded};
    {
      const std::scoped_lock lock(mutex_);
      last_present_ = tactus_now();
      reporter_.presented(last_present_);
      if (requests_.full()) forget(requests_.pop());
      wl_proxy* feedback = client_.wl_proxy_marshal_constructor_versioned(
          presentation_, kPresentationFeedback, &kFeedback, 1, surface_, nullptr);
      if (feedback == nullptr) return;
      listen(feedback, &kListener);
      requests_.push({feedback, reporter_.count_image(frame)});
    }
    wanted_.notify_one();
  }

  void present_failed() {
    const std::scoped_lock lock(mutex_);
    if (requests_.empty()) return;
    forget(requests_.back());
    requests_.pop_back();
  }

  void set_present_mode(tactus_present_mode mode) { reporter_.set_mode(mode); }

  [[nodiscard]] tactus_adapter_status status() const { return reporter_.status(); }

 private:
  struct Request {
    wl_proxy* feedback;  ///< Null once it is answered.
    std::uint64_t frame;
  };

  /// Another thread may read our events from the socket, which then does not wake us.
  static constexpr int kRecheckMs = 20;

  void listen(wl_proxy* proxy, const void* listener) {
    client_.wl_proxy_add_listener(proxy, static_cast<void (**)()>(const_cast<void*>(listener)),
                                  this);
  }

  /// Returns false if the connection is broken.
  bool bind_presentation() {
    static constexpr wl_registry_listener kListener{on_global,
                                                    [](void*, wl_registry*, std::uint32_t) {}};
    // Through a wrapper, the registry is on our queue before any thread can dispatch its events.
    auto* wrapper = static_cast<wl_proxy*>(client_.wl_proxy_create_wrapper(display_));
    if (wrapper == nullptr) return false;
    client_.wl_proxy_set_queue(wrapper, queue_);
    wl_proxy* registry = client_.wl_proxy_marshal_constructor_versioned(
        wrapper, WL_DISPLAY_GET_REGISTRY, client_.wl_registry_interface, 1, nullptr);
    client_.wl_proxy_wrapper_destroy(wrapper);
    if (registry == nullptr) return false;
    listen(registry, &kListener);
    const bool connected = client_.wl_display_roundtrip_queue(display_, queue_) >= 0;
    client_.wl_proxy_destroy(registry);
    return connected;
  }

  static void on_global(void* data, wl_registry* registry, std::uint32_t name,
                        const char* interface, std::uint32_t /*version*/) {
    // The clock is announced on binding, so before any feedback.
    static constexpr PresentationListener kListener{[](void* to, wl_proxy*, std::uint32_t clock) {
      static_cast<Adapter*>(to)->clock_ = static_cast<clockid_t>(clock);
    }};
    auto& self = *static_cast<Adapter*>(data);
    if (self.presentation_ != nullptr || std::string_view(interface) != kPresentation.name) return;
    self.presentation_ = self.client_.wl_proxy_marshal_constructor_versioned(
        reinterpret_cast<wl_proxy*>(registry), WL_REGISTRY_BIND, &kPresentation, 1, name,
        kPresentation.name, 1, nullptr);
    if (self.presentation_ != nullptr) self.listen(self.presentation_, &kListener);
  }

  static void on_presented(void* data, wl_proxy* feedback, std::uint32_t seconds_high,
                           std::uint32_t seconds_low, std::uint32_t nanoseconds,
                           std::uint32_t refresh, std::uint32_t count_high, std::uint32_t count_low,
                           std::uint32_t flags) {
    auto& self = *static_cast<Adapter*>(data);
    const Ns time = seconds_high == 0 ? seconds_low * kSecond + nanoseconds : kUnknown;
    tactus_presentation presentation = presentation_from(flags);
    presentation.frame_id = self.answered(feedback);
    presentation.display_ns = platform::from_clock(self.clock_, time);
    presentation.vblank_count = std::uint64_t{count_high} << 32U | count_low;
    self.reporter_.advertised(refresh);
    self.reporter_.report(presentation);
  }

  static void on_discarded(void* data, wl_proxy* feedback) {
    auto& self = *static_cast<Adapter*>(data);
    self.reporter_.discarded(self.answered(feedback));
  }

  /// Ends a request, and returns its frame. A discard can overtake an earlier frame's display.
  std::uint64_t answered(wl_proxy* feedback) {
    std::uint64_t frame = 0;
    for (std::size_t i = 0; i < requests_.size(); ++i) {
      if (requests_[i].feedback != feedback) continue;
      frame = requests_[i].frame;
      forget(std::exchange(requests_[i], {}));
    }
    while (!requests_.empty() && requests_.front().feedback == nullptr) requests_.pop();
    return frame;
  }

  void forget(const Request& request) const {
    if (request.feedback != nullptr) client_.wl_proxy_destroy(request.feedback);
  }

  /// The connection is the program's, so the thread touches it only while an answer is due.
  bool wait_until_wanted() {
    std::unique_lock lock(mutex_);
    wanted_.wait(lock, [this] {
      return closing_ || (!requests_.empty() && tactus_now() - last_present_ < kSecond);
    });
    return !closing_;
  }

  /// libwayland makes every reader wait for all that have prepared to read. So this sleeps before
  /// it prepares, not after, and reads only if there is data, which wakes the others too.
  bool read() {
    const int socket = client_.wl_display_get_fd(display_);
    if (thread_.wait_readable(socket, kRecheckMs) &&
        client_.wl_display_prepare_read_queue(display_, queue_) == 0) {
      if (thread_.wait_readable(socket, 0)) {
        client_.wl_display_read_events(display_);
      } else {
        client_.wl_display_cancel_read(display_);
      }
    }
    return dispatch();
  }

  /// Returns false if the connection is broken.
  bool dispatch() {
    const std::scoped_lock lock(mutex_);
    if (client_.wl_display_dispatch_queue_pending(display_, queue_) >= 0) return true;
    reporter_.lost_display();
    return false;
  }

  const Client client_;
  Reporter reporter_;
  wl_display* display_ = nullptr;
  wl_surface* surface_ = nullptr;
  wl_event_queue* queue_ = nullptr;
  wl_proxy* presentation_ = nullptr;
  ConnectionWatch connection_;

  std::mutex mutex_;  ///< Guards what follows, and is held while the listeners run.
  std::condition_variable wanted_;
  clockid_t clock_ = CLOCK_MONOTONIC;
  Fifo<Request, 128> requests_;
  Ns last_present_ = 0;
  bool closing_ = false;
  SocketThread thread_;
};

}  // namespace tactus::adapters::wayland

struct tactus_wayland : tactus::adapters::wayland::Adapter {
  using Adapter::Adapter;
};

tactus_result tactus_wayland_create(tactus_pacer* pacer, const tactus_window* window,
                                    tactus_wayland** adapter) {
  return tactus::adapters::create(pacer, window, adapter);
}

void tactus_wayland_destroy(tactus_wayland* adapter) {
  delete adapter;
}

void tactus_wayland_set_present_mode(tactus_wayland* adapter, tactus_present_mode mode) {
  if (adapter != nullptr) adapter->set_present_mode(mode);
}

void tactus_wayland_before_present(tactus_wayland* adapter, uint64_t frame_id) {
  if (adapter != nullptr) adapter->before_present(frame_id);
}

void tactus_wayland_present_failed(tactus_wayland* adapter) {
  if (adapter != nullptr) adapter->present_failed();
}

tactus_adapter_status tactus_wayland_status(const tactus_wayland* adapter) {
  return adapter != nullptr ? adapter->status()
                            : tactus::adapters::no_source(TACTUS_ERROR_NO_DISPLAY);
}
