// What a conditional instruction tests, in one form for all the ways of writing it: `now > tick`,
// `tick - now < 0` and `now - tick >= 1` are all "now - tick is positive".
#pragma once

#include <optional>

#include "tools/patch/flow/machine.hpp"

namespace tactus::patch {

struct Fact {
  enum class Is { kPositive, kZero, kNonZero };

  Value value;
  Is is = Is::kPositive;

  bool operator==(const Fact&) const = default;
  Fact operator!() const;
  bool implies(const Fact& other) const;
  // Whether it is true, if its value is a constant.
  std::optional<bool> truth() const;
};

// What is so when the instruction's condition holds; nothing if it has none.
std::optional<Fact> tested_by(const Instruction& instruction, const Machine& machine);

}  // namespace tactus::patch
