#include "tools/patch/flow/paths.hpp"

#include "tools/patch/flow/execute.hpp"
#include "tools/patch/refusal.hpp"

namespace tactus::patch {
namespace {

constexpr size_t kMaxPaths = 1024;
constexpr size_t kMaxSteps = 200'000;  // Over all paths.
constexpr size_t kMaxStepsInPath = 4096;
constexpr int kMaxLoopTurns = 2;  // Of a loop whose count is not a constant.

// A path under way.
struct Walk {
  Machine machine;
  uint64_t address = 0;
  Path path;
  size_t steps = 0;
  std::map<uint64_t, int> visits;  // To calls and to tests of unknown values.
};

bool never_returns(std::string_view import) {
  return import == "___stack_chk_fail" || import == "___assert_rtn" || import == "_abort";
}

class Explorer {
 public:
  Explorer(const std::vector<Instruction>& code, const Image& image, Atoms& atoms)
      : code_(code), image_(image), atoms_(atoms) {}

  std::vector<Path> run() {
    pending_.push_back({Machine(image_.text, atoms_), code_.front().address});
    std::vector<Path> paths;
    while (!pending_.empty()) {
      Walk walk = std::move(pending_.back());
      pending_.pop_back();
      for (bool going = true; going && is_inside(walk.address); going = step(walk)) {
        if (++steps_ > kMaxSteps || ++walk.steps > kMaxStepsInPath ||
            paths.size() + pending_.size() >= kMaxPaths) {
          throw Refusal(reason::kChangedControlFlow, "the function has too many paths to follow");
        }
      }
      walk.path.stores = walk.machine.stores_outside_stack();
      paths.push_back(std::move(walk.path));
    }
    return paths;
  }

 private:
  uint64_t index_of(uint64_t address) const {
    return (address - code_.front().address) / kInstructionSize;
  }
  bool is_inside(uint64_t address) const { return index_of(address) < code_.size(); }

  // Each of these returns whether the walk goes on.
  bool step(Walk& walk) {
    const Instruction& instruction = code_[index_of(walk.address)];
    if (instruction.mnemonic.empty()) {
      throw Refusal(reason::kChangedControlFlow, "the instruction at {:#x} is unknown ({:08x})",
                    instruction.address, instruction.word);
    }
    const auto fact = tested_by(instruction, walk.machine);
    if (!fact) return advance(walk, instruction, true);
    if (const auto truth = fact->truth()) return advance(walk, instruction, *truth);
    if (++walk.visits[walk.address] > kMaxLoopTurns) return false;
    const Fact opposite = !*fact;
    for (const Fact& earlier : walk.path.facts) {
      if (earlier.implies(*fact)) return advance(walk, instruction, true);
      if (earlier.implies(opposite)) return advance(walk, instruction, false);
    }
    // The other walk will come to this instruction again, knowing the answer.
    Walk& other = pending_.emplace_back(walk);
    other.path.facts.push_back(opposite);
    --other.visits[walk.address];
    walk.path.facts.push_back(*fact);
    return advance(walk, instruction, true);
  }

  bool advance(Walk& walk, const Instruction& instruction, bool holds) {
    walk.address += kInstructionSize;
    if (instruction.is({"brk", "udf", "hlt"})) return false;
    if (instruction.is({"ret"})) {
      walk.path.returns = true;
      return false;
    }
    if (instruction.is({"bl", "blr"})) return call(walk, instruction);
    if (instruction.is({"b", "br", "cbz", "cbnz", "tbz", "tbnz"})) {
      return !holds || jump(walk, instruction);
    }
    const bool rounds = instruction.is({"fcvtps", "fcvtzs"}) && instruction.operands.size() == 2 &&
                        !instruction.operands[0].reg.is_vector();
    execute(walk.machine, instruction, holds);
    if (rounds) {
      const Value input = walk.machine.read(instruction.operands[1]);
      walk.path.roundings.push_back({instruction.address, input,
                                     atoms_.make(instruction.mnemonic, {input}),
                                     walk.path.facts.size()});
    }
    return true;
  }

  bool jump(Walk& walk, const Instruction& instruction) {
    const Value target = walk.machine.read(instruction.operands.back());
    if (target.is_constant() && is_inside(target.constant)) {
      walk.address = target.constant;
      return true;
    }
    walk.path.returns = call(walk, instruction);  // A tail call.
    return false;
  }

  bool call(Walk& walk, const Instruction& instruction) {
    const std::string_view import = import_at(walk.machine.read(instruction.operands.back()));
    const Value argument = walk.machine.read(Register{0});
    if (import == kWaitSymbol && !walk.path.deadline) walk.path.deadline = argument;
    // Two readings of a clock differ. A function in the image may convert its argument's unit.
    const uint64_t visit = ++walk.visits[instruction.address];
    walk.machine.return_from_call(
        atoms_.make("call", {{instruction.address}, {visit}, import.empty() ? argument : Value{}}));
    return !never_returns(import);
  }

  // The import that a call to `target` reaches through a stub or a pointer, if any.
  std::string_view import_at(const Value& target) const {
    const Atom* pointer = atoms_.match(target, Machine::kLoad);
    const Value& address = pointer ? pointer->operands[0] : target;
    const auto found = image_.imports.find(address.constant);
    return address.is_constant() && found != image_.imports.end() ? found->second : "";
  }

  const std::vector<Instruction>& code_;
  const Image& image_;
  Atoms& atoms_;
  std::vector<Walk> pending_;
  size_t steps_ = 0;
};

}  // namespace

std::vector<Path> follow_paths(const std::vector<Instruction>& code, const Image& image,
                               Atoms& atoms) {
  return Explorer(code, image, atoms).run();
}

}  // namespace tactus::patch
