// arm64 instructions as Capstone decodes them, in a form that is the same for versions 4 and 5.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/patch/bytes.hpp"

namespace tactus::patch {

inline constexpr uint64_t kInstructionSize = 4;

struct Register {
  // The numbers after x0 to x30.
  static constexpr int kStack = 31, kZero = 32, kFirstVector = 33, kCount = 65;

  int number = kZero;
  int size = 8;  // In bytes.

  bool is_vector() const { return number >= kFirstVector; }
};

// A register or an immediate, shifted; or the address base + (register, shifted) + immediate.
struct Operand {
  enum class Kind { kRegister, kImmediate, kAddress };
  enum class Shift { kLeft, kOther };

  Kind kind = Kind::kImmediate;
  Register base;
  Register reg;
  uint64_t immediate = 0;
  Shift shift = Shift::kLeft;
  unsigned shift_bits = 0;
  bool sign_extends = false;  // From 32 bits.
  std::optional<int> lane;
};

// In the order of their encoding, in which the lowest bit negates.
enum class Condition { kEq, kNe, kHs, kLo, kMi, kPl, kVs, kVc, kHi, kLs, kGe, kLt, kGt, kLe };

struct Instruction {
  uint64_t address = 0;
  uint32_t word = 0;
  std::string mnemonic;  // Without its condition; empty if the word cannot be decoded.
  std::vector<Operand> operands;
  std::optional<Condition> condition;
  bool writes_back = false;       // To the base register of its address.
  bool has_narrow_lanes = false;  // Works on vector elements of under 64 bits.

  bool is(std::initializer_list<std::string_view> mnemonics) const {
    return std::ranges::find(mnemonics, mnemonic) != mnemonics.end();
  }
};

// One instruction for each four bytes of `code`.
std::vector<Instruction> decode(ByteView code, uint64_t address);

}  // namespace tactus::patch
