#include "apps/viewer/event_loop.hpp"

#include "apps/common/console.hpp"
#include "apps/viewer/gui.hpp"
#include "apps/viewer/panels/panel.hpp"

namespace lightcone {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration frame_interval = 15ms;

// Punctuation is known by the text that it types, since its keys differ between layouts.
std::string name_of(const SDL_Keysym& key) {
  const bool control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
  std::string name = key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER ? "Enter" : SDL_GetKeyName(key.sym);
  if (key.sym > 0x7F && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
    name = SDL_GetScancodeName(key.scancode);  // a layout with no Latin letters
  }
  const bool letter = key.sym >= SDLK_a && key.sym <= SDLK_z;
  const bool punctuation = key.sym > SDLK_SPACE && key.sym < SDLK_DELETE && !letter;
  if ((punctuation && !control) || (key.mod & KMOD_ALT) != 0) return "";
  return std::string(control ? "Ctrl+" : "") + ((key.mod & KMOD_SHIFT) != 0 ? "Shift+" : "") + name;
}

class EventLoop {
 public:
  EventLoop(Viewer& viewer, Window& window) : viewer_(viewer), window_(window), gui_(window) {}

  void run() {
    settle();
    while (!viewer_.finished()) {
      SDL_Event event;
      for (bool got = wait(event); got; got = SDL_PollEvent(&event) != 0) take(event);
      const Clock::time_point now = Clock::now();
      if (!urgent_ && now < next_draw_) continue;
      update_due_ = false;
      damaged_ |= viewer_.update(now);
      window_.set_title(app::printable(viewer_.title()));
      if (damaged_) draw(now);
    }
    window_.hide();  // work in the background may take a while to stop
  }

 private:
  bool wait(SDL_Event& event) const {
    const Clock::time_point due =
        damaged_ || update_due_ ? next_draw_ : std::max(next_draw_, viewer_.next_update());
    if (due == Clock::time_point::max()) return SDL_WaitEvent(&event) != 0;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(due - Clock::now());
    return SDL_WaitEventTimeout(&event, static_cast<int>(std::max(left, 0ms).count())) != 0;
  }

  void take(const SDL_Event& event) {
    if (event.type == SDL_USEREVENT) {
      update_due_ = true;
      urgent_ |= std::exchange(awaiting_outcome_, false);
      return;
    }
    if (event.type == SDL_MOUSEMOTION || event.type == SDL_WINDOWEVENT) {
      gui_.take(event);
      damaged_ = true;
      // A stroke follows every point of the pointer's path.
      if (viewer_.editor.state() == Editor::State::drawing) lay_out();
      return;
    }
    if (!take_action(event)) return;
    settle();
    damaged_ = true;
    urgent_ |= event.type != SDL_KEYUP;
    awaiting_outcome_ |= !viewer_.player.caught_up();
  }

  // Returns whether anything may have changed.
  bool take_action(const SDL_Event& event) {
    const bool for_gui = Gui::wants(event) || viewer_.dialog != Dialog::none;
    switch (event.type) {
      case SDL_QUIT: viewer_.quit(); return true;
      case SDL_RENDER_TARGETS_RESET: painted_.reset(); return true;
      case SDL_DROPFILE:
        viewer_.cancel_dialog();
        viewer_.open(event.drop.file);
        SDL_free(event.drop.file);
        return true;
      case SDL_KEYDOWN:
        if (event.key.repeat != 0 && name_of(event.key.keysym) == "Enter") return false;
        key_was_command_ = !for_gui && viewer_.press(name_of(event.key.keysym));
        if (!for_gui) return key_was_command_;
        break;
      case SDL_TEXTINPUT:
        // The key that opens a dialog must not type into it.
        if (std::exchange(key_was_command_, false)) return false;
        if (!for_gui) return SDL_ispunct(event.text.text[0]) != 0 && viewer_.press(event.text.text);
        break;
      case SDL_MOUSEBUTTONDOWN: lay_out(); break;  // so that what is under the pointer knows it
      case SDL_KEYUP:
      case SDL_MOUSEBUTTONUP:
      case SDL_MOUSEWHEEL: break;
      default: return false;
    }
    gui_.take(event);
    return true;
  }

  void lay_out() {
    viewer_.view.display_scale = window_.scale();
    gui_.lay_out(*viewer_.view.style.theme, [this] { canvas_corner_ = panels_.lay_out(viewer_); });
  }

  // Dear ImGui takes a few passes to open a window, size it and give a field the focus. Making
  // them at once keeps the outcome of quick typing the same as that of slow.
  void settle() {
    for (int pass = 0; pass < 5; ++pass) lay_out();
  }

  void draw(Clock::time_point now) {
    const std::tuple shown{viewer_.dialog, viewer_.notice ? viewer_.notice->text : ""};
    if (std::exchange(last_shown_, shown) != shown) settle();
    lay_out();
    lay_out();  // the first may have moved the camera
    viewer_.send_outlook();
    const Camera& camera = viewer_.view.camera();
    const Frame& frame = viewer_.frame();
    if (const Painted scene{frame.serial, camera, viewer_.view.style}; painted_ != scene) {
      painted_ = scene;
      window_.paint_cells(camera.width(), camera.height(), [&](const Surface& surface) {
        rasterise(frame.exposure, frame.rule, camera, viewer_.view.style, surface);
      });
    }
    window_.show_cells(canvas_corner_);
    gui_.draw();
    window_.present();
    damaged_ = urgent_ = false;
    next_draw_ = now + frame_interval;
  }

  using Painted = std::tuple<std::uint64_t, Camera, Style>;

  Viewer& viewer_;
  Window& window_;
  Gui gui_;
  Panels panels_;
  Point canvas_corner_;
  std::optional<Painted> painted_;
  std::tuple<Dialog, std::string> last_shown_;
  Clock::time_point next_draw_;
  bool damaged_ = true;
  bool update_due_ = false;
  bool urgent_ = false;            // input is answered without waiting for the next frame's turn
  bool awaiting_outcome_ = false;  // as is the player's answer to it
  bool key_was_command_ = false;
};

}  // namespace

Desktop desktop_of(Window& window) {
  return {[] {
            SDL_Event event{.type = SDL_USEREVENT};
            SDL_PushEvent(&event);
          },
          [] {
            return std::string(
                std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get());
          },
          [](const std::string& text) { SDL_SetClipboardText(text.c_str()); },
          [&window] { window.toggle_full_screen(); }};
}

void run_event_loop(Viewer& viewer, Window& window) { EventLoop(viewer, window).run(); }

}  // namespace lightcone
