#include <sys/stat.h>

#include "runtime/launched.hpp"

namespace tactus::test {
namespace {

using testing::HasSubstr;

class Profiles : public Launched {
 protected:
  void configure(const std::string& text) {
    create_directories(file.parent_path());
    write_file(file, text);
  }

  /// The conditions of an observed run name its cap.
  std::string cap_of(const Arguments& options, const Arguments& game = {kPlainGame, "3"}) {
    const Outcome outcome = run(tactus_run(options + Arguments{"--observe"}) + game);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    for (const auto& entry : std::filesystem::directory_iterator(summary.parent_path())) {
      if (!entry.path().filename().string().starts_with("observed-")) continue;
      const std::string text = read_file(entry);
      remove(entry);
      const std::size_t at = text.find("a cap of ");
      return at == std::string::npos ? "none" : text.substr(at + 9, text.find(',', at) - at - 9);
    }
    return "no run";
  }

  const std::filesystem::path file = folder / "tactus/config.toml";
};

TEST_F(Profiles, AnOptionWinsOverAVariableOverTheGameOverTheDefaults) {
  configure("version = 1\nfps = \"90\"\n[games.other]\nfps = 10\n");
  EXPECT_EQ(cap_of({}), "90");
  configure("fps = \"90\"\n[games.layer_plain_game]\nfps = 72.5\n");
  EXPECT_EQ(cap_of({}), "72.5");
  environment["TACTUS_FPS"] = "80";
  EXPECT_EQ(cap_of({}), "80");
  EXPECT_EQ(cap_of({"--fps", "70"}), "70");
  EXPECT_EQ(cap_of({"--fps", "0"}), "none");
}

TEST_F(Profiles, AWindowsGameIsMatchedByItsExeWhoeverStartsIt) {
  environment["GAME"] = kPlainGame;
  const Arguments as_wine_does{"bash", "-c", R"(exec -a 'Z:\Games\My Game\HADES.EXE' "$GAME" 3)"};
  for (const char* table : {"[games.\"Hades.exe\"]", "[games.Hades.exe]", "[Games.hades]"}) {
    configure(std::string("\xEF\xBB\xBF") + table + "\r\nFPS = 45\r\n");
    EXPECT_EQ(cap_of({}, as_wine_does), "45") << table;
  }
}

TEST_F(Profiles, OptionsOfTheLaunchComeFromTheGameInTheCommand) {
  configure("[games.\"Game.exe\"]\nreflex = true\n");
  const Arguments command{"sh", "-c", "echo $TACTUS_REFLEX$PROTON_FORCE_NVAPI", "/games/Game.exe"};
  EXPECT_EQ(run(tactus_run() + command).out, "11\n");
  EXPECT_EQ(run(tactus_run({"--no-reflex"}) + command).out, "0\n");
}

TEST_F(Profiles, AWrongKeyGetsItsLineAndTheChoicesAndTheRestApplies) {
  configure("fps = 90\nmax_fps = 30\nresilience = 7\n[game.other]\n");
  EXPECT_EQ(cap_of({}), "90");
  const std::string said = read_file(summary);
  EXPECT_THAT(
      said,
      HasSubstr("config.toml, line 2: the key max_fps was ignored. The keys are fps, resilience,"));
  EXPECT_THAT(said, HasSubstr("line 3: resilience was ignored. Give a number from 0 to 1."));
  EXPECT_THAT(said, HasSubstr("line 4: the table [game] was ignored"));
}

TEST_F(Profiles, ALineThatIsNotTomlCostsOnlyItself) {
  configure(
      "pacing = off\nhud = True\nfps = 90\n[games.Hollow Knight]\nfps = 10\n[games.other]\nfps = "
      "59,94\n");
  EXPECT_EQ(cap_of({}), "90");
  const std::string said = read_file(summary);
  EXPECT_THAT(said,
              HasSubstr(R"(line 1: pacing was ignored. Give "on" or "off", with the quotes.)"));
  EXPECT_THAT(said, HasSubstr("line 2: hud was ignored. Give true or false"));
  EXPECT_THAT(said, HasSubstr("line 4: this table was ignored"));
  EXPECT_THAT(said, HasSubstr("line 7: fps was ignored"));
}

TEST_F(Profiles, NoFileKeepsTheGameFromStarting) {
  std::string many_games;
  for (int game = 0; game < 20'000; ++game)
    many_games += "[games.g" + std::to_string(game) + "]\nfps = 5\n";
  std::string deep_key;
  for (int part = 0; part < 50'000; ++part) deep_key += "a.";
  const std::pair<std::string, const char*> files[] = {
      {deep_key + "b = 1\n", "too many dots"},
      {"fps = 72,5\n", "line 1: "},
      {"version = 2\n", "reads version 1"},
      {"log = \"/nowhere/game.csv\"\n", "cannot write"},
      {std::string(8 << 20, '#'), "was ignored"},
      {std::string(100'000, '['), "line 1: "},
      {std::string("\0\1\2", 3), "config.toml"},
      {"", "3 frames"},
      {many_games, "3 frames"}};
  for (const auto& [text, message] : files) {
    configure(text);
    const Outcome outcome = run({kTactus, "run", kPlainGame, "3"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(read_file(summary), HasSubstr(message));
    if (std::string(message) == "3 frames") {
      EXPECT_THAT(outcome.err, testing::Not(HasSubstr("ignored")));
    }
  }
  remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  EXPECT_THAT(run({kTactus, "run", kPlainGame, "3"}).err, HasSubstr("it is not a file"));
}

}  // namespace
}  // namespace tactus::test
