#pragma once

#include "core/base/box.hpp"
#include "core/pattern/region.hpp"

namespace lightcone {

// A position in a picture, in pixels from its top left.
struct Pixel {
  double x = 0;
  double y = 0;

  friend bool operator==(Pixel, Pixel) = default;
};

// Which part of the universe a picture shows. Its position is exact at any distance, and its zoom
// is a logarithm, so it can frame a pattern of any size.
class Camera {
 public:
  static constexpr double max_zoom = 7;

  Camera() = default;
  Camera(int width, int height) : width_(width), height_(height) {}

  int width() const { return width_; }
  int height() const { return height_; }
  Pixel middle() const { return {width_ / 2.0, height_ / 2.0}; }

  // The binary logarithm of the pixels that a cell is wide.
  double zoom() const { return zoom_; }

  // The middle stays where it is.
  void resize(int width, int height);

  // What is under `anchor` stays there.
  void zoom_to(double zoom, Pixel anchor);

  // Moves the picture's contents by this much.
  void drag(Pixel by);

  void centre_on(const Box& box);

  // Centres `box` at the largest crisp zoom that leaves a margin and is no more than `most`.
  void fit(const Box& box, double most);

  // Moves and zooms out only as far as it must to keep `box` whole and near the middle.
  void follow(const Box& box);

  // The zoom at which `box` would exactly touch the picture's edges.
  double zoom_to_hold(const Box& box) const;

  BigPoint cell_at(Pixel at) const;

  // Where the top left corner of a cell is. A far one is brought in to 2^40 pixels.
  Pixel pixel_of(const BigPoint& cell) const;

  // The pixels that show `box`: at least one each way.
  Rect pixels_of(const Box& box) const;

  // What to read for this picture and `margin` pixels round it. No pixel of the region is smaller
  // than one of the picture, so no cell is lost in drawing it.
  PixelRegion region(int margin = 0) const;

  friend bool operator==(const Camera&, const Camera&) = default;

 private:
  BigPoint point_at(Pixel at) const;

  BigPoint centre_;  // in 65,536ths of a cell
  double zoom_ = 0;
  int width_ = 1;
  int height_ = 1;
};

// The first pixel whose centre lies past `position`.
std::int64_t pixel_after(double position);

// The largest zoom up to this one at which all cells are alike: whole pixels for a cell, or a
// power of two of cells for a pixel.
double crisp_zoom(double zoom);

// The crisp zoom that is `steps` notches of a mouse wheel further in.
double stepped_zoom(double zoom, int steps);

}  // namespace lightcone
