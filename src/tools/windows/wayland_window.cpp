#include <sys/mman.h>
#include <tactus/clock.h>
#include <unistd.h>

#include <stdexcept>
#include <string_view>
#include <vector>

#include "tools/windows/plain_window.hpp"
#include "tools/windows/wayland_calls.hpp"

namespace tactus::adapters {
namespace {

class WaylandWindow final : public PlainWindow {
 public:
  ~WaylandWindow() override {
    // Disconnecting destroys them on the compositor's side.
    if (frame_ != nullptr) wl_callback_destroy(frame_);
    for (void* proxy : proxies_) libwayland().wl_proxy_destroy(static_cast<wl_proxy*>(proxy));
    if (display_ != nullptr) libwayland().wl_display_disconnect(display_);
  }

  void open(const char* title) {
    if (!libwayland().library.complete()) {
      throw std::runtime_error("libwayland-client 1.20 or later is not installed");
    }
    display_ = libwayland().wl_display_connect(nullptr);
    if (display_ == nullptr) {
      throw std::runtime_error("cannot connect to the Wayland compositor in WAYLAND_DISPLAY");
    }
    bind_globals();
    static constexpr xdg_surface_listener kListener{
        [](void* self, xdg_surface* role, std::uint32_t serial) {
          xdg_surface_ack_configure(role, serial);
          static_cast<WaylandWindow*>(self)->configured_ = true;
        }};
    surface_ = own(wl_compositor_create_surface(compositor_));
    xdg_surface* role = own(xdg_wm_base_get_xdg_surface(shell_, surface_));
    xdg_surface_add_listener(role, &kListener, this);
    xdg_toplevel_set_title(own(xdg_surface_get_toplevel(role)), title);
    wl_surface_commit(surface_);
    dispatch_until([this] { return configured_; });
    create_buffer();
  }

  void present() override {
    static constexpr wl_callback_listener kListener{
        [](void* self, wl_callback* callback, std::uint32_t /*time*/) {
          wl_callback_destroy(callback);
          static_cast<WaylandWindow*>(self)->frame_ = nullptr;
        }};
    dispatch_until([this] { return frame_ == nullptr; });
    frame_ = wl_surface_frame(surface_);
    wl_callback_add_listener(frame_, &kListener, this);
    wl_surface_attach(surface_, buffer_, 0, 0);
    wl_surface_damage(surface_, 0, 0, kWidth, kHeight);
    wl_surface_commit(surface_);
    libwayland().wl_display_flush(display_);
  }

  [[nodiscard]] tactus_window native() const override {
    return {.wayland_display = display_, .wayland_surface = surface_, .wayland_own_thread = 1};
  }

 private:
  template <typename Proxy>
  Proxy* own(Proxy* proxy) {
    proxies_.push_back(proxy);
    return proxy;
  }

  void bind_globals() {
    static constexpr wl_registry_listener kRegistry{on_global,
                                                    [](void*, wl_registry*, std::uint32_t) {}};
    static constexpr wl_callback_listener kListed{[](void* self, wl_callback*, std::uint32_t) {
      static_cast<WaylandWindow*>(self)->listed_ = true;
    }};
    static constexpr xdg_wm_base_listener kShell{
        [](void*, xdg_wm_base* shell, std::uint32_t serial) { xdg_wm_base_pong(shell, serial); }};
    wl_registry_add_listener(own(wl_display_get_registry(display_)), &kRegistry, this);
    wl_callback_add_listener(own(wl_display_sync(display_)), &kListed, this);
    dispatch_until([this] { return listed_; });
    if (compositor_ == nullptr || memory_ == nullptr || shell_ == nullptr) {
      throw std::runtime_error("the compositor lacks wl_compositor, wl_shm or xdg_wm_base");
    }
    xdg_wm_base_add_listener(shell_, &kShell, nullptr);
  }

  static void on_global(void* data, wl_registry* registry, std::uint32_t name,
                        const char* interface, std::uint32_t /*version*/) {
    auto& self = *static_cast<WaylandWindow*>(data);
    const auto bind = [&]<typename Proxy>(Proxy*& proxy, const wl_interface& wanted) {
      if (std::string_view(interface) != wanted.name) return;
      proxy = self.own(static_cast<Proxy*>(wl_registry_bind(registry, name, &wanted, 1)));
    };
    bind(self.compositor_, wl_compositor_interface);
    bind(self.memory_, wl_shm_interface);
    bind(self.shell_, xdg_wm_base_interface);
  }

  /// One will do, since its pixels never change.
  void create_buffer() {
    const std::vector<std::uint32_t> pixels(kWidth * kHeight, kColour);
    constexpr int kStride = 4 * kWidth;
    constexpr int kSize = kStride * kHeight;
    const int file = memfd_create("tactus", MFD_CLOEXEC);
    if (write(file, pixels.data(), kSize) == kSize) {
      buffer_ = own(wl_shm_pool_create_buffer(own(wl_shm_create_pool(memory_, file, kSize)), 0,
                                              kWidth, kHeight, kStride, WL_SHM_FORMAT_XRGB8888));
    }
    close(file);
    if (buffer_ == nullptr) throw std::runtime_error("cannot share memory with the compositor");
  }

  template <typename Condition>
  void dispatch_until(Condition condition) {
    const Ns deadline = tactus_now() + kPatience;
    while (libwayland().wl_display_dispatch_pending(display_) >= 0) {
      if (condition()) return;
      if (libwayland().wl_display_prepare_read(display_) != 0) continue;
      libwayland().wl_display_flush(display_);
      try {
        wait_readable(libwayland().wl_display_get_fd(display_), deadline);
      } catch (const std::runtime_error&) {
        libwayland().wl_display_cancel_read(display_);
        throw;
      }
      libwayland().wl_display_read_events(display_);
    }
    throw std::runtime_error("the connection to the Wayland compositor was lost");
  }

  wl_display* display_ = nullptr;
  std::vector<void*> proxies_;
  wl_compositor* compositor_ = nullptr;
  wl_shm* memory_ = nullptr;
  xdg_wm_base* shell_ = nullptr;
  wl_surface* surface_ = nullptr;
  wl_buffer* buffer_ = nullptr;
  wl_callback* frame_ = nullptr;
  bool listed_ = false;
  bool configured_ = false;
};

}  // namespace

std::unique_ptr<PlainWindow> open_wayland_window(const char* title) {
  auto window = std::make_unique<WaylandWindow>();
  window->open(title);
  return window;
}

}  // namespace tactus::adapters
