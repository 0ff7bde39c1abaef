#include "tools/patch/flow/fact.hpp"

namespace tactus::patch {
namespace {

Fact is_set(const Value& value) {
  return {value, Fact::Is::kNonZero};
}

Fact known(bool truth) {
  return is_set({truth});
}

// For the conditions with an even encoding.
bool literal_flags_pass(uint64_t nzcv, Condition condition) {
  const bool n = nzcv & 8, z = nzcv & 4, c = nzcv & 2, v = nzcv & 1;
  const bool passes[] = {z, c, n, v, c && !z, n == v, !z && n == v};
  return passes[static_cast<int>(condition) / 2];
}

Fact unsigned_above(const Value& a, const Value& b, Atoms& atoms) {
  if (a.is_constant() && b.is_constant()) return known(a.constant > b.constant);
  // Against a constant it says nothing of the sign: a difference that wrapped is above zero too.
  if (a.is_constant() || b.is_constant()) return is_set(atoms.make("above", {a, b}));
  return {a - b};
}

Fact flags_pass(const Flags& flags, Condition condition, Atoms& atoms) {
  const int encoding = static_cast<int>(condition);
  if (encoding % 2) return !flags_pass(flags, static_cast<Condition>(encoding - 1), atoms);
  if (flags.nzcv) return known(literal_flags_pass(*flags.nzcv, condition));
  const Value &a = flags.left, &b = flags.right;
  switch (condition) {
    case Condition::kEq:
      return !is_set(a - b);
    case Condition::kHs:
      return !unsigned_above(b, a, atoms);
    case Condition::kHi:
      return unsigned_above(a, b, atoms);
    case Condition::kMi:
      return {b - a};
    case Condition::kGe:
      return !Fact{b - a};
    case Condition::kGt:
      return {a - b};
    default:
      return is_set(atoms.make("overflow", {a, b}));
  }
}

Fact bit_is_set(const Value& value, uint64_t bit, int size, Atoms& atoms) {
  if (value.is_constant()) return known(value.constant >> bit % 64 & 1);
  if (bit == 8U * size - 1) return {Value{} - value};
  return is_set(atoms.make("bit", {value, {bit}}));
}

}  // namespace

Fact Fact::operator!() const {
  if (is == Is::kPositive) return {Value{1} - value};
  return {value, is == Is::kZero ? Is::kNonZero : Is::kZero};
}

bool Fact::implies(const Fact& other) const {
  if (is != Is::kPositive || other.is == Is::kZero) return *this == other;
  if (other.is == Is::kNonZero) return other.value == value || other.value == Value{} - value;
  const Value margin = other.value - value;
  return margin.is_constant() && static_cast<int64_t>(margin.constant) >= 0;
}

std::optional<bool> Fact::truth() const {
  if (!value.is_constant()) return std::nullopt;
  if (is == Is::kPositive) return static_cast<int64_t>(value.constant) > 0;
  return (value.constant == 0) == (is == Is::kZero);
}

std::optional<Fact> tested_by(const Instruction& instruction, const Machine& machine) {
  if (instruction.condition) {
    return flags_pass(machine.flags, *instruction.condition, machine.atoms());
  }
  if (!instruction.is({"cbz", "cbnz", "tbz", "tbnz"})) return std::nullopt;
  const Operand& tested = instruction.operands[0];
  const Fact set = instruction.is({"cbz", "cbnz"})
                       ? is_set(machine.read(tested))
                       : bit_is_set(machine.read(tested), instruction.operands[1].immediate,
                                    tested.reg.size, machine.atoms());
  return instruction.is({"cbnz", "tbnz"}) ? set : !set;
}

}  // namespace tactus::patch
