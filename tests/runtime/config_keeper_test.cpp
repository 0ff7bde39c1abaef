#include "runtime/config_keeper.hpp"

#include <gtest/gtest.h>

#include <tactus/tactus.hpp>

namespace tactus::runtime {
namespace {

class ConfigKeeperTest : public testing::Test {
 protected:
  tactus_pacer_config after(const ConfigKeeper::Overrides& overrides) {
    keeper.read_programs_changes();
    keeper.apply(overrides);
    return tactus_pacer_get_config(pacer.get());
  }

  Pacer pacer;
  ConfigKeeper keeper{pacer.get()};
};

TEST_F(ConfigKeeperTest, AnOverrideThatTheProgramCopiesBackStillEnds) {
  tactus_pacer_config config = after({.pacing_off = true, .max_fps = 30, .resilience = 1});
  EXPECT_EQ(config.mode, TACTUS_MODE_OFF);
  config.swap_interval = 2;
  tactus_pacer_configure(pacer.get(), &config);

  config = after({});
  EXPECT_EQ(config.mode, TACTUS_MODE_ADAPTIVE);
  EXPECT_EQ(config.max_fps, 0);
  EXPECT_EQ(config.resilience, 0.5);
  EXPECT_EQ(config.swap_interval, 2U);
}

TEST_F(ConfigKeeperTest, TheLowerCapAndTheProgramsDisplayApply) {
  tactus_pacer_config config = after({.max_fps = 30});
  config.max_fps = 90;
  config.display.kind = TACTUS_DISPLAY_VARIABLE;
  tactus_pacer_configure(pacer.get(), &config);

  EXPECT_EQ(after({.max_fps = 30}).max_fps, 30);
  EXPECT_EQ(after({.max_fps = 120}).max_fps, 90);
  EXPECT_EQ(after({.display = TACTUS_DISPLAY_IMMEDIATE}).display.kind, TACTUS_DISPLAY_VARIABLE);
}

}  // namespace
}  // namespace tactus::runtime
