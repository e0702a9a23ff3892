#include "render/camera.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "lightcone/error.hpp"
#include "render/framing.hpp"

namespace lightcone::test {
namespace {

const BigInt far = power_of_two(300);

TEST(Camera, ZoomKeepsTheCellUnderThePointer) {
  Camera camera(800, 600);
  camera.fit({far, -far, 20, 20}, 4);
  const Pixel pointer{131.5, 402.5};
  const BigPoint cell = camera.cell_at(pointer);
  for (const double zoom : {3.3, 0.0, -7.25, -500.0, -90.0, 7.0, 4.0}) {
    camera.zoom_to(zoom, pointer);
    EXPECT_EQ(camera.cell_at(pointer), cell) << zoom;
  }
}

TEST(Camera, DragsByPixels) {
  Camera camera(800, 600);
  camera.fit({far, far, 1, 1}, 3);
  const Rect before = camera.pixels_of({far, far, 1, 1});
  camera.drag({25, -3});
  EXPECT_EQ(camera.pixels_of({far, far, 1, 1}), before.moved({25, -3}));
  EXPECT_EQ(before.width, 8);
}

TEST(Camera, FitsABoxOfAnySize) {
  for (const BigInt& side : {BigInt(1), BigInt(97), BigInt(16384), BigInt(3 * power_of_two(5000))}) {
    Camera camera(800, 600);
    const Box box{-7, far, side, side};
    camera.fit(box, Camera::max_zoom);
    const Rect pixels = camera.pixels_of(box);
    EXPECT_TRUE((Rect{0, 0, 800, 600}.contains(pixels)));
    EXPECT_GE(pixels.height, side == 1 ? 128 : 280);
    EXPECT_LE(camera.region().width, 802);
  }
}

TEST(Camera, FollowsWithoutWobbling) {
  Camera camera(800, 600);
  camera.fit({0, 0, 3, 3}, 4);
  const Camera before = camera;
  camera.follow({1, 0, 3, 3});
  EXPECT_EQ(camera, before);
  for (const Box& box : {Box{far, 5, 3, 3}, Box{0, 0, far, 9}}) {
    camera.follow(box);
    EXPECT_TRUE((Rect{0, 0, 800, 600}.contains(camera.pixels_of(box))));
    Camera again = camera;
    again.follow(box);
    EXPECT_EQ(again, camera);
  }
}

TEST(Camera, NotchesAreCrispAndReversible) {
  std::vector<double> sizes;
  for (int steps = -2; steps <= 7; ++steps) {
    const double zoom = stepped_zoom(0, steps);
    sizes.push_back(std::round(std::exp2(zoom) * 100) / 100);
    EXPECT_EQ(stepped_zoom(zoom, -steps), 0);
  }
  EXPECT_EQ(sizes, (std::vector<double>{0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16}));
  EXPECT_EQ(stepped_zoom(0, 99), Camera::max_zoom);
}

TEST(Framing, ShowsASmallOrFullGridWhole) {
  const Topology small = Topology::parse("T40,30");
  const Topology large = Topology::parse("T4000,3000");
  const Box glider{0, 0, 3, 3};
  EXPECT_EQ(subject_of(glider, small), Box::of(small.bounds()));
  EXPECT_EQ(subject_of(glider, large), glider);
  EXPECT_EQ(subject_of(Box{-1900, -1400, 3800, 2800}, large), Box::of(large.bounds()));
}

TEST(Framing, SizesAPictureToItsRegion) {
  const Camera camera = camera_for({}, {.region = Box{-5, far, 30, 20}, .zoom = std::log2(7)});
  EXPECT_EQ(camera.pixels_of({-5, far, 30, 20}), (Rect{0, 0, 210, 140}));
  EXPECT_EQ((Point{camera.width(), camera.height()}), (Point{210, 140}));
  EXPECT_THROW(camera_for({0, 0, far, 1}, {.zoom = 0}), UsageError);
}

}  // namespace
}  // namespace lightcone::test
