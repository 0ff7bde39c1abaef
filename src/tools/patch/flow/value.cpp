#include "tools/patch/flow/value.hpp"

#include <algorithm>

namespace tactus::patch {
namespace {

constexpr size_t kMaxTerms = 12;

Value value_of(AtomId id) {
  return {.terms = {{id, 1}}};
}

}  // namespace

Value operator+(Value a, const Value& b) {
  a.constant += b.constant;
  for (const auto& [id, factor] : b.terms) {
    a.terms[id] += factor;
    if (a.terms[id] == 0) a.terms.erase(id);
  }
  return a;
}

Value operator-(const Value& a, const Value& b) {
  return a + b * ~uint64_t{0};
}

Value operator*(const Value& a, uint64_t factor) {
  Value product{a.constant * factor};
  for (const auto& [id, own] : a.terms) {
    if (own * factor != 0) product.terms[id] = own * factor;
  }
  return product;
}

Value Atoms::make(std::string_view operation, std::vector<Value> operands) {
  const auto [entry, added] =
      ids_.try_emplace({std::string(operation), std::move(operands)}, by_id_.size());
  if (added) by_id_.push_back(&entry->first);
  return value_of(entry->second);
}

Value Atoms::multiply(const Value& a, const Value& b) {
  if (a.terms.size() * b.terms.size() > kMaxTerms) return make(kProduct, {a, b});
  Value product = a * b.constant + (b - Value{b.constant}) * a.constant;
  for (const auto& [left, left_factor] : a.terms) {
    for (const auto& [right, right_factor] : b.terms) {
      const Value pair =
          make(kProduct, {value_of(std::min(left, right)), value_of(std::max(left, right))});
      product = product + pair * (left_factor * right_factor);
    }
  }
  return product;
}

Value Atoms::shorten(const Value& value) {
  return value.terms.size() > kMaxTerms ? make("sum", {value}) : value;
}

const Atom* Atoms::match(const Value& value, std::string_view operation) const {
  if (value.is_constant()) return nullptr;
  const AtomId id = value.terms.begin()->first;
  return value == value_of(id) && by_id_[id]->operation == operation ? by_id_[id] : nullptr;
}

std::vector<bool> Atoms::derived_from(AtomId source) const {
  std::vector<bool> derived(by_id_.size());
  derived[source] = true;
  // An atom is made after its operands, so one pass is enough.
  for (AtomId id = source + 1; id < by_id_.size(); ++id) {
    for (const Value& operand : by_id_[id]->operands) {
      for (const auto& [term, factor] : operand.terms) derived[id] = derived[id] || derived[term];
    }
  }
  return derived;
}

}  // namespace tactus::patch
