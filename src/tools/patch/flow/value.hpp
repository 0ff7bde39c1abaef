// What a register holds, in terms of things that are only known at run time.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::patch {

using AtomId = uint32_t;

// A constant plus multiples of atoms, modulo 2^64. A sum has one such form, so values compare equal
// however the compiler ordered the arithmetic and whichever registers it went through.
struct Value {
  uint64_t constant = 0;
  std::map<AtomId, uint64_t> terms;  // No factor is zero.

  bool is_constant() const { return terms.empty(); }
  auto operator<=>(const Value&) const = default;
};

Value operator+(Value a, const Value& b);
Value operator-(const Value& a, const Value& b);
Value operator*(const Value& a, uint64_t factor);

// Anything that is not a sum: an argument, a load, or another operation, named by its mnemonic.
struct Atom {
  std::string operation;
  std::vector<Value> operands;

  auto operator<=>(const Atom&) const = default;
};

// Gives equal atoms the same id.
class Atoms {
 public:
  static constexpr std::string_view kProduct = "product";

  Value make(std::string_view operation, std::vector<Value> operands);
  // Multiplies out, so that (n + 1) * period equals n * period + period.
  Value multiply(const Value& a, const Value& b);
  // Makes one atom of a sum too long to be a time, which bounds the cost of each instruction.
  Value shorten(const Value& value);

  const Atom& operator[](AtomId id) const { return *by_id_[id]; }
  // The atom that `value` is, if it is just one and comes from `operation`; else null.
  const Atom* match(const Value& value, std::string_view operation) const;
  // For each atom, whether it is `source` or was computed from it.
  std::vector<bool> derived_from(AtomId source) const;

 private:
  std::map<Atom, AtomId> ids_;
  std::vector<const Atom*> by_id_;
};

}  // namespace tactus::patch
