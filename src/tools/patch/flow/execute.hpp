// What each instruction other than a branch does to a Machine.
#pragma once

#include "tools/patch/flow/machine.hpp"

namespace tactus::patch {

// `holds` is the outcome of the instruction's condition, if it has one. Moves, sums, products,
// loads and stores are followed. Any other result is an atom named by the mnemonic.
void execute(Machine& machine, const Instruction& instruction, bool holds);

}  // namespace tactus::patch
