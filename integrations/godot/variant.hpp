#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>

#include "godot_interface.hpp"

namespace tactus::godot {

/// Godot's StringName.
class Name {
 public:
  explicit Name(const char* text) { string_name_new(get(), text); }
  ~Name() { destructor_of(Type::kStringName)(get()); }
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;

  [[nodiscard]] void* get() { return static_cast<void*>(&data_); }

 private:
  void* data_ = nullptr;
};

/// Godot's value of any type. Calling the engine through it needs no generated bindings.
class Variant {
 public:
  Variant() = default;
  Variant(bool value);
  Variant(std::int64_t value);
  Variant(double value);
  Variant(const char* text);
  Variant(const Variant& other) { variant_new_copy(bytes_.data(), other.bytes_.data()); }
  Variant& operator=(const Variant&) = delete;
  ~Variant() { variant_destroy(bytes_.data()); }

  /// From a value in Godot's own layout for its type.
  static Variant of(Type type, const void* value);
  static Variant copy_of(const void* variant);
  static Variant singleton(const char* name);
  /// As GDScript's `Type(arguments)`. It is nil if that fails, as is the result of a call.
  static Variant construct(Type type, std::initializer_list<Variant> arguments = {});
  // NOLINTNEXTLINE(modernize-use-nodiscard): most calls are made for their effect.
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;

  [[nodiscard]] double number() const;
  [[nodiscard]] bool is_true() const { return number() != 0; }
  [[nodiscard]] std::string text() const;
  void copy_to(void* variant) const { variant_new_copy(variant, bytes_.data()); }

 private:
  /// Its size in a build with double precision; others use less. All zero is nil.
  alignas(8) std::array<char, 40> bytes_{};
};

}  // namespace tactus::godot
