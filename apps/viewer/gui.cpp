#include "apps/viewer/gui.hpp"

#include <imgui.h>

#include <cfloat>
#include <cmath>
#include <filesystem>

#include "apps/viewer/panels/widgets.hpp"

namespace lightcone {
namespace {

// The keys that text fields and dialogs use.
constexpr std::pair<SDL_Keycode, int> field_keys[] = {
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_v, ImGuiKey_V},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z},
};

#if IMGUI_VERSION_NUM >= 18700
void set_pointer(ImVec2 at) { ImGui::GetIO().AddMousePosEvent(at.x, at.y); }
void set_button(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
void turn_wheel(float notches) { ImGui::GetIO().AddMouseWheelEvent(0, notches); }
void set_key(int key, bool down) { ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(key), down); }
void set_modifiers(bool control, bool shift) {
  set_key(ImGuiMod_Ctrl, control);
  set_key(ImGuiMod_Shift, shift);
}
#else
void set_pointer(ImVec2 at) { ImGui::GetIO().MousePos = at; }
void set_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
void turn_wheel(float notches) { ImGui::GetIO().MouseWheel += notches; }
void set_key(int key, bool down) {
  ImGui::GetIO().KeyMap[key] = key;
  ImGui::GetIO().KeysDown[key] = down;
}
void set_modifiers(bool control, bool shift) {
  ImGui::GetIO().KeyCtrl = control;
  ImGui::GetIO().KeyShift = shift;
}
#endif

SDL_SystemCursor system_cursor(ImGuiMouseCursor cursor) {
  switch (cursor) {
    case ImGuiMouseCursor_TextInput: return SDL_SYSTEM_CURSOR_IBEAM;
    case ImGuiMouseCursor_ResizeAll: return SDL_SYSTEM_CURSOR_SIZEALL;
    case ImGuiMouseCursor_Hand: return SDL_SYSTEM_CURSOR_HAND;
    default: return SDL_SYSTEM_CURSOR_ARROW;
  }
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // it would need frames while idle
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.ClipboardUserData = this;
  io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
  io.GetClipboardTextFn = [](void* gui) -> const char* {
    auto& text = static_cast<Gui*>(gui)->clipboard_;
    text.reset(SDL_GetClipboardText());
    return text.get();
  };
  for (const auto& [ignored, key] : field_keys) set_key(key, false);
  SDL_StartTextInput();
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::load_font() {
  // Latin, Greek and Cyrillic for file names, then punctuation and the buttons' symbols.
  static constexpr ImWchar glyphs[] = {0x20,   0x17F,  0x391,  0x3CE,  0x400,  0x45F,  0x2013, 0x2026, 0x2190,
                                       0x2193, 0x21BA, 0x21BB, 0x25B6, 0x25C0, 0x275A, 0x275A, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.SizePixels = static_cast<float>(std::round(16 * scale_));
  config.OversampleH = 1;
  config.PixelSnapH = true;
  if (std::filesystem::exists(LIGHTCONE_FONT)) {
    atlas.AddFontFromFileTTF(LIGHTCONE_FONT, config.SizePixels, &config, glyphs);
  } else {
    atlas.AddFontDefault(&config);
  }
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
  font_.reset(
      SDL_CreateTexture(window_.renderer(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
  SDL_UpdateTexture(font_.get(), nullptr, pixels, 4 * width);
  SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
}

void Gui::take(const SDL_Event& event) {
  const auto move_pointer = [this](int x, int y) { set_pointer(to_vec(window_.to_pixels(x, y))); };
  switch (event.type) {
    case SDL_MOUSEMOTION: return move_pointer(event.motion.x, event.motion.y);
    case SDL_MOUSEWHEEL: return turn_wheel(static_cast<float>(event.wheel.y));
    case SDL_TEXTINPUT: return ImGui::GetIO().AddInputCharactersUTF8(event.text.text);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
      move_pointer(event.button.x, event.button.y);
      const int button = event.button.button;
      if (button > SDL_BUTTON_RIGHT) return;
      return set_button(button == SDL_BUTTON_LEFT    ? 0
                        : button == SDL_BUTTON_RIGHT ? 1
                                                     : 2,
                        event.type == SDL_MOUSEBUTTONDOWN);
    }
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      set_modifiers((event.key.keysym.mod & KMOD_CTRL) != 0, (event.key.keysym.mod & KMOD_SHIFT) != 0);
      for (const auto& [code, key] : field_keys) {
        if (code == event.key.keysym.sym) set_key(key, event.type == SDL_KEYDOWN);
      }
      return;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown())
        set_pointer({-FLT_MAX, -FLT_MAX});
      return;
    default: return;
  }
}

bool Gui::wants(const SDL_Event& event) {
  const bool escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
  return ImGui::GetIO().WantTextInput || (escape && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
}

void Gui::lay_out(const Theme& theme, const std::function<void()>& panels) {
  if (std::exchange(scale_, window_.scale()) != window_.scale()) load_font();
  apply_theme(theme, static_cast<float>(scale_));
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(window_.size().x), static_cast<float>(window_.size().y)};
  const std::uint64_t now = SDL_GetPerformanceCounter();
  const auto ticks = static_cast<double>(now - std::exchange(last_layout_, now) + 1);
  io.DeltaTime = static_cast<float>(ticks / static_cast<double>(SDL_GetPerformanceFrequency()));
  ImGui::NewFrame();
  panels();
  ImGui::Render();
}

void Gui::draw() {
  if (const SDL_SystemCursor shape = system_cursor(ImGui::GetMouseCursor()); shape != cursor_shape_) {
    cursor_.reset(SDL_CreateSystemCursor(cursor_shape_ = shape));
    SDL_SetCursor(cursor_.get());
  }
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& bounds = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(bounds.x), static_cast<int>(bounds.y),
                          static_cast<int>(bounds.z - bounds.x), static_cast<int>(bounds.w - bounds.y)};
      if (SDL_RectEmpty(&clip) == SDL_TRUE || command.ElemCount == 0) continue;
      SDL_RenderSetClipRect(window_.renderer(), &clip);
      const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
      constexpr int stride = sizeof(ImDrawVert);
      SDL_RenderGeometryRaw(window_.renderer(), font_.get(), &vertices->pos.x, stride,
                            reinterpret_cast<const SDL_Color*>(&vertices->col), stride, &vertices->uv.x,
                            stride, list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                            list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                            sizeof(ImDrawIdx));
    }
  }
}

}  // namespace lightcone
