#pragma once

#include <SDL.h>

#include <functional>
#include <memory>
#include <string>

#include "render/rasteriser.hpp"

namespace lightcone {

using Texture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;

// An SDL window that shows rasterised cells. All its measures are in the screen's own pixels, so
// that cells are crisp at any density.
class Window {
 public:
  // The size is for a screen of the usual density. `scale` overrides the screen's own, unless it is
  // 0. Throws an InputError where there is no display.
  Window(const std::string& title, int width, int height, double scale);

  SDL_Renderer* renderer() const { return renderer_.get(); }
  Point size() const;

  // From the coordinates of SDL's events.
  Pixel to_pixels(int x, int y) const;

  // How much larger than on a screen of the usual density things should be drawn.
  double scale() const;

  void set_title(const std::string& title);
  void toggle_full_screen();
  void hide() { SDL_HideWindow(window_.get()); }

  // Makes a new picture of the cells.
  void paint_cells(int width, int height, const std::function<void(const Surface&)>& paint);

  // Starts a frame with the last picture of the cells.
  void show_cells(Point corner);

  void present() { SDL_RenderPresent(renderer()); }

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };

  Video video_;
  double chosen_scale_;
  std::string title_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
  Texture cells_{nullptr, SDL_DestroyTexture};
  Point cells_size_;
};

}  // namespace lightcone
