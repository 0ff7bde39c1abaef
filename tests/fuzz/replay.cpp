// Runs a fuzz target over the inputs that are kept for it: its seeds, and whatever once broke it.
#include "fuzz/target.hpp"
#include "support/files.hpp"

TEST(Replay, EveryKeptInput) {
  int inputs = 0;
  for (const auto& file : std::filesystem::directory_iterator(TACTUS_FUZZ_INPUTS)) {
    EXPECT_NO_THROW(try_input(tactus::test::read_file(file.path()))) << file.path();
    ++inputs;
  }
  EXPECT_GT(inputs, 0);
}
