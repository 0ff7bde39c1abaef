#include "variant.hpp"

#include <vector>

namespace tactus::godot {
namespace {

std::vector<const void*> addresses_of(std::initializer_list<Variant> arguments) {
  std::vector<const void*> addresses;
  addresses.reserve(arguments.size());
  for (const Variant& argument : arguments) addresses.push_back(&argument);
  return addresses;
}

}  // namespace

Variant::Variant(bool value) {
  const Bool byte = value ? 1 : 0;
  converter_from(Type::kBool)(this, &byte);
}

Variant::Variant(std::int64_t value) {
  converter_from(Type::kInt)(this, &value);
}

Variant::Variant(double value) {
  converter_from(Type::kFloat)(this, &value);
}

Variant::Variant(const char* text) {
  std::uintptr_t string = 0;
  string_new(&string, text);
  converter_from(Type::kString)(this, &string);
  destructor_of(Type::kString)(&string);
}

Variant Variant::of(Type type, const void* value) {
  Variant result;
  converter_from(type)(&result, value);
  return result;
}

Variant Variant::copy_of(const void* variant) {
  Variant result;
  variant_new_copy(&result, variant);
  return result;
}

Variant Variant::singleton(const char* name) {
  void* object = get_singleton(Name(name).get());
  return of(Type::kObject, static_cast<const void*>(&object));
}

Variant Variant::construct(Type type, std::initializer_list<Variant> arguments) {
  Variant result;
  CallError error{};
  variant_construct(type, &result, addresses_of(arguments).data(),
                    static_cast<std::int32_t>(arguments.size()), &error);
  return result;
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
  Variant result;
  CallError error{};
  variant_call(this, Name(method).get(), addresses_of(arguments).data(),
               static_cast<std::int64_t>(arguments.size()), &result, &error);
  return result;
}

double Variant::number() const {
  double value = 0;
  converter_to(Type::kFloat)(&value, this);
  return value;
}

std::string Variant::text() const {
  std::uintptr_t string = 0;
  converter_to(Type::kString)(&string, this);
  std::string text(static_cast<std::size_t>(string_to_utf8(&string, nullptr, 0)), '\0');
  string_to_utf8(&string, text.data(), static_cast<std::int64_t>(text.size()));
  destructor_of(Type::kString)(&string);
  return text;
}

}  // namespace tactus::godot
