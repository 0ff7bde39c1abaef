#include "tools/patch/flow/instruction.hpp"

#include <capstone/capstone.h>
#include <llvm/Support/Endian.h>

#include <bit>
#include <charconv>
#include <stdexcept>

namespace tactus::patch {
namespace {

// Capstone 4 predates pointer authentication and the newer atomics. All that matters of these is
// where control goes and which register they overwrite, so each group stands in as one mnemonic.
struct Encoding {
  uint32_t mask;
  uint32_t bits;
  const char* mnemonic;
};
constexpr Encoding kNewerEncodings[] = {
    {0xfffffbff, 0xd65f0bff, "ret"},        // retaa, retab
    {0xfefff800, 0xd61f0800, "br"},         // braa, brab, braaz, brabz
    {0xfefff800, 0xd63f0800, "blr"},        // blraa, blrab, blraaz, blrabz
    {0xffff8000, 0xdac10000, "nop"},        // pac*, aut*, xpac*: the pointer means the same
    {0xff200400, 0xf8200400, "overwrite"},  // ldraa, ldrab
    {0x3ffffc00, 0x38bfc000, "overwrite"},  // ldapr
    {0x3f200c00, 0x38200000, "overwrite"},  // ldadd, swp and their kin
};

std::optional<Instruction> decode_newer(uint32_t word) {
  for (const Encoding& encoding : kNewerEncodings) {
    if ((word & encoding.mask) != encoding.bits) continue;
    Instruction instruction{.mnemonic = encoding.mnemonic};
    const int number = static_cast<int>(instruction.is({"br", "blr"}) ? word >> 5 : word) & 31;
    instruction.operands = {
        {.kind = Operand::Kind::kRegister, .reg = {number == 31 ? Register::kZero : number}}};
    return instruction;
  }
  return std::nullopt;
}

class Capstone {
 public:
  Capstone() {
    if (cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &handle_) != CS_ERR_OK) {
      throw std::runtime_error("this build of Capstone cannot decode arm64");
    }
    cs_option(handle_, CS_OPT_DETAIL, CS_OPT_ON);
    decoded_ = cs_malloc(handle_);
  }
  Capstone(const Capstone&) = delete;
  Capstone& operator=(const Capstone&) = delete;
  ~Capstone() {
    cs_free(decoded_, 1);
    cs_close(&handle_);
  }

  Instruction decode(const uint8_t* bytes, uint64_t address) {
    size_t size = kInstructionSize;
    if (!cs_disasm_iter(handle_, &bytes, &size, &address, decoded_)) return {};
    const cs_arm64& detail = decoded_->detail->arm64;
    const std::string_view mnemonic = decoded_->mnemonic;
    const std::string_view text = decoded_->op_str;
    Instruction instruction{.mnemonic = std::string(mnemonic.substr(0, mnemonic.find('.'))),
                            .writes_back = detail.writeback};
    if (detail.cc >= ARM64_CC_EQ && detail.cc <= ARM64_CC_LE) {
      instruction.condition = static_cast<Condition>(detail.cc - ARM64_CC_EQ);
    }
    // The two versions describe elements in different fields, but print them alike.
    const auto has = [&](const char* part) { return text.find(part) != std::string_view::npos; };
    instruction.has_narrow_lanes = has("v") && has(".") && !has(".2d") && !has(".d");
    for (const cs_arm64_op& operand : std::span(detail.operands, detail.op_count)) {
      instruction.operands.push_back(convert(operand));
    }
    // Capstone 5 prints the step of this load, but leaves it out of the operands.
    if (instruction.is({"ld1r"}) && has("#") && detail.op_count == 2) {
      const char* step = &text[text.find('#') + 1];
      std::from_chars(step, text.end(), instruction.operands.emplace_back().immediate);
    }
    return instruction;
  }

 private:
  Register find_register(unsigned id) const {
    if (id == ARM64_REG_SP || id == ARM64_REG_WSP) return {Register::kStack};
    if (id == ARM64_REG_X29) return {29};
    if (id == ARM64_REG_X30) return {30};
    if (id == ARM64_REG_INVALID) return {};
    const std::string_view name = cs_reg_name(handle_, id);
    int number = 0;
    const bool numbered = std::from_chars(&name[1], name.end(), number).ec == std::errc();
    if (!numbered || name[0] == 'x' || name[0] == 'w') {
      return {numbered ? number : Register::kZero, name[0] == 'w' ? 4 : 8};
    }
    const size_t log_size = std::min<size_t>(std::string_view("bhsd").find(name[0]), 4);
    return {Register::kFirstVector + number, 1 << log_size};
  }

  Operand convert(const cs_arm64_op& from) const {
    Operand operand{.shift_bits = from.shift.value % 64,
                    .sign_extends = from.ext == ARM64_EXT_SXTW};
    if (from.shift.type != ARM64_SFT_INVALID && from.shift.type != ARM64_SFT_LSL) {
      operand.shift = Operand::Shift::kOther;
    }
    if (from.type == ARM64_OP_REG) {
      operand.kind = Operand::Kind::kRegister;
      operand.reg = find_register(from.reg);
      if (from.vector_index >= 0) operand.lane = from.vector_index;
    } else if (from.type == ARM64_OP_MEM) {
      operand.kind = Operand::Kind::kAddress;
      operand.base = find_register(from.mem.base);
      operand.reg = find_register(from.mem.index);
      operand.immediate = int64_t{from.mem.disp};
    } else if (from.type == ARM64_OP_FP) {
      operand.immediate = std::bit_cast<uint64_t>(from.fp);
    } else if (from.type == ARM64_OP_IMM) {
      operand.immediate = from.imm;
    }
    return operand;
  }

  csh handle_ = 0;
  cs_insn* decoded_ = nullptr;
};

}  // namespace

std::vector<Instruction> decode(ByteView code, uint64_t address) {
  Capstone capstone;
  std::vector<Instruction> instructions;
  for (uint64_t at = 0; contains(code, at, kInstructionSize); at += kInstructionSize) {
    const uint32_t word = llvm::support::endian::read32le(&code[at]);
    const auto newer = decode_newer(word);
    Instruction& instruction =
        instructions.emplace_back(newer ? *newer : capstone.decode(&code[at], address + at));
    instruction.address = address + at;
    instruction.word = word;
  }
  return instructions;
}

}  // namespace tactus::patch
