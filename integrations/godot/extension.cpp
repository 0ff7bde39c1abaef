// The add-on's place in Godot's start-up and main loop.

#include <tactus/auto.h>

#include <string>

#include "properties.hpp"

namespace tactus::godot {
namespace {

constexpr const char* kSingleton = "TactusServer";
constexpr std::int64_t kRangeHint = 1;  // Godot's PROPERTY_HINT_RANGE.

void* library = nullptr;
void* singleton = nullptr;  ///< Null unless this process is a game.

Variant singleton_value() {
  return Variant::of(Type::kObject, static_cast<const void*>(&singleton));
}

std::string path_of(const Setting& setting) {
  return std::string("tactus/pacing/") + setting.name;
}

void declare_project_settings() {
  const Variant project = Variant::singleton("ProjectSettings");
  for (const Setting& setting : settings()) {
    const Variant path = path_of(setting).c_str();
    const Variant usual = setting.value_in(tactus_pacer_default_config());
    if (!project.call("has_setting", {path}).is_true()) project.call("set_setting", {path, usual});
    project.call("set_initial_value", {path, usual});
    project.call("set_as_basic", {path, true});
    if (setting.range == nullptr) continue;
    const Variant info = Variant::construct(Type::kDictionary);
    info.call("set", {"name", path});
    info.call("set", {"type", static_cast<std::int64_t>(Type::kFloat)});
    info.call("set", {"hint", kRangeHint});
    info.call("set", {"hint_string", setting.range});
    project.call("add_property_info", {info});
  }
}

void apply_project_settings() {
  const Variant project = Variant::singleton("ProjectSettings");
  for (const Setting& setting : settings()) {
    set_property(setting.name,
                 project.call("get_setting_with_override", {path_of(setting).c_str()}));
  }
}

void* create_object(void*, Bool) {
  void* object = construct_object(Name("Object").get());
  object_set_instance(object, Name(kSingleton).get(), library);  // Any address but null will do.
  return object;
}

void add_singleton() {
  const ClassInfo info{.is_exposed = 1,
                       .set = [](void*, const void* name, const void* value) -> Bool {
                         return set_property(Variant::of(Type::kStringName, name).text(),
                                             Variant::copy_of(value));
                       },
                       .get = [](void*, const void* name, void* result) -> Bool {
                         const std::optional<Variant> value =
                             get_property(Variant::of(Type::kStringName, name).text());
                         if (value) value->copy_to(result);
                         return value.has_value();
                       },
                       .create_instance = create_object,
                       .free_instance = [](void*, void*) {}};
  register_class(library, Name(kSingleton).get(), Name("Object").get(), &info);
  singleton = create_object(nullptr, 0);
  Variant::singleton("Engine").call("register_singleton", {kSingleton, singleton_value()});
}

void remove_singleton() {
  Variant::singleton("Engine").call("unregister_singleton", {kSingleton});
  object_destroy(singleton);
  singleton = nullptr;
  unregister_class(library, Name(kSingleton).get());
}

void add_monitors() {
  const Variant getter = Variant::construct(Type::kCallable, {singleton_value(), "get"});
  for (const Figure& figure : figures()) {
    if (figure.monitor == nullptr) continue;
    Variant::singleton("Performance")
        .call("add_custom_monitor", {figure.monitor, getter.call("bind", {figure.name})});
  }
}

void remove_monitors() {
  for (const Figure& figure : figures()) {
    if (figure.monitor == nullptr) continue;
    Variant::singleton("Performance").call("remove_custom_monitor", {figure.monitor});
  }
}

/// Godot calls this after it has drawn a frame, and before it reads the next one's input.
void wait_for_next_frame() {
  set_current_frame(tactus_auto_wait_frame());
}

void initialize(void*, Level level) {
  // This level comes before the window and the device are made.
  if (level != Level::kServers) return;
  declare_project_settings();
  if (Variant::singleton("Engine").call("is_editor_hint").is_true()) return;
  tactus_auto_init(nullptr);
  apply_project_settings();
  add_singleton();
  static constexpr MainLoopCallbacks kCallbacks{add_monitors, remove_monitors, wait_for_next_frame};
  register_main_loop_callbacks(library, &kCallbacks);
}

void deinitialize(void*, Level level) {
  if (level == Level::kServers && singleton != nullptr) remove_singleton();
}

}  // namespace
}  // namespace tactus::godot

extern "C" TACTUS_API tactus::godot::Bool tactus_godot_init(
    tactus::godot::GetFunction get_function, void* library,
    tactus::godot::Initialization* initialization) {
  namespace godot = tactus::godot;
  godot::get_function = get_function;
  godot::library = library;
  *initialization = {godot::Level::kServers, nullptr, godot::initialize, godot::deinitialize};
  return 1;
}
