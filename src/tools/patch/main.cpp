#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "tools/help/help_as.hpp"
#include "tools/patch/commands.hpp"
#include "tools/patch/refusal.hpp"

namespace tactus::patch {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

int run(int argc, char** argv) {
  CLI::App app(
      "Makes the compositor of a visionOS 26.4 research virtual machine run at 60 fps, not 30.\n"
      "It signs nothing: a stock device will reject the patched file.",
      "tactus-patch");
  app.footer("Example: tactus-patch wakeboardd --dry-run");
  std::string file;
  bool dry_run = false, restore = false, any_version = false;
  app.set_version_flag("--version", "tactus-patch " TACTUS_VERSION);
  help::add_help_as(app, TACTUS_VERSION);
  app.add_option("FILE", file, "The guest's wakeboardd; the original is kept as FILE.bak")
      ->required();
  auto* dry_run_flag = app.add_flag("--dry-run", dry_run, "Make every check, and write nothing");
  app.add_flag("--restore", restore, "Put the original back from FILE.bak")->excludes(dry_run_flag);
  app.add_flag("--any-version", any_version, "Allow a file that is not built for visionOS 26.4");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitUsage;
  }

  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error, like a full disk.
  const Versions versions = any_version ? Versions::kAny : Versions::kReviewedOnly;
  fmt::print("{}", restore ? restore_file(file) : patch_file(file, versions, dry_run));
  return 0;
}

}  // namespace
}  // namespace tactus::patch

int main(int argc, char** argv) {
  try {
    return tactus::patch::run(argc, argv);
  } catch (const tactus::patch::Refusal& refusal) {
    std::fprintf(stderr, "tactus-patch: refused (%s): %s. Nothing was written.\n", refusal.name(),
                 refusal.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tactus-patch: %s\n", error.what());
  }
  return tactus::patch::kExitFailure;
}
