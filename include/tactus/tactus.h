/* Tactus: frame pacing for any GPU and display. This header is the whole embeddable C API. */
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

#include <tactus/base.h>
#include <tactus/clock.h>
#include <tactus/fixed_step.h>
#include <tactus/pacer.h>
#include <tactus/presentation.h>
#include <tactus/recorder.h>
#include <tactus/smoother.h>
#include <tactus/stats.h>
#include <tactus/vsync_clock.h>

#endif
