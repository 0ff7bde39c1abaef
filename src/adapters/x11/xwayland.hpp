#pragma once

#include <xcb/randr.h>
#include <xcb/xcb.h>

#include <cstdlib>
#include <memory>
#include <string_view>

#include "adapters/common/library.hpp"

namespace tactus::adapters::x11 {

/// Xwayland 23.1 and later have an extension of that name. Earlier ones name their outputs so.
inline bool is_xwayland(xcb_connection_t* connection) {
  constexpr std::string_view kName = "XWAYLAND";
  struct {
    Library core{"libxcb.so.1"};
    TACTUS_IMPORT(core, xcb_get_setup);
    TACTUS_IMPORT(core, xcb_query_extension);
    TACTUS_IMPORT(core, xcb_query_extension_reply);
    TACTUS_IMPORT(core, xcb_setup_roots_iterator);
    Library randr{"libxcb-randr.so.0"};
    TACTUS_IMPORT(randr, xcb_randr_get_output_info);
    TACTUS_IMPORT(randr, xcb_randr_get_output_info_name);
    TACTUS_IMPORT(randr, xcb_randr_get_output_info_reply);
    TACTUS_IMPORT(randr, xcb_randr_get_screen_resources_current);
    TACTUS_IMPORT(randr, xcb_randr_get_screen_resources_current_outputs);
    TACTUS_IMPORT(randr, xcb_randr_get_screen_resources_current_reply);
  } const x;
  const auto owned = []<typename Reply>(Reply* reply) {
    return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
  };
  const auto has_extension = [&](std::string_view name) {
    const auto reply = owned(x.xcb_query_extension_reply(
        connection,
        x.xcb_query_extension(connection, static_cast<std::uint16_t>(name.size()), name.data()),
        nullptr));
    return reply && reply->present != 0;
  };
  if (has_extension(kName)) return true;
  if (!x.randr.complete() || !has_extension("RANDR")) return false;

  const xcb_window_t root = x.xcb_setup_roots_iterator(x.xcb_get_setup(connection)).data->root;
  const auto screen = owned(x.xcb_randr_get_screen_resources_current_reply(
      connection, x.xcb_randr_get_screen_resources_current(connection, root), nullptr));
  if (!screen || screen->num_outputs == 0) return false;
  const xcb_randr_output_t first = *x.xcb_randr_get_screen_resources_current_outputs(screen.get());
  const auto output = owned(x.xcb_randr_get_output_info_reply(
      connection, x.xcb_randr_get_output_info(connection, first, XCB_CURRENT_TIME), nullptr));
  if (!output) return false;
  const auto* name = reinterpret_cast<const char*>(x.xcb_randr_get_output_info_name(output.get()));
  return std::string_view(name, output->name_len).starts_with(kName);
}

}  // namespace tactus::adapters::x11
