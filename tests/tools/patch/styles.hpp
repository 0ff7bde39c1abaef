// The dequeue function as different people might write it. Each has the fault.
#pragma once

#include <map>
#include <string>

#include "tools/patch/fixture.hpp"

namespace tactus::patch {

inline const std::map<std::string, std::string> kStyles = {
    {"Plain", std::string(kPlainDequeue)},
    {"UnsignedLocals", R"(
      u64 now = read_clock(), next = d->tick + d->period;
      if (now > next) {
        i64 n = ROUND((double)(now - next) / d->period);
        next += n * d->period; d->count += n;
      }
      d->tick = next;
      mach_wait_until(next);
      return next;)"},
    {"GlobalsAndGoto", R"(
      display.tick += display.period;
      u64 now = mach_absolute_time();
      if (now <= display.tick) goto wait;
      double late = now - display.tick, periods = late / display.period;
      display.tick = display.period * (u64)(i64)ROUND(periods) + display.tick;
    wait:
      mach_wait_until(display.tick);
      return display.tick;)"},
    {"EarlyReturnAndFloat", R"(
      d->tick += d->period;
      i64 late = (i64)mach_absolute_time() - (i64)d->tick;
      if (__builtin_expect(late <= 0, 1)) { mach_wait_until(d->tick); return d->tick; }
      int n = ROUND((float)late / (float)(i64)d->period);
      d->tick += n * d->period;
      mach_wait_until(d->tick);
      return d->tick;)"},
    {"ConstantPeriodAndEarliness", R"(
      d->tick += PERIOD;
      i64 early = d->tick - mach_absolute_time();
      if (early < 0) d->tick += PERIOD * (i64)ROUND(-early / (double)PERIOD);
      mach_wait_until(d->tick);
      return d->tick;)"},
    {"OneAdvanceForBoth", R"(
      i64 late = mach_absolute_time() - d->tick - d->period, n = 0;
      _Bool is_late = late > 0;
      if (is_late) n = ROUND(late / (double)d->period);
      d->tick += (n + 1) * d->period; d->host_tick += (n + 1) * d->period; d->count += n + 1;
      mach_wait_until(d->host_tick);
      return d->tick;)"},
    {"ArraysAndNarrowFields", R"(
      for (int i = 0; i < 2; i++) d->times[i] += d->narrow_period;
      i64 late = mach_absolute_time() - d->times[1];
      if (late >= 1) {
        i64 n = ROUND((double)late / d->narrow_period);
        for (int i = 0; i < 2; i++) d->times[i] += n * d->narrow_period;
        d->narrow_count += n;
      }
      mach_wait_until(d->times[0]);
      return d->times[1];)"},
    {"VectorsAndRealPeriod", R"(
      typedef u64 pair __attribute__((vector_size(16), aligned(8), may_alias));
      pair times = *(pair*)d->times + (u64)d->real_period;
      double late = (i64)(mach_absolute_time() - times[1]);
      if (late > 0) times += (u64)d->real_period * (i64)ROUND(late / d->real_period);
      *(pair*)d->times = times;
      mach_wait_until(times[1]);
      return times[0];)"},
    {"ChecksAtomicsAndRetries", R"(
      if (!d) return 0;
      if (!d->period) abort();
      u64 period = __atomic_load_n(&d->period, __ATOMIC_ACQUIRE);
      d->tick += period;
      u64 now = mach_absolute_time(), late = now > d->tick ? now - d->tick : 0;
      if (late && d->narrow_period) {
        i64 n = ROUND((double)late / period);
        if (d->verbose) usleep(n);
        d->tick += n * period;
        d->sequence++;
        __atomic_fetch_add(&d->count, n, __ATOMIC_RELAXED);
      }
      while (mach_wait_until(to_host_time(d->tick))) {}
      d->narrow_count = (int)(d->real_period * 0.001);
      return d->tick;)"},
};

}  // namespace tactus::patch
