#include <tactus/clock.h>
#include <xcb/present.h>
#include <xcb/randr.h>
#include <xcb/xcb.h>

#include <cstdlib>
#include <cstring>
#include <span>
#include <stdexcept>

#include "tools/windows/plain_window.hpp"

namespace tactus::adapters {
namespace {

template <typename Reply>
auto owned(Reply* reply) {
  return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
}

std::optional<double> rate_of(const xcb_randr_mode_info_t& mode) {
  double dots = static_cast<double>(mode.htotal) * mode.vtotal;
  if ((mode.mode_flags & XCB_RANDR_MODE_FLAG_DOUBLE_SCAN) != 0) dots *= 2;
  if ((mode.mode_flags & XCB_RANDR_MODE_FLAG_INTERLACE) != 0) dots /= 2;
  if (dots == 0 || mode.dot_clock == 0) return std::nullopt;
  return mode.dot_clock / dots;
}

class X11Window final : public PlainWindow {
 public:
  ~X11Window() override { xcb_disconnect(server_); }

  void open(const char* title) {
    if (xcb_connection_has_error(server_) != 0) {
      throw std::runtime_error("cannot connect to the X server in DISPLAY");
    }
    if (!has(xcb_present_id)) {
      throw std::runtime_error(tactus_result_message(TACTUS_ERROR_NO_X11_PRESENT));
    }
    xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(server_));
    for (int i = 0; i < screen_number_; ++i) xcb_screen_next(&screens);
    root_ = screens.data->root;
    window_ = xcb_generate_id(server_);
    xcb_create_window(server_, XCB_COPY_FROM_PARENT, window_, root_, 0, 0, kWidth, kHeight, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, screens.data->root_visual, 0, nullptr);
    xcb_change_property(server_, XCB_PROP_MODE_REPLACE, window_, XCB_ATOM_WM_NAME, XCB_ATOM_STRING,
                        8, static_cast<std::uint32_t>(std::strlen(title)), title);
    xcb_present_select_input(server_, xcb_generate_id(server_), window_,
                             XCB_PRESENT_EVENT_MASK_COMPLETE_NOTIFY);
    create_pixmap(screens.data->root_depth);
    if (owned(xcb_request_check(server_, xcb_map_window_checked(server_, window_)))) {
      throw std::runtime_error("the X server refused a window");
    }
  }

  void present() override {
    const Ns deadline = tactus_now() + kPatience;
    while (in_flight_) {
      if (const auto event = owned(xcb_poll_for_event(server_))) {
        if (event->response_type == 0) throw std::runtime_error("the window was closed");
        in_flight_ = event->response_type != XCB_GE_GENERIC;  // We asked only for completions.
      } else if (xcb_connection_has_error(server_) != 0) {
        throw std::runtime_error("the connection to the X server was lost");
      } else {
        wait_readable(xcb_get_file_descriptor(server_), deadline);
      }
    }
    // A target of 0, long past, means the next vblank.
    xcb_present_pixmap(server_, window_, pixmap_, 0, XCB_NONE, XCB_NONE, 0, 0, XCB_NONE, XCB_NONE,
                       XCB_NONE, XCB_PRESENT_OPTION_NONE, 0, 0, 0, 0, nullptr);
    xcb_flush(server_);
    in_flight_ = true;
  }

  [[nodiscard]] tactus_window native() const override { return {.x11_window = window_}; }

  [[nodiscard]] std::optional<double> mode_hz() const override {
    if (!has(xcb_randr_id)) return std::nullopt;
    const auto screen = owned(xcb_randr_get_screen_resources_current_reply(
        server_, xcb_randr_get_screen_resources_current(server_, root_), nullptr));
    if (!screen) return std::nullopt;
    const xcb_randr_mode_t current = mode_under_window(*screen);
    for (const xcb_randr_mode_info_t& mode :
         std::span(xcb_randr_get_screen_resources_current_modes(screen.get()), screen->num_modes)) {
      if (mode.id == current) return rate_of(mode);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool has(xcb_extension_t& extension) const {
    const xcb_query_extension_reply_t* reply = xcb_get_extension_data(server_, &extension);
    return reply != nullptr && reply->present != 0;
  }

  void create_pixmap(std::uint8_t depth) {
    pixmap_ = xcb_generate_id(server_);
    xcb_create_pixmap(server_, depth, pixmap_, window_, kWidth, kHeight);
    const xcb_gcontext_t brush = xcb_generate_id(server_);
    xcb_create_gc(server_, brush, pixmap_, XCB_GC_FOREGROUND, &kColour);
    const xcb_rectangle_t all{0, 0, kWidth, kHeight};
    xcb_poly_fill_rectangle(server_, pixmap_, brush, 1, &all);
  }

  [[nodiscard]] xcb_randr_mode_t mode_under_window(
      const xcb_randr_get_screen_resources_current_reply_t& screen) const {
    const auto centre = owned(xcb_translate_coordinates_reply(
        server_, xcb_translate_coordinates(server_, window_, root_, kWidth / 2, kHeight / 2),
        nullptr));
    for (const xcb_randr_crtc_t id :
         std::span(xcb_randr_get_screen_resources_current_crtcs(&screen), screen.num_crtcs)) {
      const auto crtc = owned(xcb_randr_get_crtc_info_reply(
          server_, xcb_randr_get_crtc_info(server_, id, screen.config_timestamp), nullptr));
      if (centre && crtc && centre->dst_x >= crtc->x && centre->dst_x < crtc->x + crtc->width &&
          centre->dst_y >= crtc->y && centre->dst_y < crtc->y + crtc->height) {
        return crtc->mode;
      }
    }
    return XCB_NONE;
  }

  int screen_number_ = 0;
  xcb_connection_t* server_ = xcb_connect(nullptr, &screen_number_);
  xcb_window_t root_ = XCB_NONE;
  xcb_window_t window_ = XCB_NONE;
  xcb_pixmap_t pixmap_ = XCB_NONE;
  bool in_flight_ = false;
};

}  // namespace

std::unique_ptr<PlainWindow> open_x11_window(const char* title) {
  auto window = std::make_unique<X11Window>();
  window->open(title);
  return window;
}

}  // namespace tactus::adapters
