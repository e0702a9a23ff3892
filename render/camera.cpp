#include "render/camera.hpp"

#include <cmath>

namespace lightcone {
namespace {

constexpr int fraction_bits = 16;
constexpr double tolerance = 1e-9;  // for the rounding in a logarithm

BigPoint fine(const BigPoint& cell) { return {cell.x << fraction_bits, cell.y << fraction_bits}; }

BigPoint fine_centre(const Box& box) {
  return fine(box.corner()) + BigPoint{box.width << (fraction_bits - 1), box.height << (fraction_bits - 1)};
}

// A distance in pixels as one in fractions of a cell.
BigInt fine_distance(double pixels, double zoom) {
  const double exponent = fraction_bits - zoom;
  const int shift = std::max(0, static_cast<int>(exponent) - 60);
  return BigInt(std::round(pixels * std::exp2(exponent - shift))) << shift;
}

double pixel_distance(const BigInt& distance, double zoom) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, distance.get_mpz_t());
  return mantissa * std::exp2(std::min(static_cast<double>(exponent - fraction_bits) + zoom, 40.0));
}

double log2_of(const BigInt& value) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, value.get_mpz_t());
  return std::log2(mantissa) + static_cast<double>(exponent);
}

}  // namespace

void Camera::resize(int width, int height) {
  width_ = std::max(width, 1);
  height_ = std::max(height, 1);
}

void Camera::zoom_to(double zoom, Pixel anchor) {
  const BigPoint before = point_at(anchor);
  zoom_ = std::min(zoom, max_zoom);
  centre_ = centre_ + (before - point_at(anchor));
}

void Camera::drag(Pixel by) { centre_ = point_at({middle().x - by.x, middle().y - by.y}); }

void Camera::centre_on(const Box& box) { centre_ = fine_centre(box); }

void Camera::fit(const Box& box, double most) {
  constexpr double margin = 0.06;
  zoom_ = crisp_zoom(std::min(zoom_to_hold(box) - margin, most));
  centre_on(box);
}

void Camera::follow(const Box& box) {
  if (zoom_ > zoom_to_hold(box)) {
    zoom_ = stepped_zoom(zoom_to_hold(box), -1);
    centre_on(box);
  }
  // The slack hides the wobble of a ship's box from one phase to the next.
  const BigPoint target = fine_centre(box);
  const auto approach = [&](BigInt& centre, const BigInt& goal, int pixels, const BigInt& size) {
    const BigInt room = (fine_distance(pixels, zoom_) - (size << fraction_bits)) / 2;
    const BigInt slack = std::min<BigInt>(std::max<BigInt>(room, 0), 2 << fraction_bits);
    centre = std::clamp<BigInt>(centre, goal - slack, goal + slack);
  };
  approach(centre_.x, target.x, width_, box.width);
  approach(centre_.y, target.y, height_, box.height);
}

double Camera::zoom_to_hold(const Box& box) const {
  return std::min(std::log2(width_) - log2_of(box.width), std::log2(height_) - log2_of(box.height));
}

BigPoint Camera::point_at(Pixel at) const {
  return centre_ + BigPoint{fine_distance(at.x - middle().x, zoom_), fine_distance(at.y - middle().y, zoom_)};
}

BigPoint Camera::cell_at(Pixel at) const {
  const BigPoint point = point_at(at);
  return {point.x >> fraction_bits, point.y >> fraction_bits};
}

Pixel Camera::pixel_of(const BigPoint& cell) const {
  const BigPoint offset = fine(cell) - centre_;
  return {middle().x + pixel_distance(offset.x, zoom_), middle().y + pixel_distance(offset.y, zoom_)};
}

Rect Camera::pixels_of(const Box& box) const {
  const Pixel first = pixel_of(box.corner());
  const Pixel end = pixel_of(box.corner() + BigPoint{box.width, box.height});
  const Point corner{pixel_after(first.x), pixel_after(first.y)};
  return Rect::between(corner.x, corner.y, std::max(pixel_after(end.x), corner.x + 1),
                       std::max(pixel_after(end.y), corner.y + 1));
}

PixelRegion Camera::region(int margin) const {
  const int scale = std::max(0, static_cast<int>(std::ceil(-zoom_ - tolerance)));
  const auto pixel_at = [&](int x, int y) {
    const BigPoint cell = cell_at({static_cast<double>(x), static_cast<double>(y)});
    return BigPoint{cell.x >> scale, cell.y >> scale};
  };
  const BigPoint first = pixel_at(-margin, -margin);
  const BigPoint span = pixel_at(width_ + margin, height_ + margin) - first;
  return {{first.x << scale, first.y << scale},
          scale,
          static_cast<int>(span.x.get_si()) + 1,
          static_cast<int>(span.y.get_si()) + 1};
}

std::int64_t pixel_after(double position) {
  // Edges often fall exactly on pixel centres; the nudge sends them all the same way.
  return static_cast<std::int64_t>(std::floor(position + 0.5 - 0x1p-18));
}

double crisp_zoom(double zoom) {
  zoom = std::min(zoom, Camera::max_zoom) + tolerance;
  return zoom < 0 ? std::floor(zoom) : std::log2(std::floor(std::exp2(zoom)));
}

double stepped_zoom(double zoom, int steps) {
  // The notches are at 1/4, 1/2, 1, 2, 3, 4, 6, 8, 12 and so on.
  const double half_notch = std::log2(1.5);
  const auto notch_up_to = [&](double limit) {
    const double whole = std::floor(limit);
    return whole >= 1 && limit >= whole + half_notch ? whole + half_notch : whole;
  };
  for (; steps < 0; ++steps) zoom = notch_up_to(zoom - tolerance);
  for (; steps > 0; --steps) {
    const double below = notch_up_to(zoom + tolerance);
    zoom = below >= 1 && below == std::floor(below) ? below + half_notch : std::floor(below) + 1;
  }
  return std::min(zoom, Camera::max_zoom);
}

}  // namespace lightcone
