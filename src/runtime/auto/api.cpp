// <tactus/auto.h>: the session, started by the program itself.

#include <dlfcn.h>
#include <tactus/auto.h>

#include <atomic>
#include <exception>
#include <string_view>

#include "runtime/auto/plain_pacer.hpp"
#include "runtime/auto/redirect.hpp"
#include "runtime/auto/vulkan_loader.hpp"
#include "runtime/hooks/interpose.hpp"
#include "runtime/opengl/swap.hpp"
#include "runtime/session.hpp"
#include "runtime/settings.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

struct Started {
  tactus_pacer* pacer = nullptr;
  tactus_auto_state state_without_presents = TACTUS_AUTO_NOT_INITIALISED;
  bool has_session = false;
};

constinit const Started kNotStarted;
constinit std::atomic<const Started*> started = &kNotStarted;

/// `tactus run` preloads its own copy of the session, perhaps of another version. Ours is the one
/// that the program was built for, so that one is asked to do nothing.
bool take_over_from_launcher() {
  const auto give_way = reinterpret_cast<bool (*)()>(real_dlsym(RTLD_DEFAULT, kGiveWayFunction));
  return give_way == nullptr || give_way();
}

Started start() {
  if (std::getenv(kDisableVariable) != nullptr) return {create_plain_pacer(), TACTUS_AUTO_DISABLED};
  if (!take_over_from_launcher()) return {create_plain_pacer(), TACTUS_AUTO_TOO_LATE};
  set_starter(Starter::kProgram);
  const Session* session = Session::get();
  if (session == nullptr) return {};
  const bool has_manifest = write_layer_manifest();
  redirect_program();
  return {session->pacer(), has_manifest ? TACTUS_AUTO_NO_PRESENT_SEEN : TACTUS_AUTO_NO_FOLDER,
          true};
}

Session* started_session() {
  return started.load()->has_session ? Session::get() : nullptr;
}

/// A forked child has lost the session, and may find the pacer's lock held.
tactus_pacer* usable_pacer() {
  const Started& now = *started;
  return now.has_session && Session::get() == nullptr ? nullptr : now.pacer;
}

}  // namespace

bool sees_opengl() {
  return true;
}

}  // namespace tactus::runtime

using namespace tactus::runtime;

tactus_result tactus_auto_init(const tactus_pacer_config* config) try {
  static const Started kStarted = start();
  started = &kStarted;
  return apply_config(usable_pacer(), config);
} catch (const std::exception&) {
  return TACTUS_ERROR_OUT_OF_MEMORY;
}

tactus_frame tactus_auto_wait_frame() {
  Session* session = started_session();
  if (session == nullptr) return tactus_wait_frame(usable_pacer());
  const tactus_frame frame = session->wait_for_program(asking_call());
  begin_opengl_frame(frame.id);
  return frame;
}

tactus_frame tactus_auto_current_frame() {
  Session* session = started_session();
  return session != nullptr ? session->claim_frame() : tactus_wait_frame(usable_pacer());
}

tactus_pacer* tactus_auto_pacer() {
  return usable_pacer();
}

void tactus_auto_mark(tactus_mark mark, uint64_t frame_number) {
  static constexpr Mark kMarks[] = {Mark::kSimulationBegin, Mark::kSimulationEnd,
                                    Mark::kRenderBegin, Mark::kPresent};
  Session* session = started_session();
  if (session == nullptr || static_cast<std::size_t>(mark) >= std::size(kMarks)) return;
  session->mark_for_program(kMarks[mark], frame_number);
}

tactus_auto_status tactus_auto_get_status() {
  Session* session = started_session();
  const Session::Sight sight = session != nullptr ? session->sight() : Session::Sight{};
  tactus_auto_status status{.state = started.load()->state_without_presents,
                            .adapter = sight.adapter};
  if (sight.api != nullptr) {
    const bool is_vulkan = std::string_view(sight.api) == "Vulkan";
    status.state = is_vulkan ? TACTUS_AUTO_VULKAN : TACTUS_AUTO_OPENGL;
  } else if (sight.has_seen_a_present) {
    status.state = TACTUS_AUTO_NOT_PRESENTING;
  }
  return status;
}
