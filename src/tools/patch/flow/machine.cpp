#include "tools/patch/flow/machine.hpp"

#include <llvm/Support/MathExtras.h>

namespace tactus::patch {
namespace {

Value zero_extend(Value value, int size) {
  if (value.is_constant() && size < 8) value.constant &= llvm::maskTrailingOnes<uint64_t>(8 * size);
  return value;
}

bool survives_calls(int number) {
  const int vector = number - Register::kFirstVector;
  return (number >= 18 && number <= 29) || number == Register::kStack ||
         (vector >= 8 && vector <= 15);
}

}  // namespace

Value sign_extend(Value value, int size) {
  if (value.is_constant() && size < 8)
    value.constant = llvm::SignExtend64(value.constant, 8 * size);
  return value;
}

Machine::Machine(const Segment& constants, Atoms& atoms) : constants_(&constants), atoms_(&atoms) {
  uint64_t inputs = 0;
  const auto next_input = [&] { return atoms.make("input", {Value{inputs++}}); };
  for (int number = 0; number < Register::kCount; ++number) {
    write({number}, next_input(), next_input());
  }
  flags = {next_input(), next_input()};
  stack_ = read(Register{Register::kStack});
}

Value Machine::read(const Operand& operand, int lane) const {
  Value value = operand.kind == Operand::Kind::kImmediate
                    ? Value{operand.immediate}
                    : read(operand.reg, operand.lane.value_or(lane) % 2);
  value = operand.sign_extends ? sign_extend(value, 4) : zero_extend(value, operand.reg.size);
  value = operand.shift == Operand::Shift::kLeft
              ? value * (uint64_t{1} << operand.shift_bits)
              : atoms_->make("shift", {value, {operand.shift_bits}});
  if (operand.kind != Operand::Kind::kAddress) return value;
  return read(operand.base) + value + Value{operand.immediate};
}

void Machine::write(Register reg, const Value& low, const Value& high) {
  if (reg.number == Register::kZero) return;
  registers_[reg.number] = {zero_extend(atoms_->shorten(low), reg.size), atoms_->shorten(high)};
}

Value Machine::load(const Value& address, int size) const {
  if (const auto stored = memory_.find(address); stored != memory_.end()) {
    return zero_extend(stored->second, size);
  }
  const uint64_t offset = address.constant - constants_->address;
  if (!address.is_constant() || !contains(constants_->bytes, offset, size)) {
    return atoms_->make(kLoad, {address});
  }
  Value literal;
  for (int i = 0; i < size; ++i)
    literal.constant |= uint64_t{constants_->bytes[offset + i]} << 8 * i;
  return literal;
}

Memory Machine::stores_outside_stack() const {
  Memory stores = memory_;
  const AtomId stack = stack_.terms.begin()->first;
  std::erase_if(stores, [&](const auto& store) { return store.first.terms.contains(stack); });
  return stores;
}

void Machine::return_from_call(const Value& result) {
  const Value leftover = atoms_->make("leftover", {result});
  for (int number = 1; number < Register::kCount; ++number) {
    if (!survives_calls(number)) write({number}, leftover, leftover);
  }
  write({0}, result);
  flags = {leftover};
}

}  // namespace tactus::patch
