// Follows every way through a function with symbolic values.
#pragma once

#include <optional>
#include <vector>

#include "tools/patch/flow/fact.hpp"

namespace tactus::patch {

inline constexpr std::string_view kWaitSymbol = "_mach_wait_until";

// A conversion from floating point to a signed integer, by fcvtps or fcvtzs.
struct Rounding {
  uint64_t address = 0;
  Value input;
  Value result;
  size_t facts_before = 0;  // How many of its path's facts were known by then.
};

struct Path {
  std::vector<Fact> facts;  // One for each choice made, in order.
  std::vector<Rounding> roundings;
  std::optional<Value> deadline;  // The argument of the first wait.
  Memory stores;                  // What it leaves outside the stack.
  bool returns = false;           // If not, it traps, or was given up in a loop.
};

// `code` is one function of `image`. Throws a Refusal if it is too tangled or cannot be decoded.
std::vector<Path> follow_paths(const std::vector<Instruction>& code, const Image& image,
                               Atoms& atoms);

}  // namespace tactus::patch
