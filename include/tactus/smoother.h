#ifndef TACTUS_SMOOTHER_H
#define TACTUS_SMOOTHER_H

#include <tactus/base.h>

#endif
