#pragma once

// The little of Godot's extension interface that the add-on uses, as of Godot 4.5. Godot keeps
// these layouts in later versions. `godot --dump-gdextension-interface` describes each.

#include <array>
#include <cstdint>

namespace tactus::godot {

using Bool = std::uint8_t;
using GetFunction = void (*(*)(const char* name))();

enum class Type : std::int32_t {  // NOLINT(performance-enum-size): it is Godot's.
  kNil = 0,
  kBool = 1,
  kInt = 2,
  kFloat = 3,
  kString = 4,
  kStringName = 21,
  kObject = 24,
  kCallable = 25,
  kDictionary = 27,
};

// NOLINTNEXTLINE(performance-enum-size): it is Godot's.
enum class Level : std::int32_t { kCore, kServers, kScene, kEditor };

struct Initialization {
  Level minimum_level;
  void* user;
  void (*initialize)(void* user, Level level);
  void (*deinitialize)(void* user, Level level);
};

struct MainLoopCallbacks {
  void (*startup)();
  void (*shutdown)();
  void (*frame)();
};

struct CallError {
  std::int32_t error;
  std::int32_t argument;
  std::int32_t expected;
};

struct ClassInfo {
  Bool is_virtual;
  Bool is_abstract;
  Bool is_exposed;
  Bool is_runtime;
  const void* icon_path;
  Bool (*set)(void* instance, const void* name, const void* value);
  Bool (*get)(void* instance, const void* name, void* result);
  std::array<void*, 9> other_property_and_object_callbacks;
  void* (*create_instance)(void* user, Bool notify);
  void (*free_instance)(void* user, void* instance);
  std::array<void*, 4> reload_and_virtual_call_callbacks;
  void* user;
};

/// One of Godot's functions, which is looked up by name at each call.
template <typename Signature>
class Function;

inline GetFunction get_function = nullptr;

template <typename Result, typename... Arguments>
class Function<Result(Arguments...)> {
 public:
  constexpr explicit Function(const char* name) : name_(name) {}

  Result operator()(Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(get_function(name_))(arguments...);
  }

 private:
  const char* name_;
};

using Convert = void (*)(void* to, const void* from);
using Destroy = void (*)(void* value);

// clang-format off
inline constexpr Function<void(void*)> variant_destroy{"variant_destroy"};
inline constexpr Function<void(void*, const void*)> variant_new_copy{"variant_new_copy"};
inline constexpr Function<void(Type, void*, const void* const*, std::int32_t, CallError*)> variant_construct{"variant_construct"};
inline constexpr Function<void(const void*, const void*, const void* const*, std::int64_t, void*, CallError*)> variant_call{"variant_call"};
inline constexpr Function<Convert(Type)> converter_from{"get_variant_from_type_constructor"};
inline constexpr Function<Convert(Type)> converter_to{"get_variant_to_type_constructor"};
inline constexpr Function<Destroy(Type)> destructor_of{"variant_get_ptr_destructor"};
inline constexpr Function<void(void*, const char*)> string_new{"string_new_with_utf8_chars"};
inline constexpr Function<std::int64_t(const void*, char*, std::int64_t)> string_to_utf8{"string_to_utf8_chars"};
inline constexpr Function<void(void*, const char*)> string_name_new{"string_name_new_with_utf8_chars"};
inline constexpr Function<void*(const void*)> get_singleton{"global_get_singleton"};
inline constexpr Function<void*(const void*)> construct_object{"classdb_construct_object2"};
inline constexpr Function<void(void*, const void*, void*)> object_set_instance{"object_set_instance"};
inline constexpr Function<void(void*)> object_destroy{"object_destroy"};
inline constexpr Function<void(void*, const void*, const void*, const ClassInfo*)> register_class{"classdb_register_extension_class5"};
inline constexpr Function<void(void*, const void*)> unregister_class{"classdb_unregister_extension_class"};
inline constexpr Function<void(void*, const MainLoopCallbacks*)> register_main_loop_callbacks{"register_main_loop_callbacks"};
inline constexpr Function<void(const char*, const char*, const char*, std::int32_t, Bool)> print_warning{"print_warning"};
// clang-format on

}  // namespace tactus::godot
