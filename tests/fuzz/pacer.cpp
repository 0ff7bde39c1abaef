#include "fuzz/target.hpp"
#include "library/core/any_calls.hpp"

void try_input(std::string_view bytes) {
  for (const auto calls : {tactus::test::any_pacer_calls, tactus::test::any_clock_calls}) {
    tactus::test::Caller caller(bytes);
    calls(caller);
  }
}
