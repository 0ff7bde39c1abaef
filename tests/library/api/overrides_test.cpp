#include "library/api/overrides.hpp"

#include <gtest/gtest.h>

#include <tactus/tactus.hpp>

namespace tactus::api {
namespace {

TEST(Overrides, TheProgramsSettingsStayItsOwnAndReturn) {
  Pacer pacer;
  set_overrides(*pacer.get(), {.pacing_off = true, .max_fps = 30, .resilience = 1});
  tactus_pacer_config config = tactus_pacer_get_config(pacer.get());
  EXPECT_EQ(config.mode, TACTUS_MODE_ADAPTIVE);
  config.max_fps = 30;  // The same as the override.
  tactus_pacer_configure(pacer.get(), &config);
  EXPECT_EQ(config_in_use(*pacer.get()).mode, TACTUS_MODE_OFF);

  set_overrides(*pacer.get(), {});
  config = config_in_use(*pacer.get());
  EXPECT_EQ(config.mode, TACTUS_MODE_ADAPTIVE);
  EXPECT_EQ(config.max_fps, 30);
  EXPECT_EQ(config.resilience, 0.5);
}

TEST(Overrides, AdaptersLearnOfGeneratedFramesFromTheStatus) {
  Pacer pacer;
  set_overrides(*pacer.get(), {.generated_frames = 2});
  EXPECT_EQ(tactus_pacer_status(pacer.get()).generated_frames, 2U);
}

TEST(Overrides, TheLowerCapAndTheProgramsDisplayApply) {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.max_fps = 90;
  config.display.kind = TACTUS_DISPLAY_VARIABLE;
  EXPECT_EQ(Overrides{.max_fps = 30}.applied_to(config).max_fps, 30);
  EXPECT_EQ(Overrides{.max_fps = 120}.applied_to(config).max_fps, 90);
  EXPECT_EQ(Overrides{.display = TACTUS_DISPLAY_IMMEDIATE}.applied_to(config).display.kind,
            TACTUS_DISPLAY_VARIABLE);
}

}  // namespace
}  // namespace tactus::api
