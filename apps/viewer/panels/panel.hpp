#pragma once

#include <memory>
#include <vector>

#include "apps/viewer/viewer.hpp"

namespace lightcone {

// The part of the window, in pixels, that no bar has taken.
struct Area {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
  float corner_taken = 0;  // the height of the overlays at the top right

  float width() const { return right - left; }
  float height() const { return bottom - top; }
};

// A panel keeps only what it needs between frames, such as a field's text.
class Panel {
 public:
  virtual ~Panel() = default;

  // A bar takes its place from `free`. Other panels float over it.
  virtual void lay_out(Viewer& viewer, Area& free) = 0;
};

std::unique_ptr<Panel> make_menu_bar();
std::unique_ptr<Panel> make_tool_bar();
std::unique_ptr<Panel> make_status_bar();
std::unique_ptr<Panel> make_transport_bar();
std::unique_ptr<Panel> make_library();
std::unique_ptr<Panel> make_canvas();
std::unique_ptr<Panel> make_state_palette();
std::unique_ptr<Panel> make_graph();
std::unique_ptr<Panel> make_analysis();
std::unique_ptr<Panel> make_help();
std::unique_ptr<Panel> make_notices();
std::unique_ptr<Panel> make_file_dialogs();
std::unique_ptr<Panel> make_export_dialog();
std::unique_ptr<Panel> make_small_dialogs();

class Panels {
 public:
  Panels();

  // Returns the top left corner of the canvas.
  Point lay_out(Viewer& viewer);

 private:
  std::vector<std::unique_ptr<Panel>> panels_;
};

}  // namespace lightcone
