#ifndef TACTUS_RECORDER_H
#define TACTUS_RECORDER_H

#include <tactus/base.h>

#endif
