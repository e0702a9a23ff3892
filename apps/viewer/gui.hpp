#pragma once

#include <functional>

#include "render/window.hpp"

namespace lightcone {

// Joins Dear ImGui to the window. Packages of it differ in the back ends that they ship, and this
// is all that the viewer needs of one.
class Gui {
 public:
  explicit Gui(Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void take(const SDL_Event& event);

  // Whether a key belongs to a field or a menu.
  static bool wants(const SDL_Event& event);

  // Runs the panels' code once. It is quick, and draws nothing.
  void lay_out(const Theme& theme, const std::function<void()>& panels);

  // Draws what was last laid out.
  void draw();

 private:
  void load_font();

  Window& window_;
  Texture font_{nullptr, SDL_DestroyTexture};
  std::unique_ptr<char, decltype(&SDL_free)> clipboard_{nullptr, SDL_free};
  std::unique_ptr<SDL_Cursor, decltype(&SDL_FreeCursor)> cursor_{nullptr, SDL_FreeCursor};
  SDL_SystemCursor cursor_shape_ = SDL_SYSTEM_CURSOR_ARROW;
  double scale_ = 0;
  std::uint64_t last_layout_ = SDL_GetPerformanceCounter();
};

}  // namespace lightcone
