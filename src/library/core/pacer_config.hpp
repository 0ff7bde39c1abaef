#pragma once

#include <tactus/presentation.h>

#include "library/base/time.hpp"

namespace tactus::core {

tactus_pacer_config default_pacer_config();

/// TACTUS_OK, or the name of the first setting that is out of range.
tactus_result check(const tactus_pacer_config& config);

/// Whether it is 0, for unknown, or a period that a display could have.
bool valid_period_hint(Ns period);

/// Whether each of its enumerations and its period is in range.
bool valid(const tactus_presentation& presentation);

}  // namespace tactus::core
