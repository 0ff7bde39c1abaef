#pragma once

#include <array>
#include <cstddef>

namespace tactus::core {

/// Ridge regression that forgets. Each sample refines a few of the weights instead of solving for
/// all, so its cost is small and even; and unlike recursive least squares it cannot blow up when
/// the inputs stay constant.
template <std::size_t N>
class Regression {
 public:
  using Inputs = std::array<float, N>;

  /// Inputs and output should be about 1 in size. `keep` is the share of the past that is kept.
  void observe(const Inputs& inputs, float output, float weight, float keep, float ridge) {
    for (std::size_t row = 0; row < N; ++row) {
      const float weighted = weight * inputs[row];
      for (std::size_t column = 0; column < N; ++column) {
        products_[row][column] = keep * products_[row][column] + weighted * inputs[column] + kTiny;
      }
      targets_[row] = keep * targets_[row] + weighted * output + kTiny;
    }
    for (std::size_t step = 0; step < kWeightsPerSample; ++step) {
      const std::size_t row = next_row_++ % N;
      const float residual = targets_[row] - dot(products_[row]) - ridge * weights_[row];
      weights_[row] += residual / (products_[row][row] + ridge);
    }
  }

  [[nodiscard]] float predict(const Inputs& inputs) const { return dot(inputs); }

 private:
  static_assert(N % 4 == 0);
  static constexpr std::size_t kWeightsPerSample = 2;
  static constexpr float kTiny = 1e-9F;  // Keeps idle sums from decaying into slow denormals.

  /// Four sums side by side, which compilers vectorise without being allowed to reorder.
  [[nodiscard]] float dot(const Inputs& values) const {
    std::array<float, 4> sums{};
    for (std::size_t i = 0; i < N; i += 4) {
      for (std::size_t lane = 0; lane < 4; ++lane)
        sums[lane] += values[i + lane] * weights_[i + lane];
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

  std::array<Inputs, N> products_{};
  Inputs targets_{};
  Inputs weights_{};
  std::size_t next_row_ = 0;
};

}  // namespace tactus::core
