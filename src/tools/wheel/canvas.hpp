#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tactus::wheel {

struct Point {
  float x;
  float y;
};

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t alpha = 255;
};

struct Vertex {
  Point position;  ///< From -1 to 1 across the window.
  Colour colour;
};

/// Turns shapes and text into triangles. It is kWidth by kHeight units, from the top left, scaled
/// to fit the window.
class Canvas {
 public:
  static constexpr int kWidth = 780;
  static constexpr int kHeight = 440;

  /// Empties it, for a window of this many pixels.
  void clear(std::uint32_t width, std::uint32_t height);

  void triangle(Point a, Point b, Point c, Colour colour);
  void box(Point top_left, Point bottom_right, Colour colour);
  /// Its edges are soft, so that a movement of less than a pixel shows.
  void line(Point from, Point to, float width, Colour colour);
  void text(Point top_left, std::string text, float size, Colour colour);

  [[nodiscard]] const std::vector<Vertex>& vertices() const { return vertices_; }

 private:
  void add(Point point, Colour colour);

  std::vector<Vertex> vertices_;
  Point scale_{};
  Point origin_{};
};

}  // namespace tactus::wheel
