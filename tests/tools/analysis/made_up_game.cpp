#include "tools/analysis/made_up_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace tactus::test {
namespace {

/// The same with every standard library, which the standard distributions are not.
class GameDice {
 public:
  explicit GameDice(unsigned seed) : random_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / 4294967296.0;
  }
  double normal() { return between(-1, 1) + between(-1, 1) + between(-1, 1); }
  bool chance(double share) { return between(0, 1) < share; }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[random_() % choices.size()];
  }

 private:
  std::mt19937 random_;
};

class MadeUpMachine {
 public:
  explicit MadeUpMachine(const MadeUpGame& game)
      : game_(game), dice_(game.seed), period_(1e3 / game.refresh_hz) {}

  void add_frame() {
    scene_ = 0.98 * scene_ + 0.2 * game_.wander * dice_.normal();
    double cpu = game_.cpu_ms * std::exp(scene_ + game_.noise * dice_.normal());
    const double gpu = game_.gpu_ms * std::exp(scene_ + game_.noise / 2 * dice_.normal());
    if (game_.hitches && dice_.chance(0.004)) cpu += dice_.between(20, 90);

    limit(Limiter::kBeforeFrame);
    limit(Limiter::kSleep);
    if (game_.low_latency) now_ = std::max(now_, gpu_free_ - 0.6 * game_.cpu_ms);
    const double start = now_;
    now_ += cpu;
    const double submitted = now_;
    limit(Limiter::kBeforePresent);
    const double present = now_;
    limit(Limiter::kInPresent);

    const double gpu_begin = std::max({gpu_free_, start + 0.6 * cpu, released(2)});
    const double last_free = gpu_free_;
    gpu_free_ = std::max(gpu_begin + gpu, submitted + 0.2);
    busy_ = 0.9 * busy_ + gpu;
    elapsed_ = 0.9 * elapsed_ + gpu_free_ - last_free;
    // The present call returns once no more than two frames are in flight.
    now_ = std::max(now_, released(2)) + dice_.between(0.05, 0.1);
    add_images(
        {.present = present,
         .returned = now_,
         .gpu_begin = gpu_begin,
         .gpu_busy = gpu,
         .ready = gpu_free_,
         .simulated = start,
         .gpu_load = std::min(99.0, std::round(100 * busy_ / elapsed_ - dice_.between(0, 2)))});
  }

  std::vector<MadeUpImage> images;

 private:
  void limit(Limiter here) {
    if (game_.limiter != here) return;
    const double period = 1e3 / game_.cap_fps;
    deadline_ = std::max(deadline_ + period, now_);
    now_ = deadline_ + game_.sleep_error_ms * std::abs(dice_.normal());
    if (here == Limiter::kSleep) deadline_ = now_;
  }

  /// When the frame this many back gave up its buffer.
  [[nodiscard]] double released(std::size_t frames_back) const {
    const std::size_t back = (frames_back - 1) * game_.images + 1;
    if (images.size() < back) return 0;
    const MadeUpImage& image = images[images.size() - back];
    const bool queues = game_.screen == Screen::kVsync || game_.screen == Screen::kVariable;
    return queues ? image.flip : image.ready;
  }

  void add_images(const MadeUpImage& frame) {
    const double spacing = elapsed_ / 10 / game_.images;
    const double available =
        std::max(frame.ready, game_.limiter == Limiter::kInPresent ? deadline_ : frame.present);
    for (int index = 0; index < game_.images; ++index) {
      MadeUpImage image = frame;
      image.generated = index + 1 < game_.images;
      double due = available;
      if (game_.images > 1) {
        due = last_due_ =
            std::max(due + index * spacing, last_due_ + 0.85 * spacing) + dice_.between(0, 0.1);
        image.gpu_busy *= index == 0 ? 1 - 0.03 * (game_.images - 1) : 0.03;
        if (game_.generator == Generator::kPaced) {
          image.present = due - (index == 0 ? std::min(2.0, spacing / 3) : 0.3);
          image.ready = due - 0.05;
        } else if (index > 0) {
          image.present = images.back().returned + dice_.between(0.05, 0.3);
        }
        if (!images.empty()) image.present = std::max(image.present, images.back().returned + 0.01);
        if (index > 0 || game_.generator == Generator::kPaced)
          image.returned = image.present + 0.08;
        if (index > 0) image.gpu_begin = image.ready - image.gpu_busy;
      }
      image.flip = flip_for(std::max(due, image.present));
      images.push_back(image);
    }
  }

  double flip_for(double due) {
    const double vblank = std::ceil((due + 0.2) / period_) * period_;
    switch (game_.screen) {
      case Screen::kTearing:
        return last_flip_ = std::max(due, last_flip_) + dice_.between(0.02, 0.12);
      case Screen::kVariable:
        last_flip_ = std::max(due + dice_.between(0.02, 0.12), last_flip_ + period_);
        break;
      case Screen::kVsync:
        last_flip_ = std::max(vblank, last_flip_ + period_);
        break;
      case Screen::kComposed:
        if (vblank + period_ < last_flip_ + period_ / 2) images.back().flip = 0;
        last_flip_ = vblank + period_;
    }
    return last_flip_ + dice_.between(0, 0.03);
  }

  const MadeUpGame& game_;
  GameDice dice_;
  double period_;
  double now_ = 1;
  double deadline_ = 0;
  double gpu_free_ = 0;
  double last_due_ = 0;
  double last_flip_ = 0;
  double scene_ = 0;
  double busy_ = 0;  // These two are decaying sums.
  double elapsed_ = 0;
};

}  // namespace

std::string MadeUpGame::describe() const {
  return fmt::format(
      "seed {}: cause {}, screen {} at {} Hz, CPU {:.1f} and GPU {:.1f} ms, noise {:.2f}, wander "
      "{:.2f}, limiter {} at {} within {:.2f} ms, {} images by generator {}, low latency {}, "
      "markers {}",
      seed, static_cast<int>(cause), static_cast<int>(screen), refresh_hz, cpu_ms, gpu_ms, noise,
      wander, static_cast<int>(limiter), cap_fps, sleep_error_ms, images,
      static_cast<int>(generator), low_latency, has_markers);
}

MadeUpGame random_game(analysis::Limit cause, bool generates, unsigned seed) {
  using analysis::Limit;
  GameDice dice(seed);
  MadeUpGame game{.cause = cause, .seed = seed};
  game.screen =
      cause == Limit::kVsync
          ? dice.one_of({Screen::kVsync, Screen::kVsync, Screen::kVariable})
          : dice.one_of({Screen::kVsync, Screen::kVariable, Screen::kTearing, Screen::kComposed});
  game.refresh_hz = dice.one_of({59.95, 60.05, 74.97, 119.88, 143.91, 164.96, 239.76});
  game.noise = dice.between(0.03, 0.12);
  game.wander = dice.chance(0.3) ? 0 : dice.between(0.02, 0.1);
  game.images = generates ? dice.one_of({2, 2, 3, 4}) : 1;
  game.generator = dice.one_of({Generator::kBursts, Generator::kPaced});
  game.low_latency = generates || dice.chance(0.3);
  game.has_markers = dice.chance(0.5);
  game.hitches = dice.chance(0.5);

  // The frame time that the cause gives. Only vsync makes it the display's.
  double frame_ms = game.images * 1e3 / game.refresh_hz;
  const bool unbounded =
      game.screen == Screen::kTearing || (game.screen == Screen::kComposed && !generates);
  if (cause != Limit::kVsync) frame_ms *= dice.between(unbounded ? 0.6 : 1.25, 2.6);
  if (cause == Limit::kCap) {
    game.cap_fps = std::floor(1e3 / frame_ms);
    if (dice.chance(0.6) && game.cap_fps > 30) game.cap_fps = 30 * std::floor(game.cap_fps / 30);
    frame_ms = 1e3 / game.cap_fps;
    game.limiter = dice.one_of(
        {Limiter::kBeforeFrame, Limiter::kSleep, Limiter::kBeforePresent, Limiter::kInPresent});
    game.sleep_error_ms = dice.one_of({0.01, 0.1, 0.4});
  }
  game.cpu_ms = frame_ms * (cause == Limit::kCpu ? 1 : dice.between(0.15, 0.65));
  game.gpu_ms = frame_ms * (cause == Limit::kGpu ? 1 : dice.between(0.2, 0.75));
  return game;
}

std::vector<MadeUpImage> play(const MadeUpGame& game, std::size_t images) {
  const std::size_t warm_up = 120 + game.seed % 4;  // A capture can begin with any image.
  MadeUpMachine machine(game);
  while (machine.images.size() < warm_up + images + 1) machine.add_frame();
  const auto first = machine.images.begin() + static_cast<std::ptrdiff_t>(warm_up);
  return {first, first + static_cast<std::ptrdiff_t>(images)};
}

}  // namespace tactus::test
