#include "library/core/any_calls.hpp"

#include "support/property.hpp"

namespace tactus::test {
namespace {

template <void (*Calls)(Caller&)>
void on_any_script() {
  const auto script = *rc::gen::arbitrary<std::string>();
  Caller caller(script);
  Calls(caller);
}

TEST(AnyCalls, ThePacerKeepsWaitsBoundedAndDeltasPositive) {
  expect_property(on_any_script<any_pacer_calls>);
}

TEST(AnyCalls, TheVsyncClockKeepsAPossiblePeriod) {
  expect_property(on_any_script<any_clock_calls>);
}

}  // namespace
}  // namespace tactus::test
