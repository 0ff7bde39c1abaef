#include "tools/patch/flow/execute.hpp"

namespace tactus::patch {
namespace {

bool is_address(const Operand& operand) {
  return operand.kind == Operand::Kind::kAddress;
}

// An unknown that depends on every operand from `first` on.
Value opaque_result(Machine& machine, const Instruction& instruction, size_t first, uint64_t lane) {
  std::vector<Value> inputs{{lane}};
  for (const Operand& operand : std::span(instruction.operands).subspan(first)) {
    inputs.push_back(machine.read(operand, 0));
    inputs.push_back(machine.read(operand, 1));
  }
  return machine.atoms().make("opaque " + instruction.mnemonic, std::move(inputs));
}

// The bytes that a load or store moves for each register.
int transfer_size(const Instruction& instruction, Register reg) {
  if (instruction.mnemonic.ends_with('b')) return 1;
  if (instruction.mnemonic.ends_with('h')) return 2;
  if (instruction.mnemonic.ends_with("sw")) return 4;
  return instruction.is({"ld1r"}) || instruction.operands[0].lane ? 8 : reg.size;
}

void write_lane(Machine& machine, const Operand& target, const Value& value) {
  std::array lanes{machine.read(target.reg, 0), machine.read(target.reg, 1)};
  lanes[*target.lane % 2] = value;
  machine.write(target.reg, lanes[0], lanes[1]);
}

void load_register(Machine& machine, const Instruction& instruction, const Operand& target,
                   const Value& address, int size) {
  const std::string& name = instruction.mnemonic;
  const Value low = machine.load(address, std::min(size, 8));
  if (instruction.has_narrow_lanes || instruction.is({"ld2", "ld3", "ld4"})) {
    const Value mixed = machine.atoms().make("mixed", {low, {instruction.word}});
    machine.write(target.reg, mixed, mixed);
  } else if (target.lane) {
    write_lane(machine, target, low);
  } else if (size == 16) {
    machine.write(target.reg, low, machine.load(address + Value{8}, 8));
  } else if (name == "ld1r") {
    machine.write(target.reg, low, low);
  } else {
    machine.write(target.reg, name.find('s') == std::string::npos ? low : sign_extend(low, size));
  }
}

void transfer(Machine& machine, const Instruction& instruction) {
  const auto& operands = instruction.operands;
  auto location = std::ranges::find_if(operands, is_address);
  if (location == operands.end()) --location;  // A literal, at an immediate address.
  const Value start = machine.read(*location);
  std::span registers(operands.begin(), location);

  const bool stores = instruction.mnemonic.starts_with("st");
  if (stores && instruction.mnemonic.find('x') != std::string::npos) {
    // An exclusive store's first register is its status: take it to succeed.
    machine.write(registers[0].reg, {});
    registers = registers.subspan(1);
  }
  Value address = start;
  for (const Operand& operand : registers) {
    const int size = transfer_size(instruction, operand.reg);
    if (stores) {
      machine.store(address, machine.read(operand));
      if (size == 16) machine.store(address + Value{8}, machine.read(operand, 1));
    } else {
      load_register(machine, instruction, operand, address, size);
    }
    address.constant += size;
  }
  if (location + 1 != operands.end()) {
    machine.write(location->base, start + machine.read(location[1]));
  } else if (instruction.writes_back) {
    machine.write(location->base, start);
  }
}

std::optional<Value> fold_bitwise(const Instruction& instruction, const Value& a, const Value& b) {
  if (instruction.is({"orr"}) && a == Value{}) return b;
  if (!a.is_constant() || !b.is_constant()) return std::nullopt;
  if (instruction.is({"and", "ands", "tst"})) return Value{a.constant & b.constant};
  if (instruction.is({"orr"})) return Value{a.constant | b.constant};
  if (instruction.is({"eor"})) return Value{a.constant ^ b.constant};
  return std::nullopt;
}

// The result of an instruction that treats each lane alone, from its inputs in that lane.
std::optional<Value> compute(Atoms& atoms, const Instruction& instruction, std::vector<Value> in,
                             bool holds) {
  if (instruction.is({"scvtf", "ucvtf", "fcvt", "fdiv", "fcvtps", "fcvtzs", "fcvtzu"})) {
    return atoms.make(instruction.mnemonic, std::move(in));
  }
  in.resize(3);
  const Value &a = in[0], &b = in[1], &c = in[2];
  const Value zero, one{1};
  if (instruction.is({"mov", "movz", "movi", "fmov", "umov", "dup", "adr", "adrp"})) return a;
  if (instruction.is({"sxtw"})) return sign_extend(a, 4);
  if (instruction.is({"add", "adds"})) return a + b;
  if (instruction.is({"sub", "subs"})) return a - b;
  if (instruction.is({"neg", "negs"})) return zero - a;
  if (instruction.is({"mvn", "movn"})) return zero - a - one;
  if (instruction.is({"mul", "smull", "umull", "madd", "smaddl", "umaddl"})) {
    return c + atoms.multiply(a, b);
  }
  if (instruction.is({"mneg", "smnegl", "umnegl", "msub", "smsubl", "umsubl"})) {
    return c - atoms.multiply(a, b);
  }
  if (instruction.is({"lsl", "shl", "sbfiz", "ubfiz"}) && b.is_constant()) {
    return a * (uint64_t{1} << b.constant % 64);
  }
  if (instruction.is({"csel", "fcsel"})) return holds ? a : b;
  if (instruction.is({"csinc"})) return holds ? a : b + one;
  if (instruction.is({"csinv"})) return holds ? a : zero - b - one;
  if (instruction.is({"csneg"})) return holds ? a : zero - b;
  if (instruction.is({"cset", "cinc"})) return holds ? a + one : a;
  if (instruction.is({"csetm", "cinv"})) return holds ? zero - a - one : a;
  if (instruction.is({"cneg"})) return holds ? zero - a : a;
  return fold_bitwise(instruction, a, b);
}

Value result_in_lane(Machine& machine, const Instruction& instruction, int lane, bool holds) {
  const auto& operands = instruction.operands;
  std::vector<Value> inputs;
  for (const Operand& operand : std::span(operands).subspan(1)) {
    inputs.push_back(machine.read(operand, operand.reg.is_vector() ? lane : 0));
  }
  const bool whole_vectors =
      std::ranges::none_of(operands, [](const Operand& o) { return o.lane.has_value(); });
  if (instruction.is({"mov"}) && whole_vectors) return inputs[0];
  if (instruction.is({"ext"}) && operands.back().immediate == 8) {
    return machine.read(operands[1 + lane], 1 - lane);
  }
  if (instruction.has_narrow_lanes) return opaque_result(machine, instruction, 1, lane);
  if (instruction.is({"zip1", "uzp1", "trn1"})) return machine.read(operands[1 + lane], 0);
  if (instruction.is({"zip2", "uzp2", "trn2"})) return machine.read(operands[1 + lane], 1);
  if (instruction.is({"movk"})) {
    const Value old = machine.read(operands[0]);
    if (!old.is_constant()) return opaque_result(machine, instruction, 0, lane);
    return inputs[0] + Value{old.constant & ~(uint64_t{0xffff} << operands[1].shift_bits)};
  }
  const auto result = compute(machine.atoms(), instruction, std::move(inputs), holds);
  return result ? *result : opaque_result(machine, instruction, 1, lane);
}

// The flags after a comparison of the operands from `first` on.
Flags compare(Machine& machine, const Instruction& instruction, size_t first) {
  const auto operand = [&](size_t i) {
    return sign_extend(machine.read(instruction.operands[i]), instruction.operands[0].reg.size);
  };
  if (instruction.is({"negs"})) return {{}, operand(first)};
  const Value left = operand(first), right = operand(first + 1);
  if (instruction.is({"cmp", "ccmp", "subs"})) return {left, right};
  if (instruction.is({"cmn", "ccmn", "adds"})) return {left, Value{} - right};
  if (instruction.is({"fcmp", "fcmpe"}) && right == Value{}) {
    // Conversion keeps an integer's sign.
    const Atom* converted = machine.atoms().match(left, "scvtf");
    if (converted) return {converted->operands[0]};
  }
  const auto folded = fold_bitwise(instruction, left, right);
  return {folded ? *folded : opaque_result(machine, instruction, first, 0)};
}

}  // namespace

void execute(Machine& machine, const Instruction& instruction, bool holds) {
  const auto& operands = instruction.operands;
  if (operands.empty() || operands[0].kind != Operand::Kind::kRegister || instruction.is({"nop"})) {
    return;
  }
  const Operand& target = operands[0];
  if (instruction.mnemonic.starts_with("ld") || instruction.mnemonic.starts_with("st")) {
    transfer(machine, instruction);
  } else if (instruction.is({"cmp", "cmn", "tst", "fcmp", "fcmpe", "ccmp", "ccmn", "fccmp"})) {
    machine.flags =
        holds ? compare(machine, instruction, 0) : Flags{.nzcv = operands.back().immediate};
  } else if (instruction.is({"overwrite", "mrs"})) {
    machine.write(target.reg, machine.atoms().make("unknown", {Value{instruction.address}}));
  } else if (target.lane && !instruction.has_narrow_lanes) {
    write_lane(machine, target, machine.read(operands[1]));
  } else {
    const Value low = result_in_lane(machine, instruction, 0, holds);
    const Value high =
        target.reg.size == 16 ? result_in_lane(machine, instruction, 1, holds) : Value{};
    if (instruction.is({"subs", "adds", "negs", "ands", "bics", "adcs", "sbcs"})) {
      machine.flags = compare(machine, instruction, 1);
    }
    machine.write(target.reg, low, high);
  }
}

}  // namespace tactus::patch
