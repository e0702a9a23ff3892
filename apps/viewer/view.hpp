#pragma once

#include <optional>

#include "apps/viewer/player.hpp"
#include "render/rasteriser.hpp"

namespace lightcone {

// Where the user is looking, and in what style.
class View {
 public:
  const Camera& camera() const { return camera_; }
  Outlook outlook() const { return {camera_, style.theme, following_, shows_active_areas}; }
  bool following() const { return following_; }
  bool animating() const { return glide_.has_value(); }

  // Until the user moves the camera, a fitted pattern stays fitted as the window changes.
  void resize(int width, int height);

  void fit(const std::optional<Box>& cells, const Topology& topology);
  void drag(Pixel by);
  void toggle_follow() { following_ = !following_; }

  // Glides by notches of the wheel about `anchor`.
  void zoom(int steps, Pixel anchor);

  // Carries on any glide, and keeps up with the cells where it is following them.
  void update(Clock::time_point now, const std::optional<Box>& cells);

  Style style;
  bool shows_box = false;
  bool shows_active_areas = false;
  double display_scale = 1;

 private:
  struct Glide {
    double zoom;
    Pixel anchor;
    std::optional<Clock::time_point> last_update;
  };

  void frame_box(const Box& box);

  Camera camera_{1280, 720};
  std::optional<Box> fitted_;
  std::optional<Glide> glide_;
  std::optional<Box> cells_;
  bool following_ = false;
};

}  // namespace lightcone
