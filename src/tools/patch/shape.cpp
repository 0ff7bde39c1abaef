#include "tools/patch/shape.hpp"

#include <bit>
#include <set>

#include "tools/patch/refusal.hpp"

namespace tactus::patch {
namespace {

// A rounding of lateness / divisor, on a path that has found the lateness positive.
struct LateStep {
  const Path* path = nullptr;
  const Rounding* rounding = nullptr;
  Value lateness;
  Value divisor;     // In floating point.
  size_t guard = 0;  // The index of that finding among the path's facts.
};

void require(bool met, std::string_view otherwise) {
  if (!met) throw Refusal(reason::kChangedControlFlow, "{}", otherwise);
}

Value without_precision_change(const Value& value, const Atoms& atoms) {
  const Atom* change = atoms.match(value, "fcvt");
  return change ? change->operands[0] : value;
}

// The integer from which `value` was converted.
std::optional<Value> converted_from(const Value& value, const Atoms& atoms) {
  for (const char* conversion : {"scvtf", "ucvtf"}) {
    const Atom* atom = atoms.match(without_precision_change(value, atoms), conversion);
    if (atom && atom->operands.size() == 1) return atom->operands[0];
  }
  return std::nullopt;
}

const Atom* quotient_of(const Rounding& rounding, const Atoms& atoms) {
  const Atom* quotient = atoms.match(without_precision_change(rounding.input, atoms), "fdiv");
  return quotient && converted_from(quotient->operands[0], atoms) ? quotient : nullptr;
}

std::optional<LateStep> as_late_step(const Path& path, const Rounding& rounding,
                                     const Atoms& atoms) {
  const Atom* quotient = quotient_of(rounding, atoms);
  if (!quotient) return std::nullopt;
  const Value lateness = *converted_from(quotient->operands[0], atoms);
  const size_t guard = std::ranges::find(path.facts, Fact{lateness}) - path.facts.begin();
  if (guard >= rounding.facts_before) return std::nullopt;
  return LateStep{&path, &rounding, lateness, quotient->operands[1], guard};
}

uint64_t find_only_site(const std::vector<Path>& paths, const Atoms& atoms) {
  bool rounds = false, divides = false;
  std::set<uint64_t> sites;
  for (const Path& path : paths) {
    for (const Rounding& rounding : path.roundings) {
      rounds = true;
      divides = divides || quotient_of(rounding, atoms);
      if (as_late_step(path, rounding, atoms)) sites.insert(rounding.address);
    }
  }
  require(rounds, "the function reaches no fcvtps or fcvtzs");
  require(divides, "what is rounded is not a converted lateness divided by a period");
  require(!sites.empty(), "no branch skips the rounding unless the lateness is positive");
  if (sites.size() > 1) {
    throw Refusal(reason::kDuplicateSite, "lateness is rounded in {} places", sites.size());
  }
  return *sites.begin();
}

// The ways in which the code may hold the divisor as an integer.
std::vector<Value> periods_for(const Value& divisor, Atoms& atoms) {
  std::vector<Value> periods{atoms.make("fcvtzs", {divisor}), atoms.make("fcvtzu", {divisor})};
  if (const auto integer = converted_from(divisor, atoms)) periods.push_back(*integer);
  const auto literal = std::bit_cast<double>(divisor.constant);
  if (divisor.is_constant() && literal >= 1 && literal < 0x1p63) {
    periods.push_back({static_cast<uint64_t>(literal)});
  }
  return periods;
}

// Whether `tick` is what the lateness subtracts: adding it back leaves no trace of it.
bool is_tick(const Value& tick, const Value& lateness) {
  const Value now = lateness + tick;
  const auto is_in_now = [&](const auto& term) { return now.terms.contains(term.first); };
  return !tick.is_constant() && !now.is_constant() && std::ranges::none_of(tick.terms, is_in_now);
}

bool advances_tick(const LateStep& step, Atoms& atoms) {
  const Path& path = *step.path;
  const auto stores_tick_plus = [&](const Value& advance) {
    return std::ranges::any_of(path.stores, [&](const auto& store) {
      return is_tick(store.second - advance, step.lateness);
    });
  };
  return std::ranges::any_of(periods_for(step.divisor, atoms), [&](const Value& period) {
    const Value advance = atoms.multiply(step.rounding->result, period);
    if (stores_tick_plus(advance)) return true;
    // A function that keeps no tick has only the one that it waits for.
    return !stores_tick_plus({}) && path.deadline &&
           is_tick(*path.deadline - advance, step.lateness);
  });
}

// Compares a late path with those on which its guard went the other way.
class SkipCheck {
 public:
  SkipCheck(const LateStep& step, const Atoms& atoms)
      : step_(step),
        atoms_(atoms),
        count_(step.rounding->result.terms.begin()->first),
        from_count_(atoms.derived_from(count_)) {}

  bool uses_count(const Value& value) const {
    return std::ranges::any_of(value.terms, [&](const auto& t) { return from_count_[t.first]; });
  }

  // Whether `other` skips the late step, and only that, on its way to the same wait.
  bool skips_to_wait(const Path& other) const {
    const Path& late = *step_.path;
    const auto fork = std::ranges::mismatch(late.facts, other.facts).in1 - late.facts.begin();
    if (static_cast<size_t>(fork) != step_.guard || !other.deadline) return false;
    return agrees(*late.deadline, *other.deadline) &&
           std::ranges::all_of(other.stores, [&](const auto& store) {
             const auto same_place = late.stores.find(store.first);
             return same_place == late.stores.end() || agrees(same_place->second, store.second);
           });
  }

 private:
  // What grows with the count of missed periods must, at a count of zero, be as it is on time.
  bool agrees(const Value& late, const Value& on_time) const {
    Value at_zero = late;
    std::erase_if(at_zero.terms, [&](const auto& term) {
      return term.first == count_ ||
             (from_count_[term.first] && atoms_[term.first].operation == Atoms::kProduct);
    });
    return at_zero == late || uses_count(at_zero) || at_zero == on_time;
  }

  const LateStep& step_;
  const Atoms& atoms_;
  AtomId count_;
  std::vector<bool> from_count_;
};

void check_wait(const LateStep& step, const std::vector<Path>& paths, const Atoms& atoms) {
  const SkipCheck check(step, atoms);
  require(check.uses_count(*step.path->deadline), "the wait is not for the advanced tick");
  require(std::ranges::any_of(paths, [&](const Path& path) { return check.skips_to_wait(path); }),
          "the branch on lateness does not skip to the _mach_wait_until call");
}

}  // namespace

uint64_t match_shape(const std::vector<Path>& paths, Atoms& atoms) {
  const uint64_t site = find_only_site(paths, atoms);
  bool waits = false;
  for (const Path& path : paths) {
    const auto visits = std::ranges::count(path.roundings, site, &Rounding::address);
    if (visits == 0) continue;
    require(visits == 1, "the rounding is in a loop");
    const auto step =
        as_late_step(path, *std::ranges::find(path.roundings, site, &Rounding::address), atoms);
    require(step.has_value(), "the rounding can be reached without a positive lateness");
    if (!path.returns) continue;
    require(advances_tick(*step, atoms), "the count times the period does not advance the tick");
    if (!path.deadline) continue;
    check_wait(*step, paths, atoms);
    waits = true;
  }
  require(waits, "no call to _mach_wait_until follows the rounding");
  return site;
}

}  // namespace tactus::patch
