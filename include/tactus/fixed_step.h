#ifndef TACTUS_FIXED_STEP_H
#define TACTUS_FIXED_STEP_H

#include <tactus/base.h>

#endif
