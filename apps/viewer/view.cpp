#include "apps/viewer/view.hpp"

#include <cmath>

#include "render/framing.hpp"

namespace lightcone {

void View::resize(int width, int height) {
  if (width == camera_.width() && height == camera_.height()) return;
  camera_.resize(width, height);
  if (fitted_) frame_box(*fitted_);
}

void View::fit(const std::optional<Box>& cells, const Topology& topology) {
  glide_.reset();
  fitted_ = subject_of(cells, topology);
  frame_box(*fitted_);
}

// A small pattern gets room to grow in, and cells large enough to click on.
void View::frame_box(const Box& box) { camera_.fit(box, std::log2(14 * display_scale)); }

void View::drag(Pixel by) {
  if (by == Pixel{}) return;
  camera_.drag(by);
  fitted_.reset();
  following_ = false;
}

void View::zoom(int steps, Pixel anchor) {
  const double from = glide_ ? glide_->zoom : camera_.zoom();
  double goal = stepped_zoom(from, steps);
  // There is nothing more to see once the cells are a dot, unless they are far away.
  const double dot = std::min(-20.0, cells_ ? camera_.zoom_to_hold(*cells_) - 10 : 0);
  if (steps < 0 && goal < dot) goal = from;
  if (following_ && cells_ && goal > camera_.zoom_to_hold(*cells_)) following_ = false;
  glide_ = {goal, following_ ? camera_.middle() : anchor, glide_ ? glide_->last_update : std::nullopt};
  fitted_.reset();
}

void View::update(Clock::time_point now, const std::optional<Box>& cells) {
  cells_ = cells;
  if (glide_) {
    constexpr double time_constant = 0.045;  // seconds
    const double seconds =
        glide_->last_update ? std::chrono::duration<double>(now - *glide_->last_update).count() : 1 / 60.0;
    const double left = (glide_->zoom - camera_.zoom()) * std::exp(-seconds / time_constant);
    const bool arrived = std::abs(left) < 0.005;
    camera_.zoom_to(glide_->zoom - (arrived ? 0 : left), glide_->anchor);
    glide_->last_update = now;
    if (arrived) glide_.reset();
  }
  if (following_ && cells) {
    if (glide_ && glide_->zoom > camera_.zoom_to_hold(*cells)) glide_.reset();
    camera_.follow(*cells);
    fitted_.reset();
  }
}

}  // namespace lightcone
