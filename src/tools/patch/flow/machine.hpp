// Registers and memory that hold symbolic values.
//
// It recognises a shape and proves nothing. It takes different addresses not to overlap, calls to
// leave memory alone, and a value that is not a constant to survive a change of width.
#pragma once

#include <array>
#include <map>

#include "tools/patch/flow/instruction.hpp"
#include "tools/patch/flow/value.hpp"
#include "tools/patch/macho.hpp"

namespace tactus::patch {

using Memory = std::map<Value, Value>;  // By address.

// What the condition flags were last set from: left - right, or else literal NZCV bits.
struct Flags {
  Value left;
  Value right;
  std::optional<uint64_t> nzcv;
};

// Extends the sign of a constant of `size` bytes; any other value is returned as it is.
Value sign_extend(Value value, int size);

class Machine {
 public:
  static constexpr std::string_view kLoad = "load";

  // The state at a function's entry.
  Machine(const Segment& constants, Atoms& atoms);

  Atoms& atoms() const { return *atoms_; }

  // A vector register has two lanes of 64 bits. A lane that the operand names overrides `lane`.
  Value read(const Operand& operand, int lane = 0) const;
  Value read(Register reg, int lane = 0) const { return registers_[reg.number][lane]; }
  void write(Register reg, const Value& low, const Value& high = {});

  Value load(const Value& address, int size) const;
  void store(const Value& address, const Value& value) { memory_[address] = value; }
  Memory stores_outside_stack() const;

  // Overwrites what a callee may, and puts `result` in x0.
  void return_from_call(const Value& result);

  Flags flags;

 private:
  const Segment* constants_;
  Atoms* atoms_;
  Value stack_;
  std::array<std::array<Value, 2>, Register::kCount> registers_;
  Memory memory_;
};

}  // namespace tactus::patch
