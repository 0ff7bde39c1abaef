#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "library/record/run.hpp"

namespace tactus::sim {

/// One frame's work, indexed by tactus_stage.
using Work = std::array<Ns, TACTUS_STAGE_COUNT>;

/// A stage never takes longer, so that virtual time cannot overflow.
inline constexpr double kMaxStageMs = 10'000;

/// What frames cost from some frame on. What is not set stays as it was.
struct Step {
  int frame = 0;
  std::array<std::optional<double>, TACTUS_STAGE_COUNT> stage_ms;
  std::optional<double> cpu_scale;
  std::optional<double> gpu_scale;
};

struct Hitch {
  int frame = 0;
  double ms = 0;  ///< Added to the stage's work.
  tactus_stage stage = TACTUS_STAGE_GAME;
  int every = 0;  ///< Frames until it comes again; 0 for once.
};

struct WorkloadSettings {
  Step costs;        ///< From the start. Unset stages take a capture's times, or else defaults.
  double noise = 0;  ///< The standard deviation of each stage's work, as a fraction.
  int seed = 1;
  bool fit = false;  ///< Scale the work so that nearly every frame fits in a refresh.
  std::vector<Step> steps;
  std::vector<Hitch> hitches;

  std::filesystem::path capture;  ///< Whoever reads it fills `captured`.
  std::string process;
  std::shared_ptr<const std::vector<Work>> captured;
};

/// A recorded frame's work, with 0 for the stages that it lacks; nothing if it lacks all.
std::optional<Work> work_of(const Frame& frame);

/// That of each frame that has any. A capture of presents leaves the present call out of the CPU's
/// time, so what that call costs when it does not block is added.
std::vector<Work> work_of(const Run& run);

/// Each frame's work in turn. The same settings always give the same frames.
class Workload {
 public:
  /// Frame 0 comes after `warm_up` frames, which have no hitch or step. A capture loops, so they
  /// are its last.
  Workload(const WorkloadSettings& settings, int warm_up, double refresh_hz);

  Work next();

 private:
  void apply(const Step& step);
  [[nodiscard]] double base_work(std::size_t stage, std::int64_t frame) const;
  [[nodiscard]] double scale_to_fit(double refresh_hz) const;
  double noise_factor();

  std::shared_ptr<const std::vector<Work>> captured_;
  std::multimap<std::int64_t, Step> steps_;  ///< Those to come, by frame.
  std::multimap<std::int64_t, Hitch> hitches_;
  std::array<std::optional<double>, TACTUS_STAGE_COUNT> stage_ms_;
  double cpu_scale_ = 1;
  double gpu_scale_ = 1;
  double fit_scale_ = 1;
  double sigma_;  ///< Of the logarithm of the noise.
  std::mt19937_64 random_;
  std::int64_t frame_;
};

}  // namespace tactus::sim
