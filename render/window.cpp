#include "render/window.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lightcone/error.hpp"

namespace lightcone {
namespace {

void require(bool done, std::string_view what) {
  if (!done) throw InputError(fmt::format("cannot {}: {}", what, SDL_GetError()));
}

bool on_x11() { return std::string_view(SDL_GetCurrentVideoDriver()) == "x11"; }

// X11 measures windows in pixels, and leaves scaling to the program.
double scale_of_display(int display) {
  float dots_per_inch = 0;
  if (!on_x11() || SDL_GetDisplayDPI(display, nullptr, &dots_per_inch, nullptr) != 0) return 1;
  return std::clamp(std::floor(dots_per_inch / 96 * 4 + 0.1) / 4, 1.0, 4.0);
}

// Without a graphics card, OpenGL is emulated, and takes four times as long as SDL's own drawing.
bool emulates_opengl(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  if (!std::string_view(info.name).starts_with("opengl")) return false;
  constexpr unsigned gl_renderer = 0x1F01;
  const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* name = get_string != nullptr ? get_string(gl_renderer) : nullptr;
  return name != nullptr && std::string_view(name).starts_with("llvmpipe");
}

}  // namespace

Window::Video::Video() {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  // Left to itself, SDL falls back on a driver that shows nothing.
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
  if (!started ||
      ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr)) {
    SDL_Quit();
    throw InputError(
        "there is no display to open a window on. Without one, `lightcone run` advances a pattern and "
        "`lightcone render` makes a PNG or GIF of it");
  }
  SDL_EventState(SDL_DROPTEXT, SDL_DISABLE);  // its text would have to be freed
}

Window::Window(const std::string& title, int width, int height, double scale)
    : chosen_scale_(scale), title_(title) {
  const double factor = scale != 0 ? scale : scale_of_display(0);
  SDL_Rect screen{0, 0, width, height};
  SDL_GetDisplayUsableBounds(0, &screen);
  window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 std::min(static_cast<int>(width * factor), screen.w),
                                 std::min(static_cast<int>(height * factor), screen.h),
                                 SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  require(window_ != nullptr, "open a window");
  renderer_.reset(SDL_CreateRenderer(window_.get(), -1, 0));
  if (renderer_ && on_x11() && SDL_GetHint(SDL_HINT_RENDER_DRIVER) == nullptr &&
      emulates_opengl(renderer())) {
    renderer_.reset();
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE));
  }
  require(renderer_ != nullptr, "draw in the window");
  SDL_SetWindowMinimumSize(window_.get(), 640, 400);
  SDL_ShowWindow(window_.get());
}

Point Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer(), &width, &height);
  return {width, height};
}

Pixel Window::to_pixels(int x, int y) const {
  int width = 0;
  SDL_GetWindowSize(window_.get(), &width, nullptr);
  const double density = static_cast<double>(size().x) / std::max(width, 1);
  return {x * density, y * density};
}

double Window::scale() const {
  if (chosen_scale_ != 0) return chosen_scale_;
  return std::round(4 * to_pixels(1, 1).x * scale_of_display(SDL_GetWindowDisplayIndex(window_.get()))) / 4;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::toggle_full_screen() {
  const bool full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void Window::paint_cells(int width, int height, const std::function<void(const Surface&)>& paint) {
  if (cells_size_ != Point{width, height}) {
    cells_.reset(
        SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, width, height));
    cells_size_ = {width, height};
  }
  void* pixels = nullptr;
  int pitch = 0;
  require(cells_ && SDL_LockTexture(cells_.get(), nullptr, &pixels, &pitch) == 0, "draw the cells");
  paint({static_cast<Colour*>(pixels), width, height, pitch / std::int64_t{sizeof(Colour)}});
  SDL_UnlockTexture(cells_.get());
}

void Window::show_cells(Point corner) {
  const SDL_Rect place{static_cast<int>(corner.x), static_cast<int>(corner.y),
                       static_cast<int>(cells_size_.x), static_cast<int>(cells_size_.y)};
  SDL_RenderSetClipRect(renderer(), nullptr);
  SDL_RenderCopy(renderer(), cells_.get(), nullptr, &place);
}

}  // namespace lightcone
