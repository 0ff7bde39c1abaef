#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace tactus::test {

/// Checks a RapidCheck property with a fixed seed, unless RC_PARAMS gives another.
inline void expect_property(void (*property)()) {
  setenv("RC_PARAMS", "seed=1 max_success=300", /*overwrite=*/0);
  EXPECT_TRUE(rc::check(property));
}

}  // namespace tactus::test
