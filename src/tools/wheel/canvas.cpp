#include "tools/wheel/canvas.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tactus::wheel {

void Canvas::clear(std::uint32_t width, std::uint32_t height) {
  vertices_.clear();
  const Point window{static_cast<float>(width), static_cast<float>(height)};
  const float pixels_a_unit = std::min(window.x / kWidth, window.y / kHeight);
  scale_ = {2 * pixels_a_unit / window.x, 2 * pixels_a_unit / window.y};
  origin_ = {-scale_.x * kWidth / 2, -scale_.y * kHeight / 2};
}

void Canvas::add(Point point, Colour colour) {
  vertices_.push_back({{origin_.x + point.x * scale_.x, origin_.y + point.y * scale_.y}, colour});
}

void Canvas::triangle(Point a, Point b, Point c, Colour colour) {
  for (const Point corner : {a, b, c}) add(corner, colour);
}

void Canvas::box(Point top_left, Point bottom_right, Colour colour) {
  triangle(top_left, {bottom_right.x, top_left.y}, bottom_right, colour);
  triangle(top_left, {top_left.x, bottom_right.y}, bottom_right, colour);
}

void Canvas::line(Point from, Point to, float width, Colour colour) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  if (length == 0) return;
  Colour clear = colour;
  clear.alpha = 0;
  for (const float side : {width / length, -width / length}) {
    const Point out{(from.y - to.y) * side, (to.x - from.x) * side};
    const Point from_edge{from.x + out.x, from.y + out.y};
    add(from, colour);
    add(to, colour);
    add(from_edge, clear);
    add(to, colour);
    add(from_edge, clear);
    add({to.x + out.x, to.y + out.y}, clear);
  }
}

void Canvas::text(Point top_left, std::string text, float size, Colour colour) {
  struct FontVertex {
    float x, y, z;
    std::uint32_t colour;
  };
  std::array<std::array<FontVertex, 4>, 512> quads;
  const int count = stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(), sizeof quads);
  const auto place = [&](const FontVertex& corner) {
    return Point{top_left.x + corner.x * size, top_left.y + corner.y * size};
  };
  for (int i = 0; i < count; ++i) box(place(quads[i][0]), place(quads[i][2]), colour);
}

}  // namespace tactus::wheel
