// `tactus status`, `set`, `compare` and `run --hud`. Each names its own game, since other tests'
// games, and the developer's, are running too.

#include <nlohmann/json.hpp>

#include "runtime/files.hpp"
#include "runtime/launched.hpp"
#include "tools/live/games.hpp"

namespace tactus::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Live : public Launched {
 protected:
  Live() { environment["XDG_RUNTIME_DIR"] = folder.path(); }

  /// Waits until it has figures.
  void start(const Arguments& command) {
    game.emplace(command, environment);
    pid = std::to_string(game->id());
    ASSERT_TRUE(eventually([&] { return status().value("seconds", 0.0) > 0; })) << game->err();
  }

  /// Empty while the game is not listed.
  json status() {
    const json games = json::parse(run({kTactus, "status", "--json", pid}).out)["games"];
    return games.empty() ? json::object() : games[0];
  }

  bool reaches_rate(const char* figure, double fps) {
    return eventually([&] {
      const json now = status()[figure];
      return now.is_number() && std::abs(now.get<double>() - fps) < 0.05 * fps;
    });
  }

  Outcome set(const Arguments& options) { return run(Arguments{kTactus, "set", pid} + options); }

  std::optional<Child> game;
  std::string pid;
};

TEST_F(Live, StatusFollowsSet) {
  start(tactus_run({"--fps", "100"}) + Arguments{kPlainGame, "0", "endless"});
  EXPECT_TRUE(reaches_rate("rendered_fps", 100));
  EXPECT_EQ(status()["name"], "layer_plain_game");
  EXPECT_EQ(status()["displayed_fps"], nullptr);  // The stand-in has no display.

  EXPECT_THAT(set({"--fps", "40", "--pacing", "toggle", "--resilience", "0.75"}).out,
              HasSubstr("pacing off, a cap of 40 fps, resilience 0.75"));
  EXPECT_TRUE(reaches_rate("rendered_fps", 40));
  EXPECT_THAT(run({kTactus, "status", pid}).out, HasSubstr("Not paced"));
  EXPECT_THAT(set({"--fps", "0", "--pacing", "toggle"}).out, HasSubstr("pacing on, no cap"));
  EXPECT_TRUE(eventually([&] { return status()["rendered_fps"] > 200; }));
}

TEST_F(Live, VkcubeTakesItsCapFromAProfile) {
  create_directories(folder / "tactus");
  write_file(folder / "tactus/config.toml", "fps = 15\n[games.\"vkcube-wayland\"]\nfps = 29.975\n");
  // A script hides the game's name from the command.
  write_file(folder / "start", "echo $$ >" + (folder / "pid").string() +
                                   "\nexec vkcube-wayland --width 64 --height 64\n");
  const Child server(kOnMutter + tactus_run() + Arguments{"sh", folder / "start"}, environment);
  ASSERT_TRUE(eventually([&] { return runtime::read_text(folder / "pid").ends_with('\n'); }));
  pid = std::to_string(std::stoi(read_file(folder / "pid")));
  EXPECT_TRUE(reaches_rate("displayed_fps", 30));

  set({"--fps", "0", "--pacing", "off"});
  EXPECT_TRUE(
      eventually([&] { return status()["displayed_fps"] > 55 && status()["latency_ms"] > 25; }));
  set({"--pacing", "on"});
  EXPECT_TRUE(
      eventually([&] { return status()["displayed_fps"] > 55 && status()["latency_ms"] < 17; }));
}

TEST_F(Live, AGameThatCallsTactusItselfIsListedToo) {
  start({kBin / "layer_auto_game", "1000000"});
  EXPECT_EQ(status()["max_fps"], 200);
  set({"--fps", "50"});
  EXPECT_TRUE(reaches_rate("rendered_fps", 50));
  EXPECT_THAT(set({"--fps", "0"}).out, HasSubstr("a cap of 200"));  // The game's own.
}

TEST_F(Live, AGameThatHasTurnedPacingOffIsNotCompared) {
  start({kBin / "layer_auto_game", "1000000", "off"});
  EXPECT_THAT(set({"--pacing", "on"}).out, HasSubstr("own low-latency option is off"));
  EXPECT_THAT(run({kTactus, "compare", pid}).err, HasSubstr("nothing to compare"));
}

TEST_F(Live, AStoppedGameDoesNotHangTheCommandNorASilentCommandTheGame) {
  start(tactus_run({"--fps", "100"}) + Arguments{kPlainGame, "0", "endless"});
  const live::Game found = live::require_games(pid).front();
  const runtime::File silent(socket(AF_UNIX, runtime::kSocketType, 0));
  ASSERT_TRUE(runtime::at_address(connect, silent.number(), found.address));
  live::ask({&found, 1},
            {{"max_fps", "-3"}, {"resilience", "nan"}, {"pacing", "maybe"}, {"new", "1"}});
  EXPECT_THAT(set({"--pacing", "on"}).out,
              HasSubstr("pacing on, a cap of 100 fps, resilience 0.5"));

  kill(game->id(), SIGSTOP);
  EXPECT_TRUE(eventually([&] { return status().empty(); }));
  kill(game->id(), SIGCONT);
  EXPECT_TRUE(reaches_rate("rendered_fps", 100));
}

TEST_F(Live, AGameInAContainerLikeSteamsIsReached) {
  const Arguments container{"bwrap",         "--dev-bind",  "/",       "/",
                            "--tmpfs",       folder.path(), "--tmpfs", "/dev/shm",
                            "--unshare-pid", "--proc",      "/proc",   "--die-with-parent"};
  if (run(container + Arguments{"true"}).status != 0) GTEST_SKIP() << "Bubblewrap cannot run here";
  pid = "contained-" + std::to_string(getpid());  // A name, as its process id is another inside.
  game.emplace(tactus_run({"--fps", "100"}) + container +
                   Arguments{"bash", "-c", R"(exec -a "$1" "$0" 0 endless)", kPlainGame, pid},
               environment);
  ASSERT_TRUE(eventually([&] { return !status().empty(); })) << game->err();
  set({"--fps", "40"});
  EXPECT_TRUE(reaches_rate("rendered_fps", 40));
}

TEST_F(Live, AnotherUserGetsNoAnswer) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can act as another user";
  start(tactus_run({"--fps", "100"}) + Arguments{kPlainGame, "0", "endless"});
  const std::string address = live::require_games(pid).front().address;
  // The command's own check is left out, so this is the game's.
  const runtime::File stranger(socket(AF_UNIX, SOCK_SEQPACKET, 0));
  ASSERT_EQ(seteuid(65534), 0);
  const bool connected = runtime::at_address(connect, stranger.number(), address);
  const bool lists_it = !live::find_games(pid).empty();
  ASSERT_EQ(seteuid(0), 0);
  EXPECT_TRUE(connected);
  EXPECT_FALSE(lists_it);
  runtime::send_message(stranger.number(), {{"max_fps", "5"}});
  EXPECT_FALSE(runtime::receive_message(stranger.number()));
  EXPECT_EQ(status()["max_fps"], 100);
}

TEST_F(Live, WithNoSuchGameEachVerbSaysSo) {
  pid = "no-such-game";
  EXPECT_EQ(json::parse(run({kTactus, "status", "--json", pid}).out)["games"], json::array());
  for (const Outcome& outcome : {set({"--fps", "30"}), run({kTactus, "compare", pid})}) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no running game has the name"));
  }
  EXPECT_EQ(set({}).status, 2);
}

TEST_F(Live, CompareLeavesTheGameAsItWas) {
  start(tactus_run({"--fps", "100", "--observe"}) + Arguments{kPlainGame, "0", "endless"});
  Child comparing({kTactus, "compare", pid, "--seconds", "12", "--json"}, environment);
  EXPECT_TRUE(eventually([&] { return status()["pacing"] == true; }));
  const json result = json::parse(comparing.wait().out);
  EXPECT_EQ(result["pairs"], 3);
  EXPECT_GT(result["fps"]["paced"], 0);
  EXPECT_EQ(status()["pacing"], false);
}

TEST_F(Live, TheHudAddsToThePlayersSettings) {
  if (!installed("mangohud")) GTEST_SKIP() << "MangoHud is not installed";
  const Arguments print{"printenv", "MANGOHUD_CONFIG"};
  EXPECT_THAT(run(tactus_run({"--hud"}) + print).out, HasSubstr("no_display=0,custom_text="));
  create_directories(folder / "MangoHud");
  write_file(folder / "MangoHud/MangoHud.conf", "# mine\ncpu_stats = 0\nram\n");
  EXPECT_THAT(
      run(tactus_run({"--hud"}) + print).out,
      testing::StartsWith(
          "read_cfg,legacy_layout=0,no_display=0,gpu_stats,fps,frame_timing,custom_text=Latency,"));
  environment["MANGOHUD_CONFIG"] = "legacy_layout=0,vram";
  EXPECT_THAT(
      run(tactus_run({"--hud"}) + print).out,
      testing::StartsWith("legacy_layout=0,vram,legacy_layout=0,no_display=0,custom_text="));
}

TEST_F(Live, TheHudsLinesAreKeptUpToDateAndThenRemoved) {
  environment["TACTUS_HUD_FOLDER"] = folder / "hud";
  Child capped(tactus_run({"--fps", "50"}) + Arguments{kPlainGame, "150"}, environment);
  const std::string shown = folder / "hud" / (std::to_string(capped.id()) + "-Shown");
  EXPECT_TRUE(eventually([&] { return runtime::read_text(shown).ends_with(" fps\n"); }));
  EXPECT_EQ(capped.wait().status, 0);
  EXPECT_TRUE(is_empty(folder / "hud"));
}

TEST_F(Live, WithoutMangoHudTheGameRunsAndTheSummarySaysWhy) {
  environment["PATH"] = folder.path();
  EXPECT_EQ(run(tactus_run({"--hud"}) + Arguments{kPlainGame, "5"}).status, 0);
  EXPECT_THAT(read_file(summary), HasSubstr("MangoHud is not installed"));
}

}  // namespace
}  // namespace tactus::test
