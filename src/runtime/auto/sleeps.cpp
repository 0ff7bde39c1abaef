#include "runtime/hooks/sleeps.hpp"

#include "runtime/hooks/interpose.hpp"

namespace tactus::runtime {
namespace {

template <bool kWaitsForMessages, typename Function>
struct TimedSleep;

template <bool kWaitsForMessages, typename... Arguments>
struct TimedSleep<kWaitsForMessages, int(Arguments...)>
    : Interposed<timed<kWaitsForMessages, Arguments...>> {};

#define TACTUS_LIST_SLEEP(name, waits_for_messages, parameters, ...) \
  {#name, TimedSleep<waits_for_messages, int parameters>::wrap},

constexpr Interposition kSleeps[] = {TACTUS_FOR_EACH_SLEEP(TACTUS_LIST_SLEEP)};

#undef TACTUS_LIST_SLEEP

}  // namespace

std::span<const Interposition> sleep_interpositions() {
  return kSleeps;
}

}  // namespace tactus::runtime
