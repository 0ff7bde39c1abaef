// Paces seeded random worlds, and counts those that pacing harms. See docs/benchmark.md.
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "harm.hpp"
#include "tools/cli/program.hpp"

namespace tactus::bench {
namespace {

void print_row(const std::string& name, std::span<const Comparison> comparisons) {
  if (comparisons.empty()) return;
  const Harm harm = harm_in(comparisons);
  const auto share = [&](std::size_t count) {
    return fmt::format("{} ({:.2f}%)", count,
                       100 * static_cast<double>(count) / static_cast<double>(harm.worlds));
  };
  fmt::print("| {} | {} | {} | {} | {:.1f}% | {:.1f}% | {} | {:.3f} | {:.0f} ms |\n", name,
             harm.worlds, share(harm.lose_over_5_percent), harm.lose_over_15_percent,
             100 * harm.least_rate_kept, 100 * harm.mean_rate_kept, share(harm.latency_rose),
             harm.latency_ratio, harm.longest_hold_ms);
}

/// A row for each value of one of a world's choices.
template <typename Choice>
void print_rows(std::span<const Comparison> comparisons, std::span<const char* const> names,
                Choice World::* choice, const std::string& prefix) {
  for (std::size_t value = 0; value < names.size(); ++value) {
    std::vector<Comparison> chosen;
    std::ranges::copy_if(comparisons, std::back_inserter(chosen),
                         [&](const Comparison& comparison) {
                           return comparison.world.*choice == static_cast<Choice>(value);
                         });
    print_row(prefix + names[value], chosen);
  }
}

void print_comparison(const Comparison& comparison) {
  fmt::print("{}: {:.1f} to {:.1f} fps ({:.1f}%), {:.2f} to {:.2f} ms: {}\n", comparison.world.seed,
             comparison.unpaced.fps, comparison.paced.fps, 100 * comparison.rate_kept(),
             comparison.unpaced.latency_ms, comparison.paced.latency_ms,
             describe(comparison.world));
}

void print_worst(std::vector<Comparison> comparisons, std::size_t count) {
  count = std::min(count, comparisons.size());
  if (count == 0) return;
  fmt::print("\nThe least frame rate kept:\n");
  std::ranges::sort(comparisons, {}, &Comparison::rate_kept);
  std::ranges::for_each(std::span(comparisons).first(count), print_comparison);
  fmt::print("\nThe most latency added:\n");
  std::ranges::sort(comparisons, std::greater(), [](const Comparison& comparison) {
    return std::pair(comparison.latency_rose(), comparison.latency_ratio());
  });
  std::ranges::for_each(std::span(comparisons).first(count), print_comparison);
}

void print_frames(const World& world) {
  const std::vector<sim::Work> work = draw_work(world);
  std::vector<tactus_status> statuses;
  const std::vector<PlayedFrame> frames = play(
      world, work, TACTUS_MODE_ADAPTIVE,
      [&](std::size_t, tactus_pacer* pacer) { statuses.push_back(tactus_pacer_status(pacer)); });
  print_comparison(try_world(world, work));
  fmt::print(
      "frame start held ready displayed | kind locked period latch slack work | reason "
      "given_back\n");
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const PlayedFrame& frame = frames[index];
    const tactus_status& status = statuses[index];
    fmt::print("{} {:.2f} {:.2f} +{:.2f} {} | {} {} {:.3f} {:.2f} {:.2f} {:.2f} | {} {:.2f}\n",
               index + 1, to_ms(frame.start), to_ms(frame.start - frame.asked),
               to_ms(frame.ready - frame.start),
               known(frame.displayed) ? fmt::format("+{:.2f}", to_ms(frame.displayed - frame.start))
                                      : "never",
               static_cast<int>(status.display_kind), status.locked, status.refresh_period_ns / 1e6,
               to_ms(status.latch_ns), to_ms(status.slack_ns), to_ms(status.work_ns),
               tactus_reason_name(status.reason), to_ms(status.given_back_ns));
  }
}

struct Options {
  std::size_t worlds = 4000;
  std::uint64_t first_seed = 1;
  Variety variety = Variety::kPlain;
  std::size_t worst = 0;
  std::optional<std::uint64_t> shown_seed;
};

void run(const Options& options) {
  if (options.shown_seed) return print_frames(draw_world(*options.shown_seed, options.variety));
  const std::vector<Comparison> comparisons =
      try_worlds(options.first_seed, options.worlds, options.variety);
  fmt::print(
      "| | Worlds | Lose over 5% | Over 15% | Least rate kept | Mean rate kept | Latency rises | "
      "Latency against unpaced | Longest hold |\n|---|---|---|---|---|---|---|---|---|\n");
  print_row("All", comparisons);
  print_rows(comparisons, kScreenNames, &World::screen, "Display: ");
  print_rows(comparisons, kLoadNames, &World::load, "Work: ");
  print_rows(comparisons, kToldNames, &World::told, "Told ");
  if (options.variety == Variety::kWithCadence)
    print_rows(comparisons, kCadenceNames, &World::cadence, "With ");
  if (options.variety == Variety::kWithQuirk)
    print_rows(comparisons, kQuirkNames, &World::quirk, "Quirk: ");
  print_worst(comparisons, options.worst);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  tactus::bench::Options options;
  return tactus::cli::run_program(
      "bench_worlds", "Counts the random worlds that pacing harms. Every figure is simulated.",
      argc, argv, [&](CLI::App& app) {
        app.add_option("--worlds", options.worlds, "How many to run")
            ->check(CLI::Range(1, 1'000'000))
            ->capture_default_str();
        app.add_option("--first-seed", options.first_seed, "The others follow on from it")
            ->capture_default_str();
        using tactus::bench::Variety;
        app.add_flag_callback(
            "--quirks", [&] { options.variety = Variety::kWithQuirk; },
            "Give each world a fault in its engine or reports");
        app.add_flag_callback(
            "--cadence", [&] { options.variety = Variety::kWithCadence; },
            "Give each a cap, a swap interval, generated frames or an even rate");
        app.add_option("--worst", options.worst, "Describe this many of the worst worlds");
        app.add_option("--show", options.shown_seed,
                       "Print every frame of this seed's world, in ms");
        app.callback([&] { tactus::bench::run(options); });
      });
}
